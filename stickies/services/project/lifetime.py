"""A project's whole life: its board with the archives, in the working tree or at a commit."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from flowboard.errors import NoRoadmap, StickiesError
from stickies.services.project.project import Project, board_of_files, load_board

if TYPE_CHECKING:
    from flowboard.files.disk import DiskFiles
    from flowboard.model import Board


class Wanted(NamedTuple):
    """Which board is asked for: that of the commit `at`, with `everything` in it, or of one `milestone`."""

    at: str | None = None
    everything: bool = False
    milestone: str | None = None


def load_life(project: Project, files: DiskFiles | None = None, *, keep: bool = True) -> tuple[Board, Board]:
    """The ordinary board with its lifetime totals, and the lifetime board. Archives alone are enough for both.

    The archives are read again only when they, or the phases that the roadmap names, have changed. A caller that
    caches what it makes of the board need not `keep` the board too.
    """
    listing = files or project.files()
    memo = project.memo(listing)
    read_life = project.layout.life_reader(memo)
    life = read_life(listing, listing.stamps, lambda _: board_of_files(project, listing, memo, keep=keep))
    return project.titled_life(life)


def board_with_totals(project: Project, files: DiskFiles | None = None, *, keep: bool = True) -> Board:
    """The ordinary board with its lifetime totals. A roadmap that names no phase is an error, as it may be misread."""
    board = load_life(project, files, keep=keep)[0]
    return load_board(project, files) if board.has_roadmap and not board.revision else board


def board_even_between_milestones(project: Project, files: DiskFiles | None = None) -> Board:
    """The project's board or, where its roadmap has been archived and no new one written, one with no phases."""
    listing = files or project.files()
    try:
        return load_board(project, listing)
    except NoRoadmap:
        if not (empty := project.layout.read_between_plans(project.root, listing, project.title())):
            raise
    try:
        return board_with_totals(project, listing)
    except NoRoadmap:  # No archive names a milestone.
        return empty


def wanted_board(project: Project, wanted: Wanted) -> Board:
    """The board that `--at`, `--all` and `--milestone` ask for."""
    if not wanted.everything and wanted.milestone is None:
        return board_with_totals(project) if wanted.at is None else _life(project, wanted.at)[0]
    from flowboard.selection import selected

    return selected(whole_board(project, wanted.at), wanted.milestone)


def whole_board(project: Project, ref: str | None = None) -> Board:
    """The lifetime board, now or at a ref."""
    return _life(project, ref)[1]


def board_holding(project: Project, typed: str, ref: str | None = None) -> Board:
    """A board that has all there is of a phase. The archives are read unless it is an open phase of the roadmap."""
    if ref is None:
        try:
            board = load_board(project)
        except NoRoadmap:
            return whole_board(project)
        with suppress(StickiesError):
            if not board.phase(typed).shipped:
                return board
    return whole_board(project, ref)


def _life(project: Project, ref: str | None) -> tuple[Board, Board]:
    if ref is None:
        return load_life(project)
    from stickies.services.project.commits import life_at

    return life_at(project, ref)
