"""A project's blocker notes, which are all the notes that can change what is next. The hooks load this."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from flowboard.model import Activity, Board
    from renderers.view import View
    from stickies.services.notes.reader import NoteReader
    from sticky_links.portable.note import Note


def blockers_of(book: NoteReader) -> list[Note]:
    """The open ones, without the global notes."""
    return [note for note in book.read(include_global=False) if note.category == "blocker"]


def blockers_key(blockers: Sequence[Note]) -> list[object]:
    """Plain data on which to cache what is made of them."""
    return [(note.id, note.content, note.tags, note.pins, note.updated_at) for note in blockers]


def view_with_blockers(root: str, board: Board, blockers: Sequence[Note], activity: Activity) -> View:
    """The view for a surface that only says what is next."""
    from stickies.services.views import view_with

    if not blockers:
        return view_with(board, [], activity=activity)
    from stickies.services.notes.renumbering import followed

    return view_with(board, followed(root, list(blockers)), activity=activity)
