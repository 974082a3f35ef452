"""What a pull request changes on the board, from whatever a CI job has checked out."""

from __future__ import annotations

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from flowboard.errors import NoRoadmap, StickiesError
from flowboard.files.limits import HEAD_BYTES, MOST_FILES
from flowboard.git.objects import Objects
from flowboard.git.repository import OFFLINE, Commit
from flowboard.git.run import run
from flowboard.history.boards import past_boards
from flowboard.model import Board
from renderers.comparison import Comparison, Side
from stickies.services.history.comparisons import compared_sides, side_of
from stickies.services.project.commits import project_with_a_past, repository_of
from stickies.services.project.project import Project, find_project

_FULL_HISTORY = "Check out the pull request with `fetch-depth: 0`."


class PullRequest(NamedTuple):
    """`base` and `head` are commits, and `base_branch` is the branch that it is to be merged into."""

    number: int
    base: str
    head: str
    base_branch: str


def project_in_review(pull: PullRequest, folder: str | None, workstream: str | None, roadmap: str | None) -> Project:
    """The project at a folder, even if the pull request deletes its plan."""
    try:
        return project_with_a_past(folder, workstream, roadmap)
    except NoRoadmap:
        with suppress(NoRoadmap):
            if deleted := _deleted_project(pull, folder or ".", workstream, roadmap):
                return deleted
        raise


def before_any_move(project: Project, pull: PullRequest) -> Project:
    """The project as the base has it, where the pull request moves its plan. Otherwise the project itself."""
    repository = repository_of(project)
    with past_boards(repository) as boards:
        if boards.has_plan(repository.commit(_fork(repository.top, pull))):
            return project
    with suppress(NoRoadmap):
        return _deleted_project(pull, project.root, None, None) or project
    return project


def pull_request_comparison(earlier: Project, project: Project, pull: PullRequest) -> Comparison | None:
    """The public comparison of `base...head`. None where neither end has a board."""
    old, new = repository_of(earlier), repository_of(project)
    fork, head = new.commit(_fork(new.top, pull)), new.commit(pull.head)
    with past_boards(old) as boards:
        before = side_of(old, boards, "base", fork) if isinstance(boards.or_reason(fork), Board) else None
    with past_boards(new) as boards:
        deletes = not boards.has_plan(head)
        if deletes and not before:
            return None
        try:
            after = side_of(new, boards, "head", head)._replace(commit=head)
        except NoRoadmap:  # The file is there, and has no cards.
            if not before:
                return None
            after = _emptied(before, "head", head)
    compared = compared_sides(project, before or _emptied(after, "base", fork), after, is_public=True)
    return replace(compared, starts=not before, deletes=deletes)


def _emptied(side: Side, name: str, commit: Commit) -> Side:
    nothing = replace(side.board, phases=(), parked=(), archived=())
    return Side(name, nothing, replace(nothing, milestones=side.whole.milestones), commit)


def _fork(top: str, pull: PullRequest) -> str:
    """The last commit of the base that the head holds.

    The base that an event names may be older than what the branch has merged since. The trial merge that
    actions/checkout gives, and the base branch itself, know better.
    """
    if not _commit(top, pull.head):
        raise StickiesError(f"This clone lacks the pull request's last commit, {pull.head[:7]}.", _FULL_HISTORY)
    bases = [_commit(top, pull.base)]
    if _commit(top, "HEAD^2") == pull.head:
        bases.append(_commit(top, "HEAD^1"))
    branch = _commit(top, f"refs/remotes/origin/{pull.base_branch}")
    if branch and _git(top, "merge-base", pull.head, branch) != pull.head:  # Else it has been merged already.
        bases.append(branch)
    if fork := _git(top, "merge-base", pull.head, *filter(None, bases)):
        return fork
    raise StickiesError("This clone does not reach back to where the pull request left its base.", _FULL_HISTORY)


def _deleted_project(pull: PullRequest, folder: str, workstream: str | None, roadmap: str | None) -> Project | None:
    """A layout finds its plan only on the disk, so the deleted files are put back in a temporary folder."""
    start = Path(folder).expanduser().resolve()
    nearest = next(place for place in (start, *start.parents) if place.is_dir())
    if not (top := _git(str(nearest), "rev-parse", "--show-toplevel")):
        return None
    with TemporaryDirectory() as temporary:
        copy = Path(temporary).resolve()
        (copy / ".git").mkdir()  # The search ends here.
        _restore_deleted(top, _fork(top, pull), pull.head, copy)
        found = find_project(copy / os.path.relpath(start, top), workstream, roadmap)
    if not Path(found.root).is_relative_to(copy):
        return None
    inside = Path(found.root).relative_to(copy)
    if (Path(top) / inside).is_dir():
        return Project(str(Path(top) / inside), found.location)
    return Project(top, found.location.below(inside.as_posix()))


def _restore_deleted(top: str, fork: str, head: str, copy: Path) -> None:
    listed = _git(top, "diff", "--name-only", "-z", "--no-renames", "--diff-filter=D", fork, head, "--", ":(icase)*.md")
    with Objects(top) as objects:
        for name in (listed or "").split("\0")[:MOST_FILES]:
            file = (copy / name).resolve()
            if name.isprintable() and copy in file.parents:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(objects.read(f"{fork}:{name}", HEAD_BYTES))


def _commit(top: str, name: str) -> str | None:
    return _git(top, "rev-parse", "--verify", "--quiet", f"{name}^{{commit}}") if name.isprintable() else None


def _git(top: str, *args: str) -> str | None:
    answer = run(top, *OFFLINE, *args)
    return answer.text if answer.ok else None
