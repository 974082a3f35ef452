"""Feature folders in, a board out: a folder is a card, and its tasks are the plans."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from flowboard.checklists.names import ids_for
from flowboard.checklists.needs import CardNames, NeedsField, needs_field
from flowboard.checklists.titles import tidy, title_of
from flowboard.errors import NoRoadmap, StickiesError
from flowboard.files.contents import encoding_problems, file_source, revision_of
from flowboard.files.limits import MOST_CARDS
from flowboard.files.listing import Files, path_of
from flowboard.layouts.features.folders import FeatureFolder, feature_folders
from flowboard.layouts.features.task_lists import ListedTask, read_task_list
from flowboard.layouts.features.tool import TASKS, Tool
from flowboard.layouts.features.traits import ARCHIVED_RULE, DIALECT, TASKS_RULE, traits_of
from flowboard.markdown.tree import Tree, read_tree
from flowboard.memo import Memo
from flowboard.model import Board, Document, Evidence, Phase, Plan, Problem, Verdict
from flowboard.rules.dependencies import Absent, connected
from flowboard.rules.tasks import Task, by_tasks, cycle_problems, with_needs
from flowboard.text import words
from flowboard.traits import Traits

# A description's title, goal and dependencies stand at its top.
HEAD_LINES = 40

_TITLE = re.compile(r"(?:feature specification|feature|change proposal|change|proposal): *(?P<title>[^\[].*)", re.I)


class FeatureReading(NamedTuple):
    """A board, with what a tick needs: each feature's folder and tasks by its id."""

    board: Board
    folders: dict[str, FeatureFolder]
    tasks: dict[str, list[Task]]


class _Description(NamedTuple):
    """What the top of a feature's spec or proposal says."""

    title: str = ""
    goal: str = ""
    needs: NeedsField | None = None
    path: str = ""


def read(files: Files, tool: Tool, memo: Memo) -> FeatureReading:
    """Read a tool's folders."""
    folders = _folders(files, tool)
    texts = _Texts(files)
    traits = traits_of(tool)
    names = CardNames(list(folders), _names(folders))
    phases, stated, tasks = [], {}, {}
    for feature, folder in folders.items():
        listed = texts.task_list(folder, feature)
        about = texts.description(folder, tool)
        phases.append(_phase(feature, folder, about, listed or [], files, traits))
        if listed is not None:
            texts.problems += _task_problems(phases[-1], folder)
        tasks[feature] = [entry.task for entry in listed or []]
        if about.needs:
            stated[feature] = names.stated(feature, about.needs, about.path)
    cards, problems = connected(phases, stated, Absent((), {}, names.is_earlier_work), DIALECT, memo)
    problems += [
        Problem(file=path_of(files, name), line=1, message=f"This {why}", fix="Put a readable file there.")
        for name, why in files.skipped.items()
    ]
    board = Board(
        title="",
        phases=cards,
        traits=traits,
        folder=files.base,
        roadmap=files.base,
        problems=tuple(sorted(problems + texts.problems, key=lambda problem: (problem.file, problem.line))),
        revision=revision_of(" ".join(texts.revisions).encode("utf-8", "replace")),
    )
    return FeatureReading(board, folders, tasks)


def _folders(files: Files, tool: Tool) -> dict[str, FeatureFolder]:
    """The features by their ids."""
    folders = feature_folders(files.names(), tool)
    if not folders:
        raise NoRoadmap(
            f"{files.base} has no features. Looked for folders that hold {tool.descriptions[0]} or {TASKS}.",
            f"The smallest that works is {path_of(files, f'first/{TASKS}')} with the line `- [ ] Something to do`.",
        )
    if len(folders) > MOST_CARDS:
        raise StickiesError(f"{files.base} has over {MOST_CARDS:,} features.", "Move old ones out of it.")
    ids = ids_for([folder.name for folder in folders], [folder.id for folder in folders])
    return dict(zip(ids, folders, strict=True))


def _names(folders: dict[str, FeatureFolder]) -> dict[str, str]:
    """Each way to name a feature, in lower case."""
    return {name.casefold(): feature for feature, it in folders.items() for name in (it.name, it.path, feature)}


class _Texts:
    """Reads each file, keeping its faults as problems, so that one bad file does not take the board with it."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self.problems: list[Problem] = []
        self.revisions: list[str] = []

    def task_list(self, folder: FeatureFolder, feature: str) -> list[ListedTask] | None:
        """A feature's tasks, or None where the file cannot be read or a fault in it hides every task."""
        if not (name := folder.files.get(TASKS)):
            return []
        try:
            source = file_source(self._files, name)
            self.revisions += [name, revision_of(source.data)]
            found = read_task_list(source.readable(), source.name)
        except StickiesError as error:
            self._report(name, error, feature)
            return None
        faults = [*encoding_problems(source), *(problem.in_file(source.name) for problem in found.problems)]
        self.problems += [replace(fault, phase=feature) for fault in faults]
        return None if faults and not found.tasks else found.tasks

    def description(self, folder: FeatureFolder, tool: Tool) -> _Description:
        name = next((folder.files[name] for name in tool.descriptions if name in folder.files), None)
        if name is None:
            return _Description()
        path = path_of(self._files, name)
        try:
            source = file_source(self._files, name)
            found = _described("\n".join(source.readable().split("\n", HEAD_LINES)[:HEAD_LINES]), path)
        except StickiesError as error:
            self._report(name, error, None)
            return _Description(path=path)
        self.problems += [fault for fault in encoding_problems(source) if fault.line <= HEAD_LINES]
        return found

    def _report(self, name: str, error: StickiesError, feature: str | None) -> None:
        file, message = path_of(self._files, name), error.cause.rstrip(".")
        self.problems.append(
            Problem(file=file, line=1, message=message, fix=error.fix, severity="error", phase=feature)
        )


@lru_cache(maxsize=2048)  # As with task lists, nearly all are the same at the next reading.
def _described(head: str, path: str) -> _Description:
    tree = read_tree(head, path)
    named = _TITLE.fullmatch(title_of(tree.title, [])) if tree.title else None
    title = named["title"] if named else ""
    return _Description(title, _goal(tree), needs_field(tree.title or tree.root), path)


def _goal(tree: Tree) -> str:
    """The first text under a heading "Why" or "Introduction"."""
    for node in tree.nodes:
        if node.kind == "heading" and node.content.lower() in ("why", "introduction"):
            for child in node.children:
                if child.kind == "text":
                    return words(child.content)[:400]
    return ""


def _phase(
    feature: str, folder: FeatureFolder, about: _Description, listed: list[ListedTask], files: Files, traits: Traits
) -> Phase:
    file = path_of(files, folder.files[TASKS]) if TASKS in folder.files else about.path
    plans = _plans(feature, file, listed)
    spaced = tidy(re.sub(r"[-_]+", " ", folder.name))
    return Phase(
        id=feature,
        title=about.title or spaced[:1].upper() + spaced[1:],
        verdict=_verdict(feature, folder, file, [entry.task for entry in listed]),
        traits=traits,
        file=file,
        goal=about.goal,
        plans=plans,
        plans_done=sum(plan.done for plan in plans),
        plans_total=len(plans),
        completed=folder.date,
        is_archived=folder.archived,
        has_status=bool(listed) or folder.archived or TASKS not in folder.files,
        documents=tuple(
            Document(kind=name.removesuffix(".md").upper(), path=path_of(files, path))
            for name, path in folder.files.items()
        ),
    )


def _verdict(feature: str, folder: FeatureFolder, file: str, tasks: list[Task]) -> Verdict:
    column, reason = by_tasks(tasks)
    if not tasks and TASKS in folder.files:
        reason = f"Its {TASKS} has no boxes, so it has no status recorded"
    elif not tasks:
        reason = f"It has no {TASKS} yet"
    evidence = [task.evidence(feature, file) for task in tasks] or [Evidence(file=file, line=1, says=reason)]
    if folder.archived:
        archived = Evidence(file=file, line=1, says="Its folder is in the archive", kind="mark")
        return Verdict(column="done", rule=ARCHIVED_RULE, reason="It is archived", evidence=(archived, *evidence))
    return Verdict(column=column, rule=TASKS_RULE, reason=reason, evidence=tuple(evidence))


def _plans(feature: str, file: str, listed: list[ListedTask]) -> tuple[Plan, ...]:
    plans = (
        replace(task.plan(feature, file), wave=wave, requirements=requirements)
        for task, wave, _, requirements in listed
        if task.counts
    )
    return with_needs(feature, plans, {entry.task.name: entry.needs for entry in listed if entry.needs})


def _task_problems(phase: Phase, folder: FeatureFolder) -> Iterator[Problem]:
    if folder.archived:
        return
    if TASKS in folder.files and not phase.plans:
        message = f"{phase.label} has no status recorded, since no task here has a box"
        yield Problem(file=phase.file, line=1, message=message, fix="Begin each task with `- [ ]`.", phase=phase.id)
    yield from cycle_problems(phase)
