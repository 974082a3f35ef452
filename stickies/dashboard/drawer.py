"""What a page's address opens in the drawer: a card, a document, or one of a card's documents."""

from collections.abc import Mapping
from typing import NamedTuple

from flowboard.errors import StickiesError
from flowboard.identity.boards import pairs
from flowboard.model import Board, Phase
from renderers.html.document import document_html, source_html
from renderers.html.environment import with_code
from stickies.services.live.board_state import BoardState
from stickies.services.project.documents import read_documents
from stickies.services.project.project import Project


class Opened(NamedTuple):
    """What the drawer shows. `document` is HTML: the document itself, or why it cannot be shown."""

    phase: Phase | None = None
    document: str | None = None


def opened_by(query: Mapping[str, str], loaded: BoardState, warnings: list[str]) -> Opened | None:
    """What a query opens, or None where it asks for nothing. A phase that does not exist adds to `warnings`."""
    typed, path = query.get("phase"), query.get("doc")
    try:
        phase = loaded.whole.phase(typed) if typed else None
    except StickiesError as error:
        warnings.append(str(error))
        return None
    if not path:
        return Opened(phase) if phase else None
    try:
        text = _text(loaded.project, path)
    except (StickiesError, OSError) as error:
        return Opened(phase, with_code(str(error)))
    return Opened(phase, source_html(text, query["line"]) if "line" in query else document_html(text))


def later_id(card: str | None, seen: Board | None, board: Board) -> str | None:
    """The other id that a card of the board that was `seen` has got since, where it is surely the same card."""
    if not (card and seen) or seen.revision == board.revision:
        return None
    found = (new.id for old, new, is_sure, _ in pairs(seen, board) if is_sure and old and new and old.id == card)
    return next((name for name in found if name != card), None)


def _text(project: Project, path: str) -> str:
    if (text := read_documents(project, [path]).get(path)) is not None:
        return text
    if project.is_snapshot:
        raise StickiesError(
            "The snapshot does not hold this document.",
            "Where `.planning/` is, run `stickies board --snapshot --documents`.",
        )
    raise StickiesError(f"{path} is not among the planning documents.", "Open it in your editor.")
