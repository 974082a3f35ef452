"""The card that `stickies handoff` prints: where the work stands, and how to take it up in another agent."""

import shlex
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

import click
from wcwidth import wrap

from flowboard.traits import Nouns
from renderers.terminal.styles import dim
from renderers.text import WHOLE_WORDS, counted, plain
from renderers.wording.durations import ago
from sticky_links.handoff.work_tree import State

PROMPT = "Call resume_progress, then carry on with the next step."
# Each agent's name, and the command that starts it with a prompt. Cursor's editor takes none.
AGENTS = {
    "claude": ("Claude Code", f'claude "{PROMPT}"'),
    "codex": ("Codex", f'codex "{PROMPT}"'),
    "opencode": ("OpenCode", f'opencode --prompt "{PROMPT}"'),
    "cursor": ("Cursor", "cursor ."),
}
_LABEL = 13
_MOST = 15
# The items beside each label. A label with none is left out.
_Fields = dict[str, Sequence[str | None]]


class BoardPosition(NamedTuple):
    """Where the board stands. `phase` is None where there is no board, or nothing on it is open.

    `after` says which cards come first, as in `after 11 Conflict screen`. That is no blocker.
    """

    phase: str | None = None
    details: str = ""
    open_plans: Sequence[str] = ()
    blockers: Sequence[str] = ()
    command: str | None = None
    nouns: Nouns = Nouns("phase", "plan")
    after: str = ""


class Resume(NamedTuple):
    """All that the next agent needs: the saved progress, the state of the work tree, and the board."""

    project: str
    progress: Mapping[str, Any]
    tree: State
    position: BoardPosition


def card(resume: Resume, to: str | None, folder: str, now: datetime, width: int) -> str:
    """The card, with ANSI styles that `click.echo` drops where unwanted."""
    progress = resume.progress
    saved = "no agent has saved progress" if progress["inferred"] else f"saved {ago(progress['saved_at'], now)}"
    title = click.style(f"Handoff · {plain(resume.project)}", bold=True)
    blocks = [[f"{title} {dim(f'· {saved}')}"]]
    for fields in (_progress_fields(progress), _tree_fields(resume.tree), _board_fields(resume.position)):
        blocks.append([line for label, items in fields.items() for line in _rows(label, items, width)])
    blocks.append(_how_to_resume(to, folder))
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _progress_fields(progress: Mapping[str, Any]) -> _Fields:
    return {
        "Task": [progress["task"]],
        "Next step": [progress["next_step"]],
        "Note": [progress["handoff_note"]],
        "Decisions": _bullets(progress["decisions"], "•", latest=True),
        "Done": _bullets(progress["completed_steps"], "✓", latest=True),
        "Touched": _bullets(progress["files_touched"], "•", latest=True),
    }


def _tree_fields(tree: State) -> _Fields:
    changes = counted(len(tree.changed_files), "changed file") if tree.changed_files else "nothing uncommitted"
    return {"Branch": [tree.branch and f"{tree.branch} · {changes}"], "Changed": _bullets(tree.changed_files, "•")}


def _board_fields(position: BoardPosition) -> _Fields:
    return {
        position.nouns.phase.title(): [position.phase and f"{position.phase} · {position.details}"],
        "Comes after": [position.after.removeprefix("after ")],
        f"Open {position.nouns.plan}s": _bullets(position.open_plans, "☐"),
        "Blockers": _bullets(position.blockers, "•"),
        "Command": [position.command],
    }


def _how_to_resume(to: str | None, folder: str) -> list[str]:
    """The steps to take in the next agent. Commands are never wrapped, so that they can be copied."""
    lines = [click.style(f"Resume in {AGENTS[to][0] if to else 'any agent'}", bold=True)]
    lines.append(f"  cd {shlex.quote(plain(folder))}")
    if to is None:
        lines += [f"  Start it and say: {PROMPT}"]
        return [*lines, dim(f"  --to {'|'.join(AGENTS)} prints the command.")]
    lines.append(f"  {AGENTS[to][1]}")
    lines += [f"  In its agent chat, say: {PROMPT}"] if to == "cursor" else []
    return [*lines, dim(f"  If it has no such tool, run `stickies init --{to}`, or paste this card.")]


def _bullets(items: Sequence[str], mark: str, latest: bool = False) -> list[str]:
    shown = [f"{mark} {item}" for item in (items[-_MOST:] if latest else items[:_MOST])]
    if len(items) <= _MOST:
        return shown
    return [f"+{len(items) - _MOST} earlier", *shown] if latest else [*shown, f"+{len(items) - _MOST} more"]


def _rows(label: str, items: Sequence[str | None], width: int) -> list[str]:
    room = max(20, width - _LABEL)
    lines = [row for item in filter(None, items) for line in item.splitlines() for row in _wrapped(line, room)]
    return [f"{dim(label.ljust(_LABEL)) if n == 0 else ' ' * _LABEL}{line}" for n, line in enumerate(lines)]


def _wrapped(line: str, room: int) -> list[str]:
    """The line in rows, indented under its bullet. A word that is too long, such as a path, is left whole."""
    indent = "  " if line[1:2] == " " and not line[0].isalnum() else ""
    words = plain(line).split()
    return list(wrap(" ".join(words), room, subsequent_indent=indent, **WHOLE_WORDS))
