"""Feature folders in, a board out: a folder is a card, and its tasks are the plans."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from flowboard.checklists.names import ids_for
from flowboard.checklists.needs import CardNames
from flowboard.errors import StickiesError
from flowboard.files.contents import revision_of
from flowboard.files.limits import MOST_CARDS
from flowboard.files.listing import Files, path_of
from flowboard.layouts.features.cards import Feature, card_of
from flowboard.layouts.features.folders import FeatureFolder, feature_folders
from flowboard.layouts.features.joining import joined
from flowboard.layouts.features.papers import fixed_makeup
from flowboard.layouts.features.schemas import Schemas
from flowboard.layouts.features.strays import nested_changes, outside_features, untracked_lists
from flowboard.layouts.features.task_faults import not_counted
from flowboard.layouts.features.texts import Texts
from flowboard.layouts.features.tool import Tool
from flowboard.layouts.features.traits import DIALECT, traits_of
from flowboard.memo import Memo
from flowboard.model import Board, LeftOut, Phase, Problem
from flowboard.rules.dependencies import Absent, connected
from flowboard.rules.tasks import Task, cycle_problems


class FeatureReading(NamedTuple):
    """A board, with what an edit needs: each feature, and its tasks and their parents alone, by its id."""

    board: Board
    features: dict[str, Feature]
    tasks: dict[str, list[Task]]


def read(files: Files, tool: Tool, memo: Memo) -> FeatureReading:
    """Read a tool's folders. With none, the project has no feature yet."""
    empty = [name for name in files.skipped if name.endswith("/")]
    found, strays = feature_folders(list(filter(tool.is_of_a_feature, files.names() + empty)), tool)
    folders, reader = _by_id(found, files), _Reader(files, tool)
    features = {name: reader.feature(name, folder) for name, folder in folders.items()}
    traits, names = traits_of(tool), CardNames(list(folders), _names(folders))
    phases = [card_of(feature, files, traits) for feature in features.values()]
    stated = {
        name: names.stated(name, it.about.needs, it.about.path) for name, it in features.items() if it.about.needs
    }
    cards, problems = connected(phases, stated, Absent((), {}, names.is_earlier_work), DIALECT, memo)
    problems += [problem for card in cards if not card.is_archived for problem in cycle_problems(card)]
    problems += [*_unread(files), *reader.texts.problems]
    board = Board(
        title="",
        phases=cards,
        traits=traits,
        folder=files.base,
        roadmap=files.base,
        problems=tuple(sorted(problems, key=lambda problem: (problem.file, problem.line))),
        left_out=(*reader.left_out, *outside_features(strays, tool, reader.texts)),
        revision=revision_of(" ".join(reader.texts.revisions).encode("utf-8", "replace")),
    )
    tasks = {name: [entry.task for entry in (*it.tasks, *it.parents)] for name, it in features.items()}
    return FeatureReading(board, features, tasks)


def _by_id(folders: list[FeatureFolder], files: Files) -> dict[str, FeatureFolder]:
    if len(folders) > MOST_CARDS:
        raise StickiesError(f"{files.base} has over {MOST_CARDS:,} features.", "Move old ones out of it.")
    ids = ids_for([folder.name for folder in folders], [folder.id for folder in folders])
    return dict(zip(ids, folders, strict=True))


def _names(folders: dict[str, FeatureFolder]) -> dict[str, str]:
    """Each way to name a feature, in lower case. One that lies where its tool puts it has the last word."""
    deepest_first = sorted(folders.items(), key=lambda entry: -entry[1].path.count("/"))
    return {
        name.casefold(): feature
        for feature, it in deepest_first
        for name in (it.words, it.name, it.path.rpartition("/")[2], it.path, feature)
    }


def _unread(files: Files) -> Iterator[Problem]:
    for name, why in files.skipped.items():
        if not name.endswith("/"):
            yield Problem(file=path_of(files, name), line=1, message=f"This {why}", fix="Put a readable file there.")


class _Reader:
    """Reads one feature after another, and gathers what is `left_out` of those that are not history."""

    def __init__(self, files: Files, tool: Tool) -> None:
        self.texts, self._tool = Texts(files, tool), tool
        self._schemas = Schemas(self.texts, tool.settings)
        self.left_out: list[LeftOut] = []

    def feature(self, name: str, folder: FeatureFolder) -> Feature:
        tool, texts = self._tool, self.texts
        makeup = self._schemas.makeup(folder) if tool.has_schemas else fixed_makeup(folder, tool, texts)
        lists = [texts.task_list(file, name) for file in makeup.task_lists]
        tasks = joined([found.tasks for found in lists if found], texts.path(folder.path))
        parents = [entry for found in lists if found for entry in found.parents]
        nested = [] if makeup.task_lists else nested_changes(folder, tool, texts)
        feature = Feature(name, folder, makeup, texts.description(folder), tasks, parents, is_wrapper=bool(nested))
        if folder.archived:
            return feature
        passed_over = nested or list(untracked_lists(folder, makeup.task_lists, tool, texts))
        problems = [*map(not_counted, passed_over), *(it for found in lists if found for it in found.faults.problems)]
        texts.problems += [replace(problem, phase=name) for problem in problems]
        self.left_out += passed_over + [part for found in lists if found for part in found.faults.left_out]
        if lists and all(lists) and not any(entry.task.counts for entry in tasks):
            texts.problems.append(_no_status(card_of(feature, texts.files, traits_of(tool))))
        return feature


def _no_status(card: Phase) -> Problem:
    message = f"{card.label} has no status recorded, since no task here has a box"
    return Problem(file=card.file, line=1, message=message, fix="Begin each task with `- [ ]`.", phase=card.id)
