"""The board of any commit, by the same reader as the working tree's."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from flowboard.errors import NoRoadmap, StickiesError
from flowboard.files.inputs import Inputs
from flowboard.git.objects import Objects, TreeFiles
from flowboard.git.repository import Commit, Repository
from flowboard.git.run import GitError
from flowboard.history.model import NO_ROADMAP
from flowboard.layouts.protocol import Layout, Location
from flowboard.memo import LastAnswers
from flowboard.model import Board, Life


class PlanRepository(Repository):
    """The repository of a plan, with every place in which a commit may have that plan."""

    def __init__(self, root: str, location: Location) -> None:
        def was_moved_from(old: Location) -> bool:
            both = Repository(root, location.roadmap, location.folder, old.folder)
            return both.was_moved(str(location.file), old.folder, location.folder)

        self.locations = {it.folder: it for it in location.layout.past_locations(location, was_moved_from)}
        first = next(iter(self.locations.values()))
        plan = first.roadmap if first.file else f"{first.folder}/"
        super().__init__(root, plan, *self.locations, file=first.file if first.layout.is_one_file else None)
        if above := Inputs(*first.layout.inputs(first)).above:
            self.beside = tuple(dict.fromkeys(pattern.partition("/")[0] for pattern in above.patterns))


class PastBoards:
    """Reads commits one after another. A roadmap or an archive that one shares with the one before is read once.

    `lean` boards have the same phases, columns and plans, but may lack whatever decides none of those.
    """

    def __init__(self, repository: PlanRepository, objects: Objects, *, lean: bool = False) -> None:
        self._repository = repository
        self._objects = objects
        self._memo = LastAnswers()
        locations = repository.locations.items()
        self._inputs = {folder: Inputs(*it.layout.inputs(it, lean=lean)) for folder, it in locations}
        self._readers = {it.layout: it.layout.life_reader(self._memo, lean=lean) for _, it in locations}
        self._last: tuple[TreeFiles, Life] | None = None

    def at(self, commit: Commit) -> Board:
        """The board, or an error that names the commit. Between milestones it has no phases."""
        return self.life_at(commit).board

    def life_at(self, commit: Commit) -> Life:
        """The board and the lifetime board, or an error that names the commit."""
        try:
            return self._read(commit)
        except NoRoadmap:
            raise self._repository.no_roadmap(commit.label) from None
        except GitError:
            raise
        except StickiesError as error:
            raise StickiesError(
                f"Cannot read the board at {commit.label}; choose another commit.", f"{error}"
            ) from error

    def or_reason(self, commit: Commit) -> Board | str:
        """The lifetime board, or in one sentence why this commit has none. A failure of git itself still raises."""
        try:
            return self._read(commit).whole
        except GitError:
            raise
        except StickiesError as error:
            return error.cause.removesuffix(".")

    def has_plan(self, commit: Commit) -> bool:
        """Whether the commit holds a roadmap, an archive or a snapshot, readable or not."""
        return self._files(commit) is not None

    def quick_tasks(self, commit: Commit) -> dict[str, str] | None:
        """Those that were finished by then. None where the commit cannot tell, as when it has only a snapshot."""
        files = self._files(commit)
        if not (files and (layout := self._layout(files)).quick_inputs):
            return None
        tree = self._objects.folder(commit.tree, self._repository.places[files.base])
        summaries = TreeFiles(self._objects, str(tree), files.base, Inputs(*layout.quick_inputs))
        return layout.finished_quick_tasks(summaries)

    def _read(self, commit: Commit) -> Life:
        if not (files := self._files(commit)):
            raise NoRoadmap(NO_ROADMAP)
        if not self._last or (self._last[0].base, self._last[0].listing) != (files.base, files.listing):
            layout = self._layout(files)
            self._last = files, self._readers[layout](files, files.listing, partial(layout.read, memo=self._memo))
        return self._last[1]

    def _files(self, commit: Commit) -> TreeFiles | None:
        """The first place that has the plan itself, or else the first that has its archives."""
        archived = None
        for base, path in self._repository.places.items():
            if tree := self._objects.folder(commit.tree, path):
                above = self._objects.folder(commit.tree, path[:-1]) if path else None
                files = TreeFiles(self._objects, tree, base, self._inputs[base], above)
                if self._layout(files).main_files(list(files.listing)):
                    return files
                if not archived and self._layout(files).has_archives(files.names()):
                    archived = files
        return archived

    def _layout(self, files: TreeFiles) -> Layout:
        return self._repository.locations[files.base].layout


@contextmanager
def past_boards(repository: PlanRepository, *, lean: bool = False) -> Iterator[PastBoards]:
    """A reader of commits, whose git process ends with the block."""
    with Objects(repository.top) as objects:
        yield PastBoards(repository, objects, lean=lean)
