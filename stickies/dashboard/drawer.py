"""What a page's address opens in the drawer: a card, a document, or one of a card's documents."""

from collections.abc import Mapping
from typing import NamedTuple

from flowboard.errors import StickiesError
from flowboard.model import Phase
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


def _text(project: Project, path: str) -> str:
    if (text := read_documents(project, [path]).get(path)) is not None:
        return text
    if project.is_snapshot:
        raise StickiesError(
            "The snapshot does not hold this document.",
            "Where `.planning/` is, run `stickies board --snapshot --documents`.",
        )
    raise StickiesError(f"{path} is not among the planning documents.", "Open it in your editor.")
