"""The pages. Each is drawn whole from its URL, and an open page follows changes by asking for it again."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from flowboard.errors import NoPlan, NoRoadmap, StickiesError
from renderers.html.board import narrowed
from renderers.html.environment import Address, render
from renderers.html.graph import picture
from renderers.html.messages import PageWords
from renderers.html.needs import news
from renderers.html.notes import ProjectSummary, project_choices
from renderers.html.search import found
from renderers.view import View
from renderers.wording.durations import duration
from stickies.dashboard.drawer import later_id, opened_by
from stickies.dashboard.overview import listed_notes, summaries, summary
from stickies.dashboard.project_state import NoWorkstream, ProjectState, workstreams
from stickies.dashboard.query import checked
from stickies.dashboard.server_state import server_of
from stickies.services.live.board_state import BoardState
from stickies.services.notes.notebook import Notebook
from stickies.services.notes.reader import current_time
from stickies.services.project.activity import activity_of
from stickies.services.project.first_plan import project_or_new
from stickies.services.project.project import other_plans
from stickies.services.projects.overview import needs_of_everyone
from stickies.services.views import present_of, shown_notes, view_with

_Values = Callable[[ProjectState, BoardState, View], dict[str, Any]]


def notes(request: Request) -> Response:
    """The page of notes."""
    server, query = server_of(request), request.query_params
    state = server.project_state(request)
    book, show = state.notebook(), query.get("show")
    scope = {"everywhere": show in ("all", "closed"), "closed": show == "closed"}
    listed = listed_notes(state, book, triggered=True, **scope)
    listed = found(listed, query.get("q", ""), lambda each: each.searchable(book.now))
    return _page(request, state, "notes", state.view_if_any(), listed=listed, warnings=book.problems)


def command(request: Request) -> Response:
    """The page of all projects."""
    server = server_of(request)
    state, states = server.project_state(request), server.project_states(request, gone=True)
    server.hub.follow(state)
    for other in states:
        server.hub.follow(other)
    everything, book = summaries(states), Notebook(None)
    values = {
        "summaries": found(everything, request.query_params.get("q", ""), ProjectSummary.searchable),
        "names": dict(project_choices([each.root for each in everything])),
        "everyones": book.read(),
        "needs_of_everyone": needs_of_everyone(book),
        "news": _news(*((each.root, each.view) for each in everything)),
    }
    return _page(request, state, "command", state.view_if_any(), **values)


def board(request: Request) -> Response:
    """The page of the three columns."""

    def values(state: ProjectState, loaded: BoardState, shown: View) -> dict[str, Any]:
        if loaded.project.is_snapshot:
            return {"edits": (), "other_plans": None}
        past = server_of(request).history_worker.past(state, loaded)
        return {"past": past, "edits": loaded.recent_moves(), "other_plans": other_plans(loaded.project)}

    return _board_page(request, "board", values)


def graph(request: Request) -> Response:
    """The page of the dependency graph."""

    def values(state: ProjectState, loaded: BoardState, shown: View) -> dict[str, Any]:
        query = checked("/graph", request.query_params, loaded.whole).query
        drawn = picture(shown, query.get("plans"), fold="unfold" not in query, sought=query.get("q", ""))
        return {"picture": drawn._replace(trouble=drawn.trouble and PageWords()(drawn.trouble))}

    return _board_page(request, "graph", values)


def inbox(request: Request) -> Response:
    """The page of all that waits for a person."""
    server = server_of(request)
    state = server.project_state(request)
    with suppress(StickiesError, OSError):  # The board's page says what is wrong.
        if not (opened := state.inbox()).project and opened.entries():
            view = opened.view()
            return _page(request, state, "inbox", view, whole=view, shown=view, may_write=False)
    return _board_page(request, "inbox", lambda *_: {"may_write": server.writeback})


def requirements(request: Request) -> Response:
    """The page that traces each requirement to its phases and plans."""
    return _board_page(request, "requirements")


def _board_page(request: Request, name: str, own_values: _Values = lambda *_: {}) -> Response:
    """A project without a readable board still gets a live page, which fills in once there is one.

    `view` gives the answers of `stickies next`, `whole` has the archived phases too, and `shown` the ones picked.
    """
    server, query = server_of(request), request.query_params
    state = server.project_state(request)
    try:
        loaded = state.board_state()
        objections = loaded.objections if server.writeback and loaded.board.traits.operations else None
    except NoWorkstream:
        return _page(request, state, "no_workstream", None, streams=summary(state).workstreams)
    except (StickiesError, OSError) as error:
        return _no_board(request, state, error)
    # An open page says what it was drawn from, so that its drawer can follow a card that someone else has changed.
    if card := later_id(query.get("phase"), state.board_at(request.headers.get("x-stickies-seen")), loaded.board):
        return RedirectResponse(Address(request.scope["path"], dict(query)).to(phase=card), 302)
    book = state.notebook()
    linked, activity = shown_notes(book, "text"), activity_of(loaded.project)
    present = present_of(state.root, loaded.board, book)
    offered = loaded.board.traits.operations if server.writeback and loaded.board.has_roadmap else ()
    say = PageWords(loaded.whole, offered, linked)
    boards = map(say.with_problems, (loaded.board, loaded.whole))
    view, whole = (view_with(each, linked, activity=activity, present=present) for each in boards)
    asked = checked(request.scope["path"], query, loaded.whole).query
    shown, opened = narrowed(whole, asked.get("milestone")), opened_by(asked, loaded, book.problems)
    values = {"whole": whole, "shown": shown, "opened": opened, "objections": objections, "warnings": book.problems}
    return _page(request, state, name, view, offered=offered, say=say, **values, **own_values(state, loaded, shown))


def _no_board(request: Request, state: ProjectState, error: Exception) -> Response:
    """`first_plan` is the file that a first card would be written to."""
    first_plan = None
    if isinstance(error, NoPlan):
        with suppress(NoRoadmap):  # The folder lies within another project, which would get the card.
            first_plan = state.project(project_or_new).roadmap
    values = {
        "trouble": None if isinstance(error, NoRoadmap) else PageWords().error(error),
        "first_plan": first_plan,
        "is_begun": first_plan and Path(state.root, first_plan).exists(),
        "offered": ("add",) if first_plan and server_of(request).writeback else (),
    }
    return _page(request, state, "no_board", None, **values)


def _news(*views: tuple[str, View | None]) -> dict[str, object]:
    return {f"{root} {view.board.roadmap}": [view.title, news(view)] for root, view in views if view}


def _page(request: Request, state: ProjectState, name: str, view: View | None, **values: Any) -> Response:
    server, now = server_of(request), current_time().astimezone()
    server.hub.follow(state)
    path, whole = request.scope["path"], values.get("whole")
    query, notices = checked(path, request.query_params, whole and whole.board)
    values["warnings"] = [*notices, *values.get("warnings", ())]
    frame = {
        "address": Address(path, {"project": state.root} | query),
        "root": state.root,
        "name": state.name,
        "view": view,
        "projects": project_choices(list(dict.fromkeys([*server.registry.roots(), state.root]))),
        "workstreams": workstreams(state.root),
        "token": server.access.page_token,
        "now": now,
        "since": lambda moment: duration(timedelta(seconds=now.timestamp() - moment)),
        "news": _news((state.root, view)),
        "say": PageWords(),
        "opened": None,
        "past": None,
        "offered": (),
    }
    return HTMLResponse(render(name, **frame | values))
