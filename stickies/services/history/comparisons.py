"""What `diff` tells: two ends of a project compared, to print or to post."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from datetime import datetime

from flowboard.errors import NoRoadmap
from flowboard.files.disk import DiskFiles
from flowboard.files.inputs import Inputs
from flowboard.git.repository import Commit
from flowboard.git.run import output
from flowboard.history.boards import PastBoards, PlanRepository, past_boards
from renderers.comparison import Comparison, Side
from renderers.view import View
from stickies.services.history.past import board_before, moment_of
from stickies.services.history.renames import Turnover, renames_in
from stickies.services.project.activity import activity_of
from stickies.services.project.commits import repository_of
from stickies.services.project.lifetime import load_life
from stickies.services.project.project import Project


def comparison(
    project: Project, refs: Sequence[str], since: str | None, now: datetime, *, is_public: bool = False
) -> Comparison:
    """Two commits, or one and the working tree. An update `since` a time also looks ahead. No note or snooze counts."""
    before, *later = _committed_sides(project, refs, since, now)
    after = later[0] if later else _working_tree(project)
    return compared_sides(project, before, after, looks_ahead=since is not None, is_public=is_public)


def compared_sides(
    project: Project, before: Side, after: Side, *, looks_ahead: bool = False, is_public: bool = False
) -> Comparison:
    """Two ends that have been read."""
    before, after = (side._replace(board=project.titled(side.board)) for side in (before, after))
    renames = renames_in(project)
    if before.commit:
        renames += Turnover(project).between(before.commit.when, after.commit.when if after.commit else None)
    outlook = None
    if looks_ahead and not after.commit:
        outlook = View(after.board, activity=activity_of(project)._replace(snoozes=()))
    return Comparison(before, after, outlook, renames, _quick_tasks(project, before, after), is_public)


def _quick_tasks(project: Project, before: Side, after: Side) -> dict[str, str]:
    """Those that are finished at the later end, and were not at the earlier one."""
    if not (before.commit and project.layout.quick_inputs):
        return {}
    with past_boards(repository_of(project)) as boards:
        if (old := boards.quick_tasks(before.commit)) is None:
            return {}
        if after.commit:
            new = boards.quick_tasks(after.commit) or {}
        else:
            new = project.layout.finished_quick_tasks(_quick_files(project))
    renamed = {title for name, title in old.items() if name not in new}
    return {name: title for name, title in new.items() if name not in old and title not in renamed}


def _quick_files(project: Project) -> DiskFiles:
    """Those in the working tree, less what git ignores: no commit has that, so it would always seem new."""
    files = DiskFiles(project.root, project.base, Inputs(*project.layout.quick_inputs), project.own_folder())
    if files.stamps:
        folder = os.path.join(project.root, project.base)
        for name in output(folder, "ls-files", "-z", "--others", "--ignored", "--exclude-standard").split("\0"):
            files.stamps.pop(name, None)
    return files


def _working_tree(project: Project) -> Side:
    try:
        return Side("the working tree", *load_life(project))
    except NoRoadmap:
        if last := _last_side(project):
            return last
        raise


def _committed_sides(project: Project, refs: Sequence[str], since: str | None, now: datetime) -> list[Side]:
    """As in `git diff`: HEAD or one ref, two refs, `A..B`, or `A...B` from where they part."""
    repository = repository_of(project)
    if since is not None:
        return [_side_at(repository, moment_of(since, now))]
    names, from_fork = _named_ends(refs)
    commits = [repository.resolve(name, now) for name in names]
    if from_fork:
        names[0], commits[0] = f"the fork from {names[0]}", repository.fork(*commits)
    with past_boards(repository) as boards:
        return [side_of(repository, boards, name, commit) for name, commit in zip(names, commits, strict=True)]


def _named_ends(refs: Sequence[str]) -> tuple[list[str], bool]:
    """The refs at each end, and whether the comparison starts where they part."""
    span = re.fullmatch(r"(.*?)(\.\.\.?)(.*)", refs[0]) if len(refs) == 1 else None
    if not span:
        return list(refs) or ["HEAD"], False
    first, dots, second = span.groups()
    return [first or "HEAD", second or "HEAD"], dots == "..."


def _side_at(repository: PlanRepository, moment: datetime) -> Side:
    commit, life = board_before(repository, moment)
    name = f"{moment.astimezone():%Y-%m-%d %H:%M}" if commit.when <= moment else "the first committed roadmap"
    return Side(name, *life, commit, max(moment.astimezone(), commit.when))


def _last_side(project: Project) -> Side | None:
    """The last plan that was committed, for a working tree that has none."""
    repository = repository_of(project)
    with past_boards(repository) as boards:
        return _last_among(repository.commits(), boards)


def side_of(repository: PlanRepository, boards: PastBoards, name: str, commit: Commit) -> Side:
    """A commit whose plan was deleted, for good or between milestones, stands for the last that had one."""
    last = None if boards.has_plan(commit) else _last_among(repository.commits(commit.id), boards)
    return last or Side(name, *boards.life_at(commit), commit)


def _last_among(commits: Sequence[Commit], boards: PastBoards) -> Side | None:
    last = next((commit for commit in reversed(commits) if not isinstance(boards.or_reason(commit), str)), None)
    return Side("the last plan before it was deleted", *boards.life_at(last), last) if last else None
