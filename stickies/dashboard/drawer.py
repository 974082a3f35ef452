"""What a page's address opens in the drawer: a card, a document, or one of a card's documents."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from flowboard.errors import StickiesError
from flowboard.identity.boards import pairs
from flowboard.model import Board, Phase
from renderers.html.document import document_html, source_html
from stickies.services.live.board_state import BoardState
from stickies.services.project.documents import cited_files, is_markdown, read_any_file


class Document(NamedTuple):
    """A file as HTML, the `files` of a folder, or the `trouble` that keeps either from being shown."""

    html: str = ""
    has_two_views: bool = False
    files: Sequence[str] = ()
    trouble: str = ""
    lacks_the_line: bool = False


class Opened(NamedTuple):
    """What the drawer shows."""

    phase: Phase | None = None
    document: Document | None = None


def opened_by(query: Mapping[str, str], loaded: BoardState, warnings: list[str]) -> Opened | None:
    """What a query opens, or None where it asks for nothing. A phase that does not exist adds to `warnings`."""
    typed, path = query.get("phase"), query.get("doc")
    try:
        phase = loaded.whole.phase(typed) if typed else None
    except StickiesError as error:
        warnings.append(str(error))
        phase = None
    if path:
        return Opened(phase, _document(loaded, path, query.get("line")))
    return Opened(phase) if phase else None


def _document(loaded: BoardState, path: str, line: str | None) -> Document:
    try:
        found = read_any_file(loaded.project, path, cited_files(loaded.whole))
    except (StickiesError, OSError) as error:
        return Document(trouble=str(error))
    if not isinstance(found, str):
        return Document(files=found)
    if line is None and is_markdown(path):
        return Document(document_html(found), has_two_views=True)
    numbers = map(str, range(1, found.removesuffix("\n").count("\n") + 2))
    lacks_the_line = line not in (None, "", "all", *numbers)
    return Document(source_html(found, line or ""), has_two_views=is_markdown(path), lacks_the_line=lacks_the_line)


def later_id(card: str | None, seen: Board | None, board: Board) -> str | None:
    """The other id that a card of the board that was `seen` has got since, where it is surely the same card."""
    if not (card and seen) or seen.revision == board.revision:
        return None
    found = (new.id for old, new, is_sure, _ in pairs(seen, board) if is_sure and old and new and old.id == card)
    return next((name for name in found if name != card), None)
