"""Reading a project's notes: those in the store, and those committed to its repository, as one list."""

from __future__ import annotations

from contextlib import contextmanager
from datetime import UTC, datetime

from flowboard.errors import StickiesError
from stickies import settings
from sticky_links import database, store
from sticky_links.portable import checkout, rules
from sticky_links.portable.committed import duplicate_key
from sticky_links.portable.errors import Refused
from sticky_links.portable.note import Note, most_important_first
from sticky_links.portable.paths import normal_path
from sticky_links.store import Counts, Selection

TYPE_CHECKING = False  # The statusline and the hooks load this module, and importing typing would slow them down.
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from sticky_links.scope import Scope
    from sticky_links.triggers.note import Triggered

_DIGEST_NOTES = 100


class NoteReader:
    """The half of a `Notebook` that never raises: what cannot be read is left out, and `problems` says why.

    A blocker outlasts its stored expiry if it has a due date, or for as long as it is on open work. `asked_a_board`
    is set once an answer depends on the latter, and so can change while the notes do not.
    """

    def __init__(self, scope: Scope | None, now: datetime | None = None) -> None:
        self.scope, self.now = scope, now or current_time()
        self.problems: list[str] = []
        self.unread: list[str] = []  # Those of the problems that keep notes out of sight.
        self.asked_a_board = False
        self._file = settings.store_file()
        self._lasts: dict[Note, bool] = {}

    def read(
        self,
        *,
        everywhere: bool = False,
        include_global: bool = True,
        min_importance: str = "P3",
        closed: bool = False,
        limit: int | None = None,
    ) -> list[Note]:
        """Open notes, P1 first and then the newest. `closed` adds dismissed and expired ones."""
        selection = self._selection(everywhere, include_global, closed).at_least(min_importance)
        committed = self._only_committed(self._selection(False, include_global, closed), closed)
        committed = [note for note in committed if note.importance <= min_importance]
        return most_important_first([*self._select(selection, limit), *committed])[:limit]

    def committed(self, *, closed: bool = False) -> list[Note]:
        """The repo-mode notes alone, which are as public as the repository."""
        if not self.scope or not self.scope.checkout:
            return []
        try:
            contents = checkout.load(self.scope.checkout)
        except Refused as error:
            self._leave_out(str(error))
            return []
        for _, message in contents.faulty:
            self._leave_out(message)
        place = {"project_path": normal_path(self.scope.checkout), "project_key": self.scope.key}
        return most_important_first(n.replace(**place) for n in contents.notes if closed or n.status == "active")

    def triggered(self, *, everywhere: bool = False, closed: bool = False) -> list[Triggered]:
        """The triggered notes, which `read` leaves out. This one read may write: it imports STICKY_NOTES_DIR."""
        if settings.STICKY_NOTES_DIR.text():
            from stickies.services.notes.legacy_triggers import import_new

            with self._reported():
                import_new(self._warn)
        with self._reported(), database.reading(self._file) as db:
            selection = self._selection(everywhere, closed=True)
            return store.select_triggered(db, selection if closed else selection.open_at(self.now))
        return []

    def counts(self, *, everywhere: bool = False) -> Counts:
        """How many notes `read` would give, at a fraction of the cost."""
        counts, selection = Counts(), self._selection(everywhere)
        with self._reported(), database.reading(self._file) as db:
            counts = store.count(db, selection, self.now)
        committed = self._only_committed(self._selection())
        p1, p2, p3 = map([note.importance for note in committed].count, rules.IMPORTANCES)
        return Counts(counts.p1 + p1, counts.p2 + p2, counts.p3 + p3, counts.overdue, counts.due_soon)

    def search(
        self, query: str, *, everywhere: bool = False, closed: bool = False, triggered: bool = False
    ) -> list[Note]:
        """The notes whose text, tags or category hold every word of the query, whatever the case or accents."""
        from sticky_links.portable.lookup import matching

        waiting = self.triggered(everywhere=everywhere, closed=closed) if triggered else []
        return matching([*self.read(everywhere=everywhere, closed=closed), *waiting], query)

    def digest(self, sections: Sequence[tuple[str, Sequence[str]]] = ()) -> str:
        """What an agent is shown at the start of a session. `sections` are (heading, lines) to add."""
        from sticky_links.portable.digest import digest

        overdue = self._select(self._selection().overdue_at(self.now), _DIGEST_NOTES)
        notes = {*overdue, *self.read(min_importance="P2", limit=_DIGEST_NOTES)}
        counts = self.counts()
        return digest(notes, self.now, sections=sections, totals={"P1": counts.p1, "P2": counts.p2, "P3": counts.p3})

    def owns(self, note: Note) -> bool:
        """Whether the note is this project's, rather than global or another project's."""
        scope = self.scope
        return bool(scope and (note.project_key in scope.keys or note.project_path in scope.paths))

    def _selection(self, everywhere: bool = False, include_global: bool = True, closed: bool = False) -> Selection:
        selection = Selection() if everywhere else Selection().within(self.scope, with_global=True)
        selection = selection if include_global else selection.not_global()
        if closed:
            return selection
        lapsed = self._select(selection.lapsed_blockers(self.now))
        return selection.open_at(self.now, [note.id for note in lapsed if note.state(self.now) == "active"])

    def _select(self, selection: Selection, limit: int | None = None) -> list[Note]:
        stored: list[Note] = []
        with self._reported(), database.reading(self._file) as db:
            stored = store.select(db, selection, limit)
        return self._as_they_last(stored)

    def _as_they_last(self, stored: list[Note]) -> list[Note]:
        """Notes of the store, each with the expiry that holds for it today."""
        lapsed = [note for note in stored if note.is_lapsed_blocker(self.now) and note not in self._lasts]
        self._lasts |= {note: note.due_at is not None for note in lapsed}
        self._lasts |= dict.fromkeys(self._on_open_work([note for note in lapsed if not note.due_at]), True)
        return [_as_it_expires(note, lasts=self._lasts.get(note, False)) for note in stored]

    def _on_open_work(self, notes: list[Note]) -> list[Note]:
        if not notes:
            return []
        from sticky_links.mentions import may_name_a_card

        by_folder: dict[str, list[Note]] = {}
        for note in filter(may_name_a_card, notes):
            if folder := self._folder_of(note):
                by_folder.setdefault(folder, []).append(note)
        if not by_folder:
            return []
        from stickies.services.notes.lasting import on_open_work

        self.asked_a_board = True
        return [note for folder, own in by_folder.items() for note in on_open_work(folder, own)]

    def _folder_of(self, note: Note) -> str | None:
        return self.scope.folder if self.scope and self.owns(note) else note.project_path

    def _only_committed(self, among: Selection, closed: bool = False) -> list[Note]:
        """The committed notes that are not among these notes of the store as well."""
        notes = self.committed(closed=closed)
        stored = {duplicate_key(note) for note in self._stored_like(notes, among)}
        return [note for note in notes if duplicate_key(note) not in stored]

    def _stored_like(self, notes: Sequence[Note], among: Selection) -> list[Note]:
        """The store's notes that have the category and text of one of these."""
        if not notes:
            return []
        said = {duplicate_key(note) for note in notes}
        selection = among.worded_like(note.content for note in notes)
        return [note for note in self._select(selection) if duplicate_key(note) in said]

    def _leave_out(self, why: str) -> None:
        self._warn(why)
        if why not in self.unread:
            self.unread.append(why)

    def _warn(self, message: str) -> None:
        if message not in self.problems:
            self.problems.append(message)

    @contextmanager
    def _reported(self) -> Iterator[None]:
        try:
            yield
        except StickiesError as error:
            self._leave_out(str(error))


def _as_it_expires(note: Note, *, lasts: bool) -> Note:
    """The note with an expiry that outlasts its due date and its card, of which other programs take no account."""
    if lasts:
        return note.replace(status="active", expires_at=None)
    if note.category == "blocker" and note.due_at:
        return note.replace(expires_at=None)
    return note.replace(expires_at=rules.outlasting(note.expires_at, note.due_at)) if note.due_at else note


def current_time() -> datetime:
    """Now, in UTC."""
    return datetime.now(UTC)
