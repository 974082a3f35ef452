"""Notes and the phases and tasks of their project's board: the tags that link them, and the links that they have."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from flowboard.errors import NoRoadmap, StickiesError
from flowboard.ids import task_key
from flowboard.model import Board
from stickies.services.notes.reader import NoteReader
from stickies.services.notes.renumbering import followed, followed_with_warnings, lost_names
from stickies.services.project.lifetime import board_holding, whole_board
from stickies.services.project.optional_board import NO_LINKS, board_is_optional
from stickies.services.project.project import Project, find_project, load_board
from sticky_links.links import Links, Names, link_notes, phase_tag
from sticky_links.mentions import ids_named, is_bare_number, is_of_a_task, mentions
from sticky_links.pins import gone, pin_on, pins_in
from sticky_links.portable.note import Note


def phase_tags(
    book: NoteReader, typed: Sequence[str], note: Note | None = None, *, tasks: Sequence[str] = ()
) -> list[str]:
    """The tags for `--phase`, which may name a task too, and for `tasks`. Each is checked, and followed by its pin.

    Where `note` means another by the same id, that one is tagged under the id that it has now.
    """
    if not (typed or tasks):
        return []
    if book.scope is None:
        flag = "--phase" if typed else "--task"
        raise StickiesError("A global note belongs to no board.", f"Leave out {flag}, or name a project.")
    project, tags = find_project(book.scope.folder), []
    waiting = [*((name, False) for name in typed), *((name, True) for name in tasks)]
    while waiting:
        own = _tags_of(project, *waiting.pop(0))
        if own[0] not in tags:
            tags += own
            waiting += _meant_so_far(book.scope.folder, note, own[0]) if note else []
    return tags


def tags_with_phases(book: NoteReader, note: Note, typed: Sequence[str], tasks: Sequence[str] = ()) -> list[str]:
    """A note's tags with those for `--phase` and `--task`, which take the place of any link that it has lost."""
    added = phase_tags(book, typed, note, tasks=tasks)
    lost = lost_names(book.scope.folder, note) if added and book.scope else []
    kept = [tag for tag in note.tags if mentions(note.replace(content="", tags=[tag])).keys().isdisjoint(lost)]
    return [*kept, *filter(None, (gone(name).tag for name in lost)), *added]


def _tags_of(project: Project, typed: str, is_a_task: bool) -> list[str]:
    board = whole_board(project) if is_a_task else board_holding(project, typed)
    tasks = Names(board).tasks
    if is_a_task and _is_a_card(board, typed) and not tasks.has(typed):  # A card may be its own task.
        is_a_task = board.traits.expects_plans
    if is_a_task or _names_a_task(board, typed):
        return tasks.tags(tasks.typed(typed))
    phase = board.phase(typed)
    return [phase_tag(phase), *filter(None, [pin_on(board, phase).tag])]


def _names_a_task(board: Board, typed: str) -> bool:
    """Whether what was typed for a card is no card's name, but has a card's before a slash, or is some task's."""
    card = typed.rpartition("/")[0]
    if _is_a_card(board, typed):
        return False
    return _is_a_card(board, card) if card else not is_bare_number(typed) and Names(board).tasks.has(typed)


def _is_a_card(board: Board, typed: str) -> bool:
    with suppress(StickiesError):
        return bool(board.card(typed))
    return False


def _meant_so_far(folder: str, note: Note, tag: str) -> list[tuple[str, bool]]:
    """The ids that a note's card or task has now, if it has the name in this tag already, and whether it is a task."""
    tagged = note.replace(content="", tags=[tag])
    if mentions(tagged).keys().isdisjoint(mentions(note)):
        return []
    board, (tagged,) = whole_board(find_project(folder)), followed(folder, [tagged])
    links = link_notes(board, [tagged])
    if tag.startswith("phase-"):
        return [(phase.id, False) for phase in links.phases(note.id)]
    return [(task_key(card.id, task.id), True) for card in links.phases(note.id) for task in links.tasks(note.id)]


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
    meant = ((name, card) for _, name, cards in note.meanings for card in cards)
    followed_to = {card.rpartition("/")[0] if is_of_a_task(name) else card for name, card in meant}
    return max(len(ids_named(note)), len(followed_to))
