"""The `notes` tool group: write, read and dismiss sticky notes."""

from __future__ import annotations

from typing import Annotated, NotRequired, cast

from mcp.server.mcpserver import MCPServer
from pydantic import Field, WithJsonSchema
from typing_extensions import TypedDict

from flowboard.errors import StickiesError
from stickies.mcp.calls import ADDS, CHANGES, READS, ProjectPath, current_folder, notebook, project_folder
from stickies.mcp.results import fitting, with_warnings
from stickies.services.notes.links import phase_tags
from stickies.services.notes.notebook import Notebook, refusals
from sticky_links.portable import rules

MAX_LIMIT = 500

# The schema lists the choices, and the store's own rules check them, in any letter case.
Category = Annotated[str, WithJsonSchema({"type": "string", "enum": list(rules.CATEGORIES)})]
Importance = Annotated[str, WithJsonSchema({"type": "string", "enum": list(rules.IMPORTANCES)})]


class Sticky(TypedDict):
    id: str
    content: str
    category: str
    importance: str
    project_path: str | None
    project_key: str | None
    tags: list[str]
    created_at: str
    updated_at: str
    expires_at: str | None
    source: str | None
    origin: str
    session_id: str | None
    due_at: str | None
    status: str
    dismiss_reason: str | None


class Written(Sticky):
    redacted: bool
    scope: str
    warnings: NotRequired[list[str]]


class Stickies(TypedDict):
    count: int
    stickies: list[Sticky]
    more: NotRequired[bool]
    warnings: NotRequired[list[str]]


class Dismissed(TypedDict):
    ok: bool
    sticky: Sticky
    warnings: NotRequired[list[str]]


def register(server: MCPServer) -> None:
    """Add this group's tools to the server."""
    server.add_tool(stickies_write, annotations=ADDS)
    server.add_tool(stickies_read, annotations=READS)
    server.add_tool(stickies_dismiss, annotations=CHANGES)


def stickies_write(
    content: Annotated[str, Field(description=f"At most {rules.MAX_CONTENT} characters.")],
    category: Category,
    importance: Importance = "P2",
    tags: Annotated[list[str] | None, Field(description="phase-3 puts it on that phase's card.")] = None,
    project_path: Annotated[str | None, Field(description="The project's folder.")] = None,
    due: Annotated[str | None, Field(description="2h, 3d, 1w, tomorrow or YYYY-MM-DD.")] = None,
    task: Annotated[str | None, Field(description="Put it on this task (2/T014). board_next skips blockers.")] = None,
) -> Written:
    """Keep a short note for later sessions. With no project_path or task it is global: shown in every project. \
P1 is shown in full at each start, P2 shortened, P3 counted."""
    on_task = [task] if task and task.strip() else []
    is_left_out = not (project_path or "").strip()
    book = notebook(project_folder() if on_task and is_left_out else _folder(project_path))
    if on_task and book.scope is None:
        raise StickiesError("A global note belongs to no board.", "Leave out task, or name a project.")
    every_tag = [*(tags or ()), *phase_tags(book, (), tasks=on_task)]
    note = book.add(content, category=category, importance=importance, tags=every_tag, due=due, source="auto")
    result = {**note.record(), "redacted": note.redacted, "scope": _scope(book, is_left_out)}
    return with_warnings(cast(Written, result), book.problems)


def stickies_read(
    project_path: Annotated[str | None, Field(description="The project's folder. Omit for every project.")] = None,
    limit: Annotated[int, Field(ge=1, le=MAX_LIMIT)] = 50,
    include_global: bool = True,
    min_importance: Importance = "P3",
) -> Stickies:
    """List open notes, P1 first and then the newest."""
    with refusals():
        importance = rules.check_importance(min_importance)
    everywhere = not (project_path or "").strip()
    book = notebook(current_folder() if everywhere else _folder(project_path))
    notes = book.read(everywhere=everywhere, include_global=include_global, min_importance=importance, limit=limit + 1)
    shown = fitting(cast(Sticky, note.record()) for note in notes[:limit])
    result = Stickies(count=len(shown), stickies=shown)
    if len(shown) < len(notes):
        result["more"] = True
    return with_warnings(result, book.problems)


def stickies_dismiss(id: str, reason: str | None = None, project_path: ProjectPath = None) -> Dismissed:
    """Close a note that no longer holds. The start of its id is enough."""
    book = notebook(_folder(project_path) or current_folder())
    note = book.dismiss(id, reason)
    return with_warnings(Dismissed(ok=True, sticky=cast(Sticky, note.record())), book.problems)


def _scope(book: Notebook, is_left_out: bool) -> str:
    """Where a new note shows. An agent that left out the project seldom meant all of them."""
    if book.scope:
        return "project: shown in this project alone."
    said = "global: shown in every project, and on no board."
    if not is_left_out:
        return said
    how = f"project_path {current_folder() or 'set to its folder'}"
    return f"{said} If it is about one project, dismiss it and write it again with {how}"


def _folder(project_path: str | None) -> str | None:
    return None if (project_path or "").strip().lower() in ("", "global") else project_folder(project_path)
