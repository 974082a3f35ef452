"""The GET routes under /api/."""

from __future__ import annotations

import json
import os

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from renderers.graphs.diagram import plan_diagram
from renderers.html.document import document_html
from renderers.html.needs import reason
from renderers.records.board import board_record, note_json
from renderers.records.projects import brief_record
from renderers.view import View
from renderers.wording.cards import recorded
from stickies.dashboard import node_keys, pidfile
from stickies.dashboard.overview import listed_notes, summaries
from stickies.dashboard.server_state import server_of
from stickies.services.notes.reader import current_time
from stickies.services.project.documents import read_documents
from stickies.services.projects.overview import overview


def answer(status: int = 200, /, **fields: object) -> Response:
    """A JSON response, `ok` unless the fields say otherwise."""
    return Response(json.dumps({"ok": True, **fields}), status, media_type="application/json")


async def health(request: Request) -> Response:
    """Which dashboard this is."""
    server = server_of(request)
    return answer(app=pidfile.APP, project=server.registry.first, port=server.access.port, pid=os.getpid())


async def events(request: Request) -> Response:
    """The stream that tells pages of changes."""
    return StreamingResponse(server_of(request).hub.events(), media_type="text/event-stream")


def stickies(request: Request) -> Response:
    """A project's notes, or all projects'."""
    state = server_of(request).project_state(request)
    book, everywhere = state.notebook(), request.query_params.get("all") == "1"
    listed = listed_notes(state, book, everywhere=everywhere)
    records = [note_json(each.note, each.links, book.now) | node_keys.note(each.phases) for each in listed]
    return answer(project=state.root, count=len(records), stickies=records, warnings=book.problems, scopeAll=everywhere)


def projects(request: Request) -> Response:
    """The projects that the dashboard knows."""
    server = server_of(request)
    first = server.registry.first
    records = [
        {"path": state.root, "name": state.name}
        | {"project_path": state.root, "current": state.root == first, "hasBoard": bool(state.board_if_any())}
        for state in server.project_states(request)
    ]
    return answer(projects=records, launchProject=first)


def command(request: Request) -> Response:
    """Each project in brief."""
    server = server_of(request)
    everything, records = summaries(server.project_states(request, gone=True)), []
    for found in everything:
        view = found.view
        waiting = [
            {
                "phase": need.phase and need.phase.id,
                "title": need.phase.title if need.phase else "",
                "why": reason(need),
            }
            for need in found.needs_you
        ]
        records.append(
            {
                **brief_record(found.brief),
                "needs_you_count": found.brief.needs_you,
                "name": found.name,
                "progress": view and view.progress._asdict(),
                "needs_you": waiting,
                "notes": len(found.notes),
                "error": found.trouble,
                **node_keys.project(found, server.registry.first),
            }
        )
    everyones = list(overview(()).everyones)
    return answer(projects=records, for_every_project=everyones, **node_keys.totals(everything, current_time()))


def board(request: Request) -> Response:
    """A project's board."""
    server = server_of(request)
    state = server.project_state(request)
    view = state.view()
    record = node_keys.board(view, current_time()) | board_record(view)
    return answer(project=state.root, writeback=server.writeback, **record)


def plan_graph(request: Request) -> Response:
    """The graph of the plans, or of one phase's."""
    state, phase = server_of(request).project_state(request), request.query_params.get("phase")
    view = View(state.board_state().whole)
    diagram = plan_diagram(view, view.board.phase(phase) if phase else None)
    return answer(
        nodes=[
            {"id": node.key, "label": node.name, "status": recorded(node.state), **node_keys.plan_node(view, node.key)}
            for node in diagram.nodes
        ],
        edges=[{"from": arrow.need, "to": arrow.node} for arrow in diagram.arrows],
    )


def phase_doc(request: Request) -> Response:
    """A planning document, as text and as HTML."""
    project, path = server_of(request).project_state(request).project(), request.query_params.get("path", "")
    text = read_documents(project, [path]).get(path)
    if text is None:
        raise HTTPException(404, "That is not a planning document. Give a path such as .planning/ROADMAP.md.")
    return answer(path=path, text=text, html=document_html(text), **node_keys.document(path, text))
