"""A notebook that also reaches the notes committed to the other known projects, which the store does not hold."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from stickies.services.notes.notebook import Notebook
from sticky_links.portable.note import Note, most_important_first


class WideNotebook(Notebook):
    """What the CLI, the dashboard and the MCP server mean by "all projects". Other checkouts are asked only at need."""

    def read(
        self,
        *,
        everywhere: bool = False,
        include_global: bool = True,
        min_importance: str = "P3",
        closed: bool = False,
        limit: int | None = None,
    ) -> list[Note]:
        """Open notes, P1 first and then the newest. `everywhere` takes in the other checkouts."""
        notes = super().read(
            everywhere=everywhere,
            include_global=include_global,
            min_importance=min_importance,
            closed=closed,
            limit=limit,
        )
        if not everywhere:
            return notes
        for holder in dict.fromkeys(self._holders.values()):
            theirs = holder.read(include_global=False, min_importance=min_importance, closed=closed)
            notes += [note for note in theirs if self._holders.get(note) is holder]
        return most_important_first(notes)[:limit]

    def _candidates(self, prefix: str) -> list[Note]:
        return super()._candidates(prefix) or list(self._holders)

    def _close(self, notes: Sequence[Note], reason: str | None) -> list[Note]:
        """Each note is closed as its own project would close it."""
        here = set(self.committed())
        wanted: dict[Notebook, list[Note]] = {}
        for note in notes:
            is_foreign = note.committed and note not in here
            wanted.setdefault(self._holders.get(note, self) if is_foreign else self, []).append(note)
        closed = super()._close(wanted.pop(self, []), reason)
        for holder, theirs in wanted.items():
            closed += holder.dismiss_all([note.id for note in theirs], reason)
            self.problems += [problem for problem in holder.problems if problem not in self.problems]
        return closed

    @cached_property
    def _holders(self) -> dict[Note, Notebook]:
        """The notes, open or not, that are committed elsewhere. One that several checkouts share is the first one's."""
        from stickies.services.projects.known import known_roots

        seen = {note.id for note in self.committed(closed=True)}
        holders: dict[Note, Notebook] = {}
        for root in known_roots():
            holder = Notebook(root, now=self.now, auto_sync=self._auto_sync)
            theirs = [note for note in holder.committed(closed=True) if note.id not in seen]
            holders |= dict.fromkeys(theirs, holder)
            seen.update(note.id for note in theirs)
            for why in holder.unread:
                self._leave_out(why)
        return holders
