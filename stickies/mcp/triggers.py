"""The `triggers` tool group: notes that wait until their pattern appears in a conversation."""

from __future__ import annotations

from typing import Annotated, Any, NotRequired

from mcp.server.mcpserver import Context, MCPServer
from pydantic import Field
from typing_extensions import TypedDict

from flowboard.errors import StickiesError
from stickies.mcp import conversation
from stickies.mcp.calls import ADDS, HOST, UPDATES, ProjectPath, current_folder, notebook, project_or_global
from stickies.mcp.results import LIST_BYTES, fitting, with_warnings
from stickies.services.notes import triggers
from stickies.services.notes.notebook import Notebook
from sticky_links.transcripts.conversations import Conversation, read
from sticky_links.triggers.matching import Hit, search

# Codex and VS Code name the conversation in each call's `_meta`.
_CONVERSATION_KEYS = ("threadId", "vscode.conversationId")


class Created(TypedDict):
    id: str
    trigger_snippets: list[str]
    replaced: NotRequired[dict[str, str]]
    warnings: NotRequired[list[str]]


class Relevant(TypedDict):
    id: str
    message: str
    trigger_snippets: list[str]
    phases: NotRequired[list[str]]


class Surfaced(TypedDict):
    result: list[Relevant]
    more: NotRequired[bool]
    warnings: NotRequired[list[str]]


def register(server: MCPServer) -> None:
    """Add this group's tools to the server."""
    server.add_tool(create_sticky_note, annotations=UPDATES)
    server.add_tool(read_relevant_sticky_notes, annotations=ADDS)


def create_sticky_note(
    message: str,
    context_regex: Annotated[str, Field(description="Python regex, case-sensitive, tried on each message and call.")],
    context: Context[Any, Any],
    note_id: Annotated[str | None, Field(description="Replace the note with this id.")] = None,
    project_path: Annotated[str | None, Field(description="Default: the current project. Or `global`.")] = None,
) -> Created:
    """Leave a note that a later agent sees when the pattern appears in its conversation. Returns matches in yours."""
    is_global = (project_path or "").strip().lower() == "global"
    book = notebook(None if is_global else project_or_global(project_path))
    earlier = book.triggered() if note_id else []
    note = book.add_triggered(message, context_regex, note_id=note_id or None, source="auto")
    snippets = []
    try:
        talk = _conversation(notebook(current_folder()) if is_global else book, context)
        texts, _ = read(talk)
        found = search([note], texts)
        snippets = [snippet for hit in found.hits for snippet in hit.snippets]
        book.problems += found.problems
    except StickiesError as error:
        book.problems.append(f"The note is saved, but was not tried on this conversation. {error}")
    result = Created(id=note.id, trigger_snippets=snippets)
    for old in earlier:
        if old.id == note.id and (old.content, old.context_regex) != (note.content, note.context_regex):
            result["replaced"] = {"message": old.content, "context_regex": old.context_regex}
    return with_warnings(result, book.problems)


def read_relevant_sticky_notes(context: Context[Any, Any], project_path: ProjectPath = None) -> Surfaced:
    """Notes left for situations like this conversation's. Each comes once, so call it before new work and on errors."""
    book = notebook(project_or_global(project_path))
    result = Surfaced(result=[])
    if notes := book.triggered():
        talk = _conversation(book, context)
        waiting = triggers.unshown(notes, talk.key)
        found = search(waiting, read(talk)[0] if waiting else [])
        book.problems += found.problems
        phases = triggers.phases(book, found.hits)
        room = len(fitting((_relevant(hit, phases) for hit in found.hits), LIST_BYTES))
        result["result"] = [_relevant(hit, phases) for hit in triggers.claim(book, talk.key, found.hits[:room])]
        if found.hits[room:]:
            result["more"] = True
    return with_warnings(result, book.problems)


def _relevant(hit: Hit, phases: dict[str, list[str]]) -> Relevant:
    record = Relevant(id=hit.note.id, message=hit.note.content, trigger_snippets=hit.snippets)
    if hit.note.id in phases:
        record["phases"] = phases[hit.note.id]
    return record


def _conversation(book: Notebook, context: Context[Any, Any]) -> Conversation:
    meta: dict[str, Any] = dict(context.request_context.meta or {})
    named = next((meta[key] for key in _CONVERSATION_KEYS if isinstance(meta.get(key), str)), "")
    return conversation.current(book.scope.root if book.scope else None, HOST.get() or "", named)
