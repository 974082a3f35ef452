"""A message as a page says it: by the page's own controls and by titles, where the terminal's has commands and ids."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from flowboard.errors import StickiesError
from flowboard.ids import is_made_from
from flowboard.model import COLUMN_NAMES, Board
from flowboard.text import shortened
from sticky_links.portable.note import Note

# By the start of a command: the control that does its job, and the operation without which a page does not have it.
_CONTROLS: dict[str, tuple[str, str | None]] = {
    "backups": ("“Recent edits”", None),
    "card add": ("“Add a card”", "add"),
    "card needs": ("“Needs” in the drawer", "needs"),
    r"card park .*--cancelled": ("“Park…” in its drawer, for good", "park"),
    "card park": ("“Park…” in its drawer", "park"),
    "card remove": ("“Remove” in its drawer", "remove"),
    "card rename": ("the pencil on the card", "rename"),
    "card unpark": ("“Unpark” in the list of parked cards", "unpark"),
    "check$": ("the board", None),
    "inbox snooze": ("“Snooze”", None),
    r"inbox (?:pass|fail|skip|close)": ("its buttons", None),
    **{rf"move \S+ {column}": (f"“Move to {name}” in its drawer", "move") for column, name in COLUMN_NAMES.items()},
    "task add": ("“Add a task” in the drawer", "add_task"),
    r"tick \S+/": ("the list in its drawer", "tick"),
    "tick": ("“Move to Done” in its drawer", "move"),
    "why": ("the drawer", None),
}
_COMMAND = re.compile(r"(?:\b(?P<verb>[Rr]un|as in) )?`stickies (?P<command>[^`]+)`")
_VERBS = {"Run": "Use ", "run": "use ", "as in": "with ", None: ""}

# Flags, and ids that are offered to be typed.
_REWORDINGS = [
    (r"(give it|name another) with --roadmap\b", r"\1 with `stickies use PATH`"),
    (r" If it is there, --roadmap shows it\.| Try --format mermaid\.", ""),
    (r", or name the project with --project\b| Check the path given with --project\.", ""),
    (r"with --workstream\b", "at the top of the page"),
    (r"with --phase, or use --format dot\b", "at a time"),
    (r"(has no \w+ .+\.) Choose one of: .*", r"\1"),
    (r"(is an item of the .+\.) Name that: .*", r"\1"),
    (r"^(Another has the same title): .*", r"\1."),
    (r"^(The inbox has no item) .*", "That is no longer in the inbox. It may be settled already."),
    (r"^\w{6,8}, (“.*”), (cannot be \w+, so nothing)", r"\1 \2"),
    (r"^Several items have the id \w+,", "Several items cannot be told apart,"),
    (r"^`stickies check` names(?= \d+ more such file)", "The list of problems below the board names"),
    (r"^No sticky has the id .*", "That note is no longer there."),
    (r"^(\d+ more links are lost\.) `stickies list` names them\.", r"\1 They are named once these are dealt with."),
]
_LOST_LINK = re.compile(r"Sticky (\S+) (has lost its link to “.*”\.) (It is committed)?.*")
_WITH_ID = re.compile(r" \(([^\s()]+)\)(?=: added to |$)")
_TASK = re.compile(r"(?<![\w/.-])([\w.-]*\w)/([\w.-]*\w)(?![\w/]|[.-]\w)( ?)")


class PageWords(NamedTuple):
    """Rewords for a page of this `board` and these `notes`, on which the `offered` operations have controls."""

    board: Board | None = None
    offered: Collection[str] = ()
    notes: Sequence[Note] = ()

    def __call__(self, message: str) -> str:
        if lost := _LOST_LINK.fullmatch(message):
            return self._lost_link(*lost.groups())
        for pattern, words in _REWORDINGS:
            message = re.sub(pattern, words, message)
        return self.summary(_COMMAND.sub(self._control, message))

    def error(self, error: Exception) -> str:
        return (isinstance(error, StickiesError) and error.on_page) or self(str(error))

    def summary(self, text: str) -> str:
        """What an edit did, with no id that the cards do not show. Those in an old summary may have left the board."""
        text = _WITH_ID.sub(lambda found: "" if _is_slug(found[1], text[: found.start()]) else found[0], text)
        return _TASK.sub(self._task, text)

    def with_problems(self, board: Board) -> Board:
        """A board whose problems are so worded."""
        problems = (replace(it, message=self.summary(it.message), fix=self(it.fix)) for it in board.problems)
        return replace(board, problems=tuple(problems))

    def _control(self, found: re.Match[str]) -> str:
        for start, (control, operation) in _CONTROLS.items():
            if re.match(start, found["command"]) and operation in (None, *self.offered):
                words = _VERBS[found["verb"]] + control
                begins_a_sentence = found.string[: found.start()][-2:] in ("", ". ")
                return words[0].upper() + words[1:] if begins_a_sentence else words
        return found[0]

    def _task(self, found: re.Match[str]) -> str:
        """A task's title, once, and its number unless that is made of the title."""
        card, name, space = found.groups()
        before, after = found.string[: found.start()], found.string[found.end() :]
        if before.count("`") % 2 or before.count("“") > before.count("”"):
            return found[0]
        title = after.partition(": ")[0].partition(f"{card}/")[0]
        tasks = (task for phase in (self.board.phases if self.board else ()) for task in phase.plans)
        task = next((task for task in tasks if task.id == f"{card}/{name}"), None)
        # Within a sentence, the words that follow may hold the id by chance: `lock has a blocker`.
        stands_alone = bool(task and before and not after.startswith(task.title[:12]))
        is_titled = _is_slug(name, title) and not stands_alone
        if space and is_titled and (self._is_a_card(card) or ("-" in name and not before)):
            return ""
        if task and is_made_from(name, task.title):
            return f"“{shortened(task.title, 60)}”{space}"
        if task and stands_alone:
            return f"{name} “{shortened(task.title, 60)}”{space}"
        return name + space if task or (self._is_a_card(card) and not before) else found[0]

    def _is_a_card(self, name: str) -> bool:
        return bool(self.board and self.board.traits.plans_are_boxes and any(it.id == name for it in self.board.phases))

    def _lost_link(self, name: str, loss: str, is_committed: str | None) -> str:
        note = next((note for note in self.notes if note.id.startswith(name)), None)
        subject = f"The note “{shortened(note.content, 60)}”" if note else "A note"
        fix = "Edit it to name the right card, or dismiss it."
        if is_committed:
            fix = "It is committed, so write it again in the right card's drawer, and dismiss it."
        return f"{subject} {loss} {fix}"


def _is_slug(name: str, title: str) -> bool:
    """Whether an id only repeats words of a title."""
    return name == name.lower() and is_made_from(name, title)
