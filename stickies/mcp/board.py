"""The `board` tool group: where the roadmap stands, what is next, why, and changing it."""

from __future__ import annotations

from typing import Annotated, NotRequired

from mcp.server.mcpserver import MCPServer
from pydantic import Field
from typing_extensions import TypedDict

from renderers.wording.cards import shipped_line
from renderers.wording.left_out import open_line
from stickies import settings
from stickies.mcp import board_records
from stickies.mcp.board_calls import open_project, open_view
from stickies.mcp.board_next import board_next
from stickies.mcp.board_records import PART_BYTES, Card, Waiting, lines
from stickies.mcp.board_why import board_why
from stickies.mcp.board_writes import board_edit, board_move, board_tick
from stickies.mcp.calls import CHANGES, READS, UPDATES, ProjectPath
from stickies.mcp.results import fitting, with_warnings
from stickies.services.project.lifetime import board_even_between_milestones


class Overview(TypedDict):
    title: str
    progress: str
    revision: str
    phases: list[Card]
    shipped: list[str]
    parked: list[str]
    problems: list[str]
    next_offset: NotRequired[int]
    warnings: NotRequired[list[str]]


class Inbox(TypedDict):
    items: list[Waiting]
    next_offset: NotRequired[int]
    warnings: NotRequired[list[str]]


def register(server: MCPServer) -> None:
    """Add this group's tools to the server. `board_edit` is long, so it is listed only where it may be used."""
    for tool in (board_read, board_next, board_inbox, board_why):
        server.add_tool(tool, annotations=READS)
    server.add_tool(board_tick, annotations=UPDATES)
    server.add_tool(board_move, annotations=CHANGES)
    if settings.BOARD_WRITEBACK.on():
        server.add_tool(board_edit, annotations=CHANGES)


def board_read(
    project_path: ProjectPath = None, workstream: str | None = None, offset: Annotated[int, Field(ge=0)] = 0
) -> Overview:
    """The roadmap's current phases, each with its column (todo, doing, done) and plan counts."""
    view, warnings = open_view(open_project(project_path, workstream))
    cards = fitting((board_records.card(view, phase) for phase in view.phases[offset:]), 5 * PART_BYTES)
    result = Overview(
        title=view.title,
        progress=view.progress.with_percent,
        revision=view.board.revision,
        phases=cards,
        shipped=lines([shipped_line(*shipped) for shipped in view.shipped], PART_BYTES // 2),
        parked=lines([f"{it.id} {it.title} ({it.reason})" for it in view.board.parked], PART_BYTES // 2),
        problems=lines(board_records.problem_lines(view.findings)),
    )
    warnings += filter(None, [open_line(view.board)])
    if offset + len(cards) < len(view.phases):
        result["next_offset"] = offset + len(cards)
    return with_warnings(result, warnings)


def board_inbox(
    project_path: ProjectPath = None, workstream: str | None = None, offset: Annotated[int, Field(ge=0)] = 0
) -> Inbox:
    """What waits for the user: checks by hand, gaps, paused work, blockers, todos and more, each with its command."""
    view, warnings = open_view(open_project(project_path, workstream), board_even_between_milestones)
    entries = view.inbox()
    result = Inbox(items=fitting(map(board_records.waiting, entries[offset:]), 5 * PART_BYTES))
    if offset + len(result["items"]) < len(entries):
        result["next_offset"] = offset + len(result["items"])
    return with_warnings(result, warnings)
