"""The `handoff` tool group: saved progress, memories and the log, for whichever agent comes next."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Annotated, Any, NotRequired

from mcp.server.mcpserver import MCPServer
from pydantic import BeforeValidator, Field
from typing_extensions import TypedDict

from renderers.text import fit, plain
from stickies.mcp.board_records import lines
from stickies.mcp.calls import ADDS, CHANGES, HOST, READS, UPDATES, ProjectPath, notebook, project_folder
from stickies.mcp.results import fitting, with_warnings
from stickies.services.handoff.resumption import resume
from stickies.services.handoff.store import HandoffStore
from sticky_links.handoff.records import KEPT, Record
from sticky_links.portable.redaction import MARK

# Models often send an object or a number where text is asked for.
Text = Annotated[str, BeforeValidator(lambda sent: sent if isinstance(sent, str) else _as_json(sent))]
# The SDK parses text that looks like JSON, so text such as `[1, 2]` arrives as a list.
Details = dict[str, Any] | list[Any] | str | None

_PART_BYTES = 2_000
_PREVIEW = 80

# When this server saved progress. Its agent knows what it saved itself, and is spared reading that again at each step.
_own_saves: set[str] = set()


class Saved(TypedDict):
    ok: bool
    redacted: bool
    replaced: NotRequired[Any]
    warnings: NotRequired[list[str]]


class Resumed(TypedDict):
    result: dict[str, Any] | None
    warnings: NotRequired[list[str]]


class Memory(TypedDict):
    key: str
    value: Any
    updated_at: str | None


class Forgotten(TypedDict):
    forgotten: bool
    warnings: NotRequired[list[str]]


class Memories(TypedDict):
    count: int
    memories: list[dict[str, str]]
    more: NotRequired[bool]


class Log(TypedDict):
    count: int
    events: list[dict[str, Any]]
    more: NotRequired[bool]


def register(server: MCPServer) -> None:
    """Add this group's tools to the server."""
    for reader in (resume_progress, recall, list_memories, find_memory, read_log):
        server.add_tool(reader, annotations=READS)
    for updater in (save_progress, remember):
        server.add_tool(updater, annotations=UPDATES)
    server.add_tool(forget, annotations=CHANGES)
    server.add_tool(log_event, annotations=ADDS)


def save_progress(
    task: str,
    next_step: str,
    completed_steps: list[str] | None = None,
    decisions: list[str] | None = None,
    files_touched: list[str] | None = None,
    project_path: ProjectPath = None,
) -> Saved:
    """Save where the work stands, for the next session or agent. Replaces what was saved before."""
    handoffs = _handoffs(project_path)
    old = handoffs.progress()
    record = handoffs.save_progress(task, next_step, completed_steps or (), decisions or (), files_touched or ())
    _own_saves.add(record.updated_at)
    if not old or old["inferred"] or old["saved_at"] in _own_saves:
        return _saved(handoffs, record)
    return _saved(handoffs, record, {key: old[key] for key in record.value})


def resume_progress(project_path: ProjectPath = None) -> Resumed:
    """The saved progress, with the git branch and the current phase. Null if none was saved."""
    handoffs = _handoffs(project_path)
    found = resume(handoffs, project_folder(project_path), HOST.get())
    if found is None:
        return Resumed(result=None)
    record = {key: value for key, value in found.progress.items() if key != "active_at"}
    record["changed_files"] = lines(record["changed_files"], _PART_BYTES)
    if found.tree.branch:
        record["git"] = {"branch": found.tree.branch, "changed_files": _some(found.tree.changed_files)}
    position = found.position
    if position.phase or position.blockers or position.command:
        blockers = [*filter(None, [position.after]), *position.blockers]
        lists = {"open_plans": _some(position.open_plans), "blockers": _some(blockers)}
        record["board"] = {"phase": position.phase, **lists, "command": position.command}
    return with_warnings(Resumed(result=record), handoffs.book.problems)


def remember(key: str, value: Text, project_path: ProjectPath = None) -> Saved:
    """Keep a fact under a key, replacing the key's last value. It never expires."""
    handoffs = _handoffs(project_path)
    old = handoffs.recall(key)
    return _saved(handoffs, handoffs.remember(key, value), old and old.value)


def recall(key: str, project_path: ProjectPath = None) -> Memory:
    """The value under a key, or null."""
    found = _handoffs(project_path).recall(key)
    if found is None:
        return Memory(key=key, value=None, updated_at=None)
    return Memory(key=found.name, value=found.value, updated_at=found.updated_at)


def forget(key: str, project_path: ProjectPath = None) -> Forgotten:
    """Erase a memory."""
    handoffs = _handoffs(project_path)
    return with_warnings(Forgotten(forgotten=handoffs.forget(key)), handoffs.book.problems)


def list_memories(prefix: str = "", project_path: ProjectPath = None) -> Memories:
    """The memories' keys, with the start of each value."""
    return _memories(_handoffs(project_path).memories(prefix))


def find_memory(query: str, project_path: ProjectPath = None) -> Memories:
    """The memories with all these words in their key or value."""
    return _memories(_handoffs(project_path).find_memories(query))


def log_event(event: str, details: Details = None, project_path: ProjectPath = None) -> Saved:
    """Add an event, such as git_commit or tests_passed, to the project's log."""
    handoffs = _handoffs(project_path)
    return _saved(handoffs, handoffs.log(event, details))


def read_log(limit: Annotated[int, Field(ge=1, le=KEPT["event"])] = 50, project_path: ProjectPath = None) -> Log:
    """The project's latest events, newest first."""
    found = _handoffs(project_path).events()
    shown = fitting({**record.value, "at": record.updated_at} for record in found[:limit])
    result = Log(count=len(shown), events=shown)
    if len(shown) < len(found):
        result["more"] = True
    return result


def _handoffs(project_path: str | None) -> HandoffStore:
    return HandoffStore(notebook(project_folder(project_path)))


def _saved(handoffs: HandoffStore, record: Record, old: object = None) -> Saved:
    result = Saved(ok=True, redacted=MARK in f"{record.name} {record.value}")
    if old is not None and old != record.value:
        result["replaced"] = old
    return with_warnings(result, handoffs.book.problems)


def _memories(found: list[Record]) -> Memories:
    shown = fitting({"key": it.name, "preview": fit(plain(str(it.value)[: 2 * _PREVIEW]), _PREVIEW)} for it in found)
    result = Memories(count=len(shown), memories=shown)
    if len(shown) < len(found):
        result["more"] = True
    return result


def _some(texts: Sequence[str]) -> list[str]:
    return lines(list(texts), _PART_BYTES)


def _as_json(sent: object) -> str | None:
    return None if sent is None else json.dumps(sent, ensure_ascii=False)
