"""Which card or task a note's name means today: its anchor tells, or else its pin and git's board of that time."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, NamedTuple

from flowboard.errors import StickiesError
from flowboard.identity.sketches import Item, Sketch, sketch_of, sketch_of_tasks
from flowboard.identity.tasks import card_of
from flowboard.identity.tracing import Trace, Tracer
from flowboard.ids import task_key
from stickies import settings
from stickies.services.history.renames import renames_in
from stickies.services.project.project import Project
from stickies.services.stamps import file_stamp
from sticky_links import anchors, database
from sticky_links.anchors import REPLACED, Anchor
from sticky_links.links import Names
from sticky_links.mentions import ids_named, is_of_a_task, task_mentions
from sticky_links.pinned import namesakes
from sticky_links.pins import A_TWIN, Pin, pins_in, sign
from sticky_links.portable.note import Note
from sticky_links.portable.times import moment_of

if TYPE_CHECKING:
    from flowboard.git.repository import Commit
    from flowboard.model import Board
    from stickies.services.history.past import KeptBoards

# A pin may be of a roadmap that was committed a little before or after its note was added.
_NEARBY_COMMITS = 8


class Outcome(NamedTuple):
    """The ids of the cards, parked or not, that a name means. With none, `lost` names one to tell the user of.

    A task's name has its key in place of an id. Where the task is `lost`, that is the key of its card alone.
    """

    cards: tuple[str, ...] = ()
    lost: str = ""


class Follower:
    """Follows the names in notes to a lifetime `board`, whose roadmap was `saved` at that time in seconds."""

    def __init__(self, project: Project, board: Board, saved: float, known: Sequence[Anchor], stack: ExitStack) -> None:
        self._project, self._board, self._saved, self._known, self._stack = project, board, saved, known, stack
        self._tracer = Tracer(self._sketch_at, renames_in(project))
        self._anchors: dict[tuple[str, str], list[Anchor]] = {}
        for anchor in sorted(known, key=lambda anchor: anchor.root != project.root):
            self._anchors.setdefault((anchor.note_id, anchor.name), []).append(anchor)
        self._stored = functools.cache(_stored_sketch)
        self._sketches: dict[Commit, Sketch | None] = {}
        self._names_then: dict[Commit, Names] = {}

    @staticmethod
    def sketch_of(board: Board) -> Sketch:
        """What it follows on a board."""
        return sketch_of(board)

    @functools.cached_property
    def sketch(self) -> Sketch:
        return self.sketch_of(self._board)

    def of(self, name: str) -> Follower:
        """The follower for a name: this one, or that of the same board's tasks."""
        return self._of_tasks if is_of_a_task(name) else self

    def outcome(self, name: str, mention: Note) -> Outcome | None:
        """What a name means. `mention` is its note, cut down to that name. None where it never was a card's."""
        pin = pins_in(mention.pins).get(name)
        if pin and pin.is_gone:
            return Outcome()
        if anchored := self._by_anchors(self.anchors_of(name, mention)):
            return anchored
        today = self._meant(self._names, name, mention)
        if self._is_in_doubt(name, mention, pin, today) and (traced := self._by_git(name, mention, pin)):
            return traced
        return Outcome(today) if today else self._of_unknown(name, mention, pin)

    def anchors_of(self, name: str, mention: Note) -> list[Anchor]:
        """The anchors that hold for a name, that of this checkout first."""
        pin = pins_in(mention.pins).get(name)
        tag = (pin and pin.tag) or ""
        return [anchor for anchor in self._anchors.get((mention.id, name), ()) if anchor.pin == tag]

    def start_of(self, anchor: Anchor) -> Trace | None:
        """An anchor's card as it was, unless its sketch cannot be read."""
        sketch = self._stored(anchor.sketch)
        card = _item(sketch, anchor.card) if sketch else None
        return Trace(card, sketch) if sketch and card else None

    def _meant(self, names: Names, name: str, mention: Note) -> tuple[str, ...]:
        return tuple(card.id for card in names.cards(name, mention))

    def _may_show(self, then: Board, pin: Pin) -> bool:
        return bool(namesakes(then, pin))

    def _of_unknown(self, name: str, mention: Note, pin: Pin | None) -> Outcome | None:
        """What to say of a name that nothing on the board has."""
        is_a_link = bool(pin) or any(_is_a_card_tag(tag) for tag in mention.tags)
        if not is_a_link or self._names.with_tasks(mention)[0]:
            return None
        has_shipped = pin and pin.milestone in self.sketch.shipped
        return Outcome(lost="" if self._may_be_elsewhere or has_shipped else (pin.id if pin else name.lower()))

    @property
    def _may_be_elsewhere(self) -> bool:
        return bool(self._project.location.workstream or self._project.others(with_fallbacks=False))

    def _by_anchors(self, known: list[Anchor]) -> Outcome | None:
        outcome = None
        for anchor in known:
            if self._project.has_another_plan(anchor.root, anchor.roadmap):
                is_any_plans = not (anchor.pin or is_of_a_task(anchor.name) or self._project.is_apart_from(anchor.root))
                return outcome or (None if is_any_plans else Outcome())  # So is a bare number, within one project.
            if not (start := self.start_of(anchor)):
                continue
            if anchor.fate:
                return outcome or self._of_removed(start, anchor)
            found = self._told(self._tracer.follow(start, self.sketch, functools.partial(self._since, anchor)))
            if found.cards and not found.lost:
                return found
            outcome = outcome or found
        return outcome

    def _of_removed(self, start: Trace, anchor: Anchor) -> Outcome:
        """A card that we removed may come back as it was, as it does when git switches to another branch."""
        before, now = (sum(it.name == start.card.name for it in each.items) for each in (start.sketch, self.sketch))
        last = self._tracer.follow(start, self.sketch, list)
        is_back = anchor.fate != REPLACED and now >= before and last.card.name == start.card.name
        return self._told(last if is_back else start)

    def _told(self, last: Trace) -> Outcome:
        card = last.card
        if last.sketch is self.sketch:
            return Outcome((card.id,))
        has_shipped = card.shipped or card.milestone in self.sketch.shipped
        went_with_a_release = not card.milestone and self.sketch.has_shipped_since(last.sketch)
        is_finished = card.column == "done" or 0 < card.plans_total == card.plans_done
        if is_finished or has_shipped or went_with_a_release:
            return Outcome()
        return Outcome(lost=f"{card.number} {card.title}".strip())

    def _is_in_doubt(self, name: str, mention: Note, pin: Pin | None, today: tuple[str, ...]) -> bool:
        """Whether it is worth asking git."""
        is_older = moment_of(mention.created_at).timestamp() < self._saved
        if not pin:
            may_be_a_card = any("-" in tag for tag in mention.tags) and not self.sketch.is_numbered
            return is_older and bool(today or may_be_a_card or name in ids_named(mention))
        same_title = namesakes(self._board, pin)
        if len(same_title) != 1:
            return True
        if pin.has_a_sign:
            return pin.milestone == A_TWIN or sign(same_title[0]) != pin.after
        return is_older and not self.sketch.is_numbered

    def _by_git(self, name: str, mention: Note, pin: Pin | None) -> Outcome | None:
        """From the commit that shows the card as the note knew it."""
        if not (past := self._past):
            return None
        for at in self._likeliest(past.commits, mention, pin):
            commit = past.commits[at]
            then, sketch = past.board(commit), self._sketch_at(commit)
            if not then or not sketch or (pin and not self._may_show(then, pin)):
                continue
            if commit not in self._names_then:
                self._names_then[commit] = Names(then)
            cards = self._meant(self._names_then[commit], name, mention)
            if len(cards) == 1 and (card := _item(sketch, cards[0])):
                return self._told(self._tracer.follow(Trace(card, sketch), self.sketch, past.commits[at + 1 :].copy))
        return None

    def _likeliest(self, commits: list[Commit], mention: Note, pin: Pin | None) -> list[int]:
        """The commits around a note's making. The latest follow, since a pin is made anew when we rename its card."""
        made = moment_of(mention.created_at)
        added = sum(commit.when <= made for commit in commits) - 1
        if not pin:
            nearby = [added] if self.sketch.is_numbered else [added, added + 1]
        else:
            around = range(added - _NEARBY_COMMITS, added + _NEARBY_COMMITS + 1)
            latest = range(len(commits) - _NEARBY_COMMITS, len(commits))
            nearby = [*sorted(around, key=lambda at: abs(at - added)), *latest]
        return [at for at in dict.fromkeys(nearby) if 0 <= at < len(commits)]

    def _since(self, anchor: Anchor) -> list[Commit]:
        return self._past.since(anchor.head, moment_of(anchor.at)) if self._past else []

    def _sketch_at(self, commit: Commit) -> Sketch | None:
        if commit not in self._sketches:
            board = self._past.board(commit) if self._past else None
            self._sketches[commit] = self.sketch_of(board) if board else None
        return self._sketches[commit]

    @functools.cached_property
    def _of_tasks(self) -> Follower:
        return _TaskFollower(self)

    @functools.cached_property
    def _names(self) -> Names:
        return Names(self._board)

    @functools.cached_property
    def _past(self) -> KeptBoards | None:
        from flowboard.git.checkout import checkout_of

        if not checkout_of(f"{self._project.root}/{self._project.base}"):
            return None
        from stickies.services.history.past import kept_boards

        try:
            return self._stack.enter_context(kept_boards(self._project))
        except StickiesError:
            return None


class _TaskFollower(Follower):
    """Follows the names of tasks, by the same steps. A task that is lost leaves its note on its card."""

    def __init__(self, cards: Follower) -> None:
        super().__init__(cards._project, cards._board, cards._saved, cards._known, cards._stack)
        self._cards = cards

    @staticmethod
    def sketch_of(board: Board) -> Sketch:
        return sketch_of_tasks(board)

    def _meant(self, names: Names, name: str, mention: Note) -> tuple[str, ...]:
        return tuple(found.key for found in names.named(name, mention) if found.task)

    def _may_show(self, then: Board, pin: Pin) -> bool:
        return True

    def _of_unknown(self, name: str, mention: Note, pin: Pin | None) -> Outcome | None:
        if not pin:
            return None
        card = tuple(found.key for found in self._names.named(name, mention))
        is_told = card or not self._may_be_elsewhere
        return Outcome(card, (pin.words or task_mentions(mention)[name].written) if is_told else "")

    def _told(self, last: Trace) -> Outcome:
        task, cards = last.card, last.sketch.cards
        if last.sketch is self.sketch:
            return Outcome((task.id,))
        title = task.title or task.id
        if not cards or not (card := _item(cards, card_of(task))):
            return Outcome(lost=title)
        of_card = self._cards._told(self._cards._tracer.follow(Trace(card, cards), self._cards.sketch, list))
        now = next(filter(None, map(self._names.card, of_card.cards)), None)
        is_told = of_card.lost or (now and now.column != "done")
        return Outcome(tuple(task_key(card, "") for card in of_card.cards), title if is_told else "")

    def _is_in_doubt(self, name: str, mention: Note, pin: Pin | None, today: tuple[str, ...]) -> bool:
        if pin:
            return not today
        may_be_a_task = task_mentions(mention)[name].counts_on(self._board)
        return may_be_a_task and moment_of(mention.created_at).timestamp() < self._tasks_saved

    @functools.cached_property
    def _tasks_saved(self) -> float:
        files = {task.file for card in self._board.phases for task in card.plans if task.file}
        stamps = filter(None, (file_stamp(f"{self._project.root}/{file}") for file in files))
        return max([self._saved, *(stamp[0] / 1e9 for stamp in stamps)])

    @functools.cached_property
    def _names(self) -> Names:
        return self._cards._names

    @functools.cached_property
    def _past(self) -> KeptBoards | None:
        return self._cards._past


@contextmanager
def follower(project: Project, board: Board, saved: float, known: Sequence[Anchor]) -> Iterator[Follower]:
    """A follower whose git process, if it needs one, ends with the block."""
    with ExitStack() as stack:
        yield Follower(project, board, saved, known, stack)


def _stored_sketch(key: str) -> Sketch | None:
    with database.reading(settings.store_file()) as db:
        return anchors.sketch_under(db, key)


def _item(sketch: Sketch, card_id: str) -> Item | None:
    return next((item for item in sketch.items if item.id == card_id), None)


def _is_a_card_tag(tag: str) -> bool:
    """Whether a tag can only have been copied from a card. One with a number may be for a phase that is to come."""
    prefix, _, name = tag.lstrip("#").lower().partition("-")
    return prefix == "phase" and bool(name) and not any(map(str.isdigit, name))
