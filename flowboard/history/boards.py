"""The board of any commit, by the same reader as the working tree's."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import TYPE_CHECKING

from flowboard.errors import NoRoadmap, StickiesError
from flowboard.files.inputs import Inputs
from flowboard.git.objects import Objects, TreeFiles
from flowboard.git.repository import Commit, Repository
from flowboard.git.run import GitError
from flowboard.history.model import NO_ROADMAP
from flowboard.layouts.gsd import layout as gsd
from flowboard.layouts.gsd import snapshot_layout as gsd_snapshot
from flowboard.layouts.gsd.archive.lifetime import Life, LifeReader
from flowboard.layouts.gsd.archive.reader import PATTERNS as ARCHIVES
from flowboard.layouts.gsd.archive.reader import has_archives
from flowboard.layouts.gsd.board.reader import parse
from flowboard.layouts.gsd.sources import loose_ends, requirements
from flowboard.layouts.gsd.sources.gathering import SOURCES
from flowboard.layouts.plain.layout import PlainRoadmap
from flowboard.layouts.registry import layout_named
from flowboard.model import Board

if TYPE_CHECKING:
    from flowboard.layouts.registry import Layout


_FOR_COLUMNS = [pattern for s in SOURCES if s not in (loose_ends, requirements) for pattern in s.PATTERNS]


class PastBoards:
    """Reads commits one after another. A roadmap or an archive that several of them share is read once.

    `lean` boards have the same phases, columns and plans, but no requirements, loose ends or archived tests.
    """

    def __init__(self, repository: Repository, objects: Objects, *, lean: bool = False) -> None:
        self._repository, self._objects = repository, objects
        self._parser = lru_cache(maxsize=256)(parse)
        self._lean = lean
        self._lives = LifeReader(self._parser)
        self._inputs: dict[Layout, Inputs] = {
            gsd: Inputs(*_FOR_COLUMNS, *ARCHIVES) if lean else Inputs(*gsd.inputs()),
            gsd_snapshot: Inputs(*gsd_snapshot.inputs()),
        }
        self._own: Layout | None = None
        if repository.layout:
            self._own = PlainRoadmap(repository.file) if repository.file else layout_named(repository.layout)
            self._inputs[self._own] = Inputs(*self._own.inputs())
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

    def _read(self, commit: Commit) -> Life:
        if not (files := self._files(commit)):
            raise NoRoadmap(NO_ROADMAP)
        if not self._last or (self._last[0].base, self._last[0].listing) != (files.base, files.listing):
            if (layout := self._own or _layout_at(files.base)) is gsd:
                if self._lean:
                    files.leave_out(_is_archived_test)
                self._last = files, self._lives.read(files, files.listing)
            else:
                board = layout.read(files, self._parser)
                self._last = files, Life(board, board)
        return self._last[1]

    def _files(self, commit: Commit) -> TreeFiles | None:
        archived = None
        for base, path in self._repository.places.items():
            if tree := self._objects.folder(commit.tree, path):
                layout = self._own or _layout_at(base)
                files = TreeFiles(self._objects, tree, base, self._inputs[layout])
                if any(self._own or name.lower() in layout.MAIN_FILES for name in files.listing):
                    return files
                archived = archived or (files if has_archives(files.names()) else None)
        return archived


def _is_archived_test(name: str) -> bool:
    """Acceptance tests are slow to read, and those of an archive decide no column."""
    return name.endswith("UAT.md") and name.startswith("milestones/")


def _layout_at(base: str) -> Layout:
    return gsd_snapshot if base == gsd_snapshot.FLOW else gsd


@contextmanager
def past_boards(repository: Repository, *, lean: bool = False) -> Iterator[PastBoards]:
    """A reader of commits, whose git process ends with the block."""
    with Objects(repository.top) as objects:
        yield PastBoards(repository, objects, lean=lean)
