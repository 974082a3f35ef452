"""Two boards compared, as the comment on a pull request."""

from __future__ import annotations

import hashlib
from collections.abc import Callable

from renderers.comparison import Comparison
from renderers.markdown.diff import FOLD_END, FOLD_START, change_lines
from renderers.markdown.escape import inert
from renderers.text import counted, plain

LONGEST_COMMENT = 65_536

# Room for the line that says what was cut, and for closing the fold.
_RESERVE = 200


def marker_of(roadmap: str) -> str:
    """The hidden first line of the comment about the plan at this path in the repository."""
    return f"<!-- stickies:comment {hashlib.sha256(roadmap.encode(errors='replace')).hexdigest()[:16]} -->"


def comment_markdown(compared: Comparison, marker: str, roadmap: str, censored: Callable[[str], str]) -> str:
    """The comment about the plan at the path `roadmap`. It is empty where nothing moved."""
    if not (compared.sections or compared.deletes):
        return ""

    def shown(text: str) -> str:
        return inert(censored(plain(text)))

    top = [marker, f"### {shown(compared.title)}", "", f"**{_headline(compared)}**"]
    if compared.standing and not compared.deletes:
        top[-1] += f"  \n{shown(compared.standing)}"
    commit = compared.after.commit
    state = commit.id[:7] if commit else "the working tree"
    foot = ["", f"<sub>From {shown(roadmap)} at {state} · Stickies Flow Board keeps this comment up to date.</sub>"]
    room = LONGEST_COMMENT - _size(top + foot)
    return "\n".join([*top, *_within(change_lines(compared, shown), room), *foot]) + "\n"


def _headline(compared: Comparison) -> str:
    if compared.deletes:
        return "This pull request deletes the roadmap"
    if compared.starts:
        return "This pull request starts the board"
    if compared.finished:
        return f"This pull request finishes {compared.finished}"
    changed = sum(len(section.items) for section in compared.sections)
    return f"This pull request changes {counted(changed, compared.after.board.traits.nouns.phase)}"


def _within(lines: list[str], room: int) -> list[str]:
    """The lines or, if they do not fit, the first of them and a count of the list's other lines."""
    if _size(lines) <= room:
        return lines
    kept: list[str] = []
    for line in lines:
        room -= _size([line])
        if room < _RESERVE:
            break
        kept.append(line)
    while kept and not _is_item(kept[-1]):
        kept.pop()
    left_out = sum(map(_is_item, lines[len(kept) :]))
    if any(line.startswith(FOLD_START) for line in kept):
        kept += ["", FOLD_END]
    return [*kept, "", f"*… and {counted(left_out, 'more line')}, for which a comment has no room.*"]


def _is_item(line: str) -> bool:
    return line.lstrip().startswith("- ")


def _size(lines: list[str]) -> int:
    """With line ends. GitHub does not say what a character is, so an emoji counts as two."""
    return sum(len(line.encode("utf-16-le")) // 2 + 1 for line in lines)
