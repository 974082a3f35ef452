"""Checks of the project's own files: its board, repo-mode, and what the Node program left in CLAUDE.md."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from flowboard.errors import NoRoadmap, StickiesError
from flowboard.files.marked_block import Block
from flowboard.memo import no_memo
from flowboard.model import Board
from renderers.text import counted
from renderers.view import View
from renderers.wording.cards import problem_count
from stickies.doctor.finding import Finding, bad, explained, ok, warn
from stickies.install import repo_mode
from stickies.services.notes.notebook import refusals
from stickies.services.project.project import Project, find_project, read_board
from sticky_links.portable.checkout import load
from sticky_links.scope import find_scope

_LEGACY = Block("<!-- stickies:start -->", "<!-- stickies:end -->")


def board(root: str, workstream: str | None) -> Iterator[Finding]:
    """Check that the board reads, and that its files agree."""
    try:
        project = find_project(root, workstream)
    except NoRoadmap:
        yield ok("There is no roadmap here. Notes work without a board.")
        return
    try:
        found = read_board(project, project.files(), no_memo)  # Past the cache: the doctor writes nothing.
    except StickiesError as error:
        if isinstance(error, NoRoadmap) and project.location.is_fallback:
            yield ok(f"{project.source} has no cards. Notes work without a board.")
        elif isinstance(error, NoRoadmap) and (empty := _between_milestones(project)):
            yield ok(View(empty).why_empty or "")
        else:
            yield explained("warn" if isinstance(error, NoRoadmap) else "bad", error, "Run `stickies check`.")
        return
    view = View(found)
    yield ok(f"{view.title}: {view.progress.text}{', from the snapshot in .flow/' if found.from_snapshot else ''}.")
    if view.problems:
        first = view.problems[0]
        fixable = sum(problem.fixable for problem in view.problems)
        yield (bad if first.severity == "error" else warn)(
            f"{problem_count(view.problems)}, such as {first.file}:{first.line}: {first.message}.",
            "Run `stickies check`." + (f" With --fix, it repairs {fixable}." if fixable else ""),
        )


def _between_milestones(project: Project) -> Board | None:
    return project.layout.read_between_plans(project.root, project.files(), project.title())


def committed_notes(root: str) -> Iterator[Finding]:
    """Check repo-mode's notes and its engine."""
    checkout = find_scope(root).checkout
    if checkout is None:
        yield ok("Not used in this project.")
        return
    correct, count, is_sound = "Correct the file, or restore it with git.", 0, False
    try:
        with refusals():
            contents = load(checkout)
    except StickiesError as error:
        yield explained("bad", error, correct)
    else:
        count, is_sound = sum(note.status == "active" for note in contents.notes), not contents.faulty
        for _, message in contents.faulty[:1]:
            yield bad(message, correct)
    renew = "Run `stickies init-repo`, and commit the result. The notes stay."
    if Path(checkout, repo_mode.NODE_ENGINE).exists() and not Path(checkout, repo_mode.ENGINE).exists():
        yield warn(f"{repo_mode.NODE_ENGINE} is the Node program's engine.", renew)
    elif outdated := repo_mode.outdated(Path(checkout)):
        yield warn(f"{counted(len(outdated), 'file')} of the engine missing or outdated, such as {outdated[0]}.", renew)
    elif is_sound:
        yield ok(f"The engine is current, with {counted(count, 'open note')}.")


def legacy_block(root: str) -> Iterator[Finding]:
    """Look for the digest that the Node program left in CLAUDE.md."""
    file = Path(root, repo_mode.INSTRUCTIONS)
    if file.is_file() and _LEGACY.read(file.read_bytes(), str(file)) is not None:
        yield warn(
            f"{file} holds an old digest from the Node program, which agents still read.",
            f"Delete the lines from {_LEGACY.start} to {_LEGACY.end}.",
        )
