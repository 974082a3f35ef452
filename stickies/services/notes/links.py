"""Notes and the phases of their project's board: the tags that link them, and the links that they have."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from flowboard.errors import NoRoadmap, StickiesError
from flowboard.ids import typed_phase_id
from stickies.services.notes.reader import NoteReader
from stickies.services.notes.renumbering import followed, followed_with_warnings, lost_names
from stickies.services.project.lifetime import board_holding, whole_board
from stickies.services.project.optional_board import NO_LINKS, board_is_optional
from stickies.services.project.project import find_project, load_board
from sticky_links.links import Links, link_notes, phase_tag
from sticky_links.mentions import ids_named, mentions
from sticky_links.pins import gone, pin_on, pins_in
from sticky_links.portable.note import Note


def phase_tags(book: NoteReader, typed: Sequence[str], note: Note | None = None) -> list[str]:
    """The tags for `--phase`, each checked against the board: the phase's own, and the pin that follows it.

    Where `note` means another phase by the same number, that one is tagged under the number that it has now.
    """
    if not typed:
        return []
    if book.scope is None:
        raise StickiesError("A global note belongs to no board.", "Leave out --phase, or name a project.")
    project, waiting, tags = find_project(book.scope.folder), list(typed), []
    while waiting:
        board = board_holding(project, waiting[0])
        phase = board.phase(waiting.pop(0))
        if phase_tag(phase) not in tags:
            tags += [phase_tag(phase), *filter(None, [pin_on(board, phase).tag])]
            if note and typed_phase_id(phase.id) in mentions(note):
                by_number = followed(book.scope.folder, [note.replace(content="", tags=[phase_tag(phase)])])
                waiting += [other.id for other in link_notes(whole_board(project), by_number).phases(note.id)]
    return tags


def tags_with_phases(book: NoteReader, note: Note, typed: Sequence[str]) -> list[str]:
    """A note's tags with those for `--phase`, which take the place of any link that it has lost."""
    added = phase_tags(book, typed, note)
    lost = lost_names(book.scope.folder, note) if added and book.scope else []
    kept = [tag for tag in note.tags if typed_phase_id(tag.lstrip("#")) not in lost]
    return [*kept, *filter(None, (gone(name).tag for name in lost)), *added]


def anchor_new_names(book: NoteReader, folder: str, note: Note, old: Note | None, pinned: tuple[str, ...]) -> None:
    """Record the cards that a note has come to name, or was just `pinned` to. Where that fails, its pins serve."""
    had = mentions(old) if old else {}
    if names := [name for name in mentions(note) if name not in had or name in pins_in(pinned)]:
        with suppress(StickiesError, OSError):
            project = find_project(folder)
            from stickies.services.notes.anchoring import anchor_names

            anchor_names(book, project, note, names)


def pins_after_edit(folder: str | None, old: Note, new: Note) -> list[str]:
    """The pins that an edited note still needs, and one for each number that is new to it.

    A number without a pin is read as of the day on which the note was added, which would be wrong for those.
    """
    names = mentions(new)
    pins = {name: pin.tag for name, pin in pins_in(new.pins).items() if name in names}
    for name in ids_named(new):
        if folder and name not in pins and name not in mentions(old):
            with suppress(StickiesError, OSError):
                board = board_holding(find_project(folder), name)
                pins[name] = pin_on(board, board.phase(name))._replace(id=name).tag
    return list(filter(None, pins.values()))


def is_on_a_phase(folder: str, note: Note, pinned: tuple[str, ...] = ()) -> bool | None:
    """Whether a tag links the note to a phase, or it was just `pinned` to one. None where there is no board to ask."""
    if any(not pin.is_gone for pin in pins_in(pinned).values()):
        return True
    with suppress(StickiesError, OSError):
        tagged = followed(folder, [note.replace(content="")])
        is_followed = any(cards for *_, cards in tagged[0].meanings)  # Its card may be parked.
        return is_followed or bool(link_notes(whole_board(find_project(folder)), tagged).by_note)
    return None


def links_of(book: NoteReader, notes: Sequence[Note]) -> Links:
    """The phases that these notes link to. Only the project's own notes have any.

    The archives are read only if a note names a phase that the roadmap does not.
    """
    own = [note for note in notes if book.owns(note)]
    if own and book.scope:
        with board_is_optional(book.problems.append, NO_LINKS):
            project = find_project(book.scope.folder)
            own = followed_with_warnings(book, own, project, in_full=True)
            with suppress(NoRoadmap):
                links = link_notes(load_board(project), own)
                if all(len(links.phases(note.id)) >= _links_expected(note) for note in own):
                    return links
            return link_notes(whole_board(project), own)
    return Links()


def _links_expected(note: Note) -> int:
    followed_to = {card for *_, cards in note.meanings for card in cards}
    return max(len(ids_named(note)), len(followed_to))
