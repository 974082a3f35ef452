"""Feature folders in, a board out: a folder is a card, and its tasks are the plans."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from flowboard import graph
from flowboard.checklists.names import ids_for
from flowboard.checklists.needs import connected, stated_needs
from flowboard.checklists.tasks import Task
from flowboard.checklists.titles import tidy, title_of
from flowboard.errors import NoRoadmap, StickiesError
from flowboard.files.encoding import decode
from flowboard.files.listing import Files, path_of
from flowboard.layouts.features.folders import TASKS, Folder, feature_folders
from flowboard.layouts.features.task_lists import Listed, TaskList, read_task_list
from flowboard.layouts.gsd.board.reader import MOST_PHASES, file_bytes, revision_of
from flowboard.layouts.gsd.roadmap.records import Field
from flowboard.layouts.plain.columns import by_tasks
from flowboard.markdown.tree import read_tree
from flowboard.model import Board, Document, Evidence, Phase, Plan, Problem, Verdict
from flowboard.text import words

# A description's title, goal and dependencies stand at its top.
HEAD_LINES = 40
ARCHIVED_RULE = 15

_TITLE = re.compile(r"(?:feature specification|feature|change proposal|change|proposal): *(?P<title>[^\[].*)", re.I)


class Reading(NamedTuple):
    """A board, with what a tick needs: each feature's folder and tasks by its id."""

    board: Board
    folders: dict[str, Folder]
    tasks: dict[str, list[Task]]


class _Description(NamedTuple):
    title: str = ""
    goal: str = ""
    needs: Field | None = None


def read(files: Files, tool: str, descriptions: tuple[str, ...]) -> Reading:
    """Read the folders of `speckit`, `openspec` or `kiro`, whose features are described by the first of those files."""
    folders = feature_folders(files.names(), tool, descriptions)
    if not folders:
        raise NoRoadmap(
            f"{files.base} has no features. Looked for folders that hold {descriptions[0]} or {TASKS}.",
            f"The smallest that works is {path_of(files, f'first/{TASKS}')} with the line `- [ ] Something to do`.",
        )
    if len(folders) > MOST_PHASES:
        raise StickiesError(f"{files.base} has over {MOST_PHASES:,} features.", "Move old ones out of it.")
    ids = ids_for([folder.name for folder in folders], [folder.id for folder in folders])
    by_id = dict(zip(ids, folders, strict=True))
    texts = _Texts(files)
    phases, fields, tasks = [], {}, {}
    for feature, folder in by_id.items():
        listed = texts.task_list(folder, feature)
        about = next((folder.files[name] for name in descriptions if name in folder.files), None)
        description = texts.description(about) if about else _Description()
        file = path_of(files, folder.files.get(TASKS) or about or "")
        phases.append(replace(_phase(feature, folder, file, description, listed, files), layout=tool))
        if not texts.problems or texts.problems[-1].phase != feature:
            texts.problems += _task_problems(phases[-1], folder)
        tasks[feature] = [entry.task for entry in listed]
        if about and description.needs:
            fields[feature] = (path_of(files, about), description.needs)
    names = {
        name.casefold(): feature for feature, folder in by_id.items() for name in (folder.name, folder.path, feature)
    }
    cards, problems = connected(phases, fields, names)
    problems += [
        Problem(file=path_of(files, name), line=1, message=f"This {why}", fix="Put a readable file there.")
        for name, why in files.skipped.items()
    ]
    board = Board(
        title="",
        phases=cards,
        problems=tuple(sorted(problems + texts.problems, key=lambda problem: (problem.file, problem.line))),
        roadmap=files.base,
        revision=revision_of(" ".join(texts.revisions).encode("utf-8", "replace")),
        layout=tool,
    )
    return Reading(board, by_id, tasks)


class _Texts:
    """Reads each file, keeping its faults as problems, so that one bad file does not take the board with it."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self.problems: list[Problem] = []
        self.revisions: list[str] = []

    def task_list(self, folder: Folder, feature: str) -> list[Listed]:
        if not (name := folder.files.get(TASKS)):
            return []
        path = path_of(self._files, name)
        try:
            data = file_bytes(self._files, name)
            self.revisions += [name, revision_of(data)]
            found = read_task_list(decode(data, path).readable(), path)
        except StickiesError as error:
            found = TaskList([], [])
            self._report(path, 1, error.cause.rstrip("."), error.fix, feature)
        for problem in found.problems:
            self._report(path, problem.line, problem.message, problem.fix, feature)
        return found.tasks

    def description(self, name: str) -> _Description:
        path = path_of(self._files, name)
        try:
            lines = decode(file_bytes(self._files, name), path).readable().split("\n", HEAD_LINES)
            tree = read_tree("\n".join(lines[:HEAD_LINES]), path)
        except StickiesError as error:
            self._report(path, 1, error.cause.rstrip("."), error.fix, None)
            return _Description()
        named = _TITLE.fullmatch(title_of(tree.title, [])) if tree.title else None
        why = (
            node for node in tree.nodes if node.kind == "heading" and node.content.lower() in ("why", "introduction")
        )
        goal = next((child.content for node in why for child in node.children if child.kind == "text"), "")
        return _Description(named["title"] if named else "", words(goal)[:400], stated_needs(tree.title or tree.root))

    def _report(self, path: str, line: int, message: str, fix: str, feature: str | None) -> None:
        self.problems.append(Problem(file=path, line=line, message=message, fix=fix, severity="error", phase=feature))


def _phase(feature: str, folder: Folder, file: str, about: _Description, listed: list[Listed], files: Files) -> Phase:
    tasks = [entry.task for entry in listed]
    column, reason = by_tasks(tasks)
    evidence = [task.evidence(feature, file) for task in tasks]
    if not tasks:
        reason = (
            f"Its {TASKS} has no boxes, so it has no status recorded"
            if TASKS in folder.files
            else f"It has no {TASKS} yet"
        )
        evidence = [Evidence(file=file, line=1, says=reason)]
    verdict = Verdict(column=column, rule=16, reason=reason, evidence=tuple(evidence))
    if folder.archived:
        archived = Evidence(file=file, line=1, says="Its folder is in the archive", kind="mark")
        verdict = Verdict(column="done", rule=ARCHIVED_RULE, reason="It is archived", evidence=(archived, *evidence))
    plans = tuple(_plans(feature, file, listed))
    spaced = tidy(re.sub(r"[-_]+", " ", folder.name))
    return Phase(
        id=feature,
        title=about.title or spaced[:1].upper() + spaced[1:],
        verdict=verdict,
        file=file,
        goal=about.goal,
        plans=plans,
        plans_done=sum(plan.done for plan in plans),
        plans_total=len(plans),
        completed=folder.date,
        has_status=bool(tasks) or folder.archived or TASKS not in folder.files,
        documents=tuple(
            Document(kind=name.removesuffix(".md").upper(), path=path_of(files, path))
            for name, path in folder.files.items()
        ),
    )


def _plans(feature: str, file: str, listed: list[Listed]) -> Iterator[Plan]:
    counted = {entry.task.name: entry.task for entry in listed if entry.task.counts}
    for task, wave, needs, requirements in listed:
        if task.counts:
            needed = [name for name in needs if name in counted]
            waiting = [name for name in needed if counted[name].state != "done" and task.state != "done"]
            yield replace(
                task.plan(feature, file),
                wave=wave,
                depends_on=tuple(f"{feature}/{name}" for name in needed),
                waiting_on=tuple(f"{feature}/{name}" for name in waiting),
                requirements=requirements,
            )


def _task_problems(phase: Phase, folder: Folder) -> Iterator[Problem]:
    if folder.archived:
        return
    if TASKS in folder.files and not phase.plans:
        message = f"{phase.label} has no status recorded, since no task here has a box"
        yield Problem(file=phase.file, line=1, message=message, fix="Begin each task with `- [ ]`.", phase=phase.id)
    lines = {plan.id: plan.line or 1 for plan in phase.plans}
    for group in graph.cycles({plan.id: plan.depends_on for plan in phase.plans}):
        message = f"These tasks depend on one another: {', '.join(group)}"
        yield Problem(
            file=phase.file,
            line=lines[group[0]],
            message=message,
            severity="error",
            fix="Remove one dependency.",
            phase=phase.id,
        )
