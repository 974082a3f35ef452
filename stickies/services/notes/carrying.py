"""What an edit of the plan, or its undoing, does for the notes and for later comparisons. Neither can fail for it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING

from flowboard.edit.outcomes import cards_of
from flowboard.errors import NoPlan, NoRoadmap, StickiesError
from stickies.services.history import renames
from stickies.services.project.project import Project

if TYPE_CHECKING:
    from flowboard.edit.transaction import Applied
    from flowboard.model import Board
    from stickies.services.history.renames import CardChange
    from sticky_links.portable.note import Note


class Carrier:
    """Make one before the plan is written. What went wrong collects in `warnings`."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._saved = project.saved_at()
        self._before: Board | None = None
        self.warnings: list[str] = []

    def after_edit(self, operation: int, applied: Applied) -> None:
        """Record what became of ids and titles, and keep the notes on their cards."""
        record = renames.record_of(applied.before, applied.board, applied.renamed)
        with self._as_warning():
            if record.cards or record.tasks:
                renames.keep(self._project, operation, record)
        finishes_a_card = len(applied.board.column("done")) != len(applied.before.column("done"))
        changes_tasks = record.tasks or _task_count(applied.board) != _task_count(applied.before)
        with self._as_warning():
            if (record.cards or finishes_a_card or changes_tasks) and (notes := self._notes()):
                files = self._project.files()
                read_life = self._project.layout.life_reader(self._project.memo(files))
                before = read_life(files, files.stamps, lambda _: applied.before).whole
                after = read_life(files, files.stamps, lambda _: applied.board).whole
                self._carry(notes, operation, before, after, applied.renamed)

    def before_undo(self) -> None:
        """Look at the board, if there are notes that may need it."""
        with self._as_warning():
            self._before = self._whole_board() if self._notes() else None

    def after_undo(self, operation: int) -> None:
        """Bring the notes back to the ids and titles that their cards had."""
        if not self._before or not (record := renames.kept(self._project, operation)):
            return
        with self._as_warning():
            after = self._whole_board()
            ids = _ids_after(self._before, after, [card.reversed() for card in record.cards])
            self._carry(self._notes(), operation, self._before, after, ids, is_undo=True)

    def _notes(self) -> list[Note]:
        """The project's open notes that may name a card."""
        from stickies.services.notes.reader import NoteReader
        from sticky_links.mentions import may_name_a_card
        from sticky_links.scope import find_scope

        book = NoteReader(find_scope(self._project.root))
        notes = [*book.read(include_global=False), *filter(book.owns, book.triggered())]
        return list(filter(may_name_a_card, notes))

    def _whole_board(self) -> Board:
        from stickies.services.project.lifetime import whole_board

        try:
            return whole_board(self._project)
        except NoPlan:  # Only an editor has a board with no cards.
            return self._project.target().editor(self._project.files()).board

    def _carry(
        self,
        notes: list[Note],
        operation: int,
        before: Board,
        after: Board,
        ids: Mapping[str, str | None],
        *,
        is_undo: bool = False,
    ) -> None:
        from stickies.services.notes.anchoring import Edit, carry

        carry(self._project, notes, Edit(operation, before, after, ids, self._saved, is_undo), self.warnings.append)

    @contextmanager
    def _as_warning(self) -> Iterator[None]:
        try:
            yield
        except NoRoadmap:  # The edit that started the plan was undone.
            return
        except (StickiesError, OSError) as error:
            self.warnings.append(f"Notes may not follow this change. {error}")


def _task_count(board: Board) -> int:
    return sum(len(card.plans) for card in board.phases)


def _ids_after(before: Board, after: Board, recorded: list[CardChange]) -> dict[str, str | None]:
    """Where each card has gone in an undo. What the record does not fit, since it was edited by hand, is matched."""
    from flowboard.identity.matching import matches
    from flowboard.identity.sketches import sketch_of

    olds, news = ({(card.id, card.title): at for at, card in enumerate(cards_of(it))} for it in (before, after))
    known, removed = {}, []
    for change in recorded:
        old = olds.pop((change.old_id or "", change.old_title or ""), None)
        new = news.pop((change.new_id or "", change.new_title or ""), None)
        if old is not None and new is not None:
            known[new] = old
        elif old is not None and change.new_id is None:
            removed.append(old)
    known |= {at: olds[card] for card, at in news.items() if card in olds}
    then, now = sketch_of(before), sketch_of(after)
    later = {old: new for new, old in matches(then, now, known=known).sure.items() if old not in removed}
    return {item.id: now.items[later[at]].id if at in later else None for at, item in enumerate(then.items)}
