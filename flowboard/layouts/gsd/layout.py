"""The GSD layout: a `.planning/` folder. Its reader loads on first use, since most runs are answered from a cache."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from flowboard.files.listing import Files
    from flowboard.layouts.gsd.board.reader import Parser
    from flowboard.model import Board, OpenItem, Phase, Save

NAME = "gsd"
PLANNING = ".planning"
MAIN_FILES = ("roadmap.md",)


def find(folder: str) -> str | None:
    """`.planning`, if the folder has it."""
    return PLANNING if os.path.isdir(os.path.join(folder, PLANNING)) else None


def inputs() -> tuple[str, ...]:
    """The patterns of all its sources, and of its archives."""
    from flowboard.layouts.gsd.archive import reader
    from flowboard.layouts.gsd.sources import gathering as sources

    return tuple(dict.fromkeys((*sources.PATTERNS, *reader.PATTERNS)))


def read(files: Files, parser: Parser | None = None) -> Board:
    """The board of a planning folder or of a workstream in it."""
    from flowboard.layouts.gsd.board import reader

    return reader.read(files, parser or reader.parse).board


def command(board: Board, subject: Phase | OpenItem | None, prefix: str | None = None) -> str | None:
    """The GSD command that comes next."""
    from flowboard.layouts.gsd.commands import USUAL_PREFIX, item_command, next_command
    from flowboard.model import OpenItem

    if isinstance(subject, OpenItem):
        return item_command(board, subject, prefix or USUAL_PREFIX)
    return next_command(board, subject, prefix or USUAL_PREFIX)


def is_unchecked(board: Board, phase: Phase) -> bool:
    """Whether it has been run and not verified, or not put to the acceptance test that the phases before it were."""
    from flowboard.layouts.gsd.commands import is_still_stated, lacks_usual_test

    kinds = {document.kind for document in phase.documents}
    is_unverified = (board.verifies or is_still_stated(board, phase)) and kinds.isdisjoint(("VERIFICATION", "UAT"))
    return not phase.shipped and "SUMMARY" in kinds and (is_unverified or lacks_usual_test(board, phase))


def ahead(board: Board, saves: Sequence[Save]) -> tuple[str, str] | None:
    """A number above all of the roadmap's, in STATE.md or on the phase folder that was saved last."""
    from flowboard.ids import canonical, is_backlog, order, plain_id

    latest = next((name for _, names in saves for name in names if name.startswith("phases/")), "phases/")
    folder = latest.split("/")[1]
    claims = [(canonical(folder.partition("-")[0]), f"{board.roadmap.rpartition('/')[0]}/phases/{folder}")]
    claims += [(board.position.phase or "", board.position.file)] if board.position else []
    known = [plain_id(name) for name in (*(p.id for p in board.phases), *(p.id for p in board.parked))]
    highest = max((order(name) for name in known if not is_backlog(name)), default=None)
    numbered = [claim for claim in claims if claim[0].replace(".", "").isdecimal() and not is_backlog(claim[0])]
    is_open = any(not phase.shipped for phase in board.phases)
    return next((claim for claim in numbered if is_open and highest and order(claim[0]) > highest), None)
