"""The POST routes under /api/: each checks a JSON body, and calls what the commands call."""

from __future__ import annotations

import os
from collections.abc import Awaitable, Callable
from dataclasses import asdict
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from flowboard.edit.operations import Move, Repair, Tick
from flowboard.edit.requests import requested
from flowboard.ids import typed_phase_id
from flowboard.items import Action
from renderers.html.editing import HOW_TO_EDIT
from stickies.dashboard import node_keys
from stickies.dashboard.api_get import answer
from stickies.dashboard.page_answers import for_its_reader
from stickies.dashboard.project_state import ProjectState
from stickies.dashboard.server_state import server_of
from stickies.services import editing
from stickies.services.notes.notebook import Notebook
from stickies.services.project.first_plan import finder_for

LARGEST_BODY = 256 * 1024
MOST_IDS = 500


class _Body(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class _Fields(_Body):
    content: str | None = None
    category: str | None = None
    importance: str | None = None
    tags: list[str] | None = None
    due: str | None = None


class _New(_Fields):
    content: str
    is_global: bool | None = Field(None, alias="global")


class _EditRequest(_Fields):
    id: str


class _One(_Body):
    id: str
    reason: str | None = None


class _Many(_Body):
    ids: list[str] = Field(min_length=1, max_length=MOST_IDS)
    reason: str | None = None


class _MoveRequest(_Body):
    phase: str
    column: str
    revision: str | None = None


class _TickRequest(_Body):
    task: str
    done: bool = True
    revision: str | None = None


class _PlanEdit(_Body):
    """Its other keys are the action's fields."""

    model_config = ConfigDict(extra="allow")
    action: str
    revision: str | None = None


class _Items(_Body):
    items: list[str] = Field(min_length=1, max_length=MOST_IDS)


class _Settlement(_Items):
    action: Action
    message: str = ""


class _Snooze(_Items):
    until: str | None = None


class _Repair(_Body):
    revision: str | None = None


class _Undo(_Body):
    operation: int | None = None


Body = TypeVar("Body", bound=_Body)
_Route = Callable[[Request], Awaitable[Response]]
_Action = Callable[[ProjectState, Body], dict[str, Any]]


def _taking(shape: type[Body], *, edits_roadmap: bool = False) -> Callable[[_Action[Body]], _Route]:
    def decorate(action: _Action[Body]) -> _Route:
        async def route(request: Request) -> Response:
            server, body = server_of(request), await _body(request, shape)
            if edits_roadmap and not server.writeback:
                raise HTTPException(403, HOW_TO_EDIT)
            return await run_in_threadpool(respond, request, body)

        def respond(request: Request, body: Body) -> Response:
            fields = action(server_of(request).project_state(request), body)
            return answer(**for_its_reader(request, fields))

        return route

    return decorate


@_taking(_New)
def create(state: ProjectState, body: _New) -> dict[str, Any]:
    """Add a note."""
    book = Notebook(None, origin="dashboard") if body.is_global else state.notebook()
    given = {name: value for name, value in body.model_dump(exclude={"content", "is_global"}).items() if value}
    note = book.add(body.content, **given)
    redacted = {"redacted": note.redacted}
    return {"sticky": note.record() | redacted, **redacted, "warnings": book.problems}


@_taking(_EditRequest)
def edit(state: ProjectState, body: _EditRequest) -> dict[str, Any]:
    """Change a note."""
    book = state.notebook()
    note = book.edit(body.id, **body.model_dump(exclude={"id"}))
    return {"sticky": note.record(), "redacted": note.redacted, "warnings": book.problems}


@_taking(_One)
def dismiss(state: ProjectState, body: _One) -> dict[str, Any]:
    """Close a note."""
    book = state.notebook()
    return {"sticky": book.dismiss(body.id, body.reason).record(), "warnings": book.problems}


@_taking(_Many)
def dismiss_bulk(state: ProjectState, body: _Many) -> dict[str, Any]:
    """Close several notes, and say which can be restored. One that has been dismissed meanwhile is no fault."""
    book = state.notebook()
    notes = book.dismiss_all([name for name in body.ids if book.find(name).status != "dismissed"], body.reason)
    restorable = [note.id for note in notes if not note.committed]
    return {"dismissed": len(notes), "restorable": restorable, "failed": [], "warnings": book.problems}


@_taking(_Many)
def restore(state: ProjectState, body: _Many) -> dict[str, Any]:
    """Open closed notes again. One that has been opened meanwhile is no fault."""
    book = state.notebook()
    return {"restored": len(book.restore_all(body.ids)), "warnings": book.problems}


@_taking(_MoveRequest, edits_roadmap=True)
def move(state: ProjectState, body: _MoveRequest) -> dict[str, Any]:
    """Move a phase to another column."""
    written = editing.apply(state.project(), Move.typed(body.phase, body.column), revision=body.revision).written
    return asdict(written) | node_keys.move(written, typed_phase_id(body.phase), body.column)


@_taking(_TickRequest, edits_roadmap=True)
def tick(state: ProjectState, body: _TickRequest) -> dict[str, Any]:
    """Set a task's box."""
    return asdict(editing.apply(state.project(), Tick(body.task, body.done), revision=body.revision).written)


@_taking(_PlanEdit, edits_roadmap=True)
def edit_plan(state: ProjectState, body: _PlanEdit) -> dict[str, Any]:
    """Change a card or a task. A first card starts the plan."""
    operation = requested(body.action, body.model_extra or {})
    project = state.project(finder_for(body.action))
    return asdict(editing.apply(project, operation, revision=body.revision).written)


@_taking(_Repair, edits_roadmap=True)
def repair(state: ProjectState, body: _Repair) -> dict[str, Any]:
    """Bring the marks that lag behind in line with what the files prove."""
    return asdict(editing.apply(state.project(), Repair(), revision=body.revision).written)


@_taking(_Undo, edits_roadmap=True)
def undo(state: ProjectState, body: _Undo) -> dict[str, Any]:
    """Take back a change to the plan."""
    return asdict(editing.undo(state.project(), body.operation))


@_taking(_Settlement, edits_roadmap=True)
def settle(state: ProjectState, body: _Settlement) -> dict[str, Any]:
    """Give checks by hand a result, or close other items."""
    inbox = state.inbox()
    settled = inbox.settle(body.action, inbox.find(body.items), body.message)
    return asdict(settled.written) | {"notes": settled.notes, "follows": settled.what_follows}


@_taking(_Snooze)
def snooze(state: ProjectState, body: _Snooze) -> dict[str, Any]:
    """Put items off."""
    inbox = state.inbox()
    return {"summary": inbox.snooze(inbox.find(body.items), body.until)}


@_taking(_Items)
def wake(state: ProjectState, body: _Items) -> dict[str, Any]:
    """End their snoozes."""
    inbox = state.inbox()
    return {"summary": inbox.wake(inbox.find(body.items))}


async def stop(request: Request) -> Response:
    server_of(request).stop()
    return answer(stopping=True, pid=os.getpid())


async def _body(request: Request, shape: type[Body]) -> Body:
    data = b""
    try:
        async for chunk in request.stream():
            data += chunk
            if len(data) > LARGEST_BODY:
                raise HTTPException(413, f"The request is larger than {LARGEST_BODY // 1024} KiB. Send less at once.")
        return shape.model_validate_json(data or b"{}")
    except ClientDisconnect:
        raise HTTPException(400, "The request was cut short. Send it again.") from None
    except ValidationError as error:
        fault = error.errors()[0]
        raise HTTPException(400, f"Check {'.'.join(map(str, fault['loc'])) or 'the body'}: {fault['msg']}.") from None
