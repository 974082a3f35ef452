"""What in a note may name a card or a task. The hooks load this, so it imports little.

A date without a year, such as "on 05-02", reads as a plan if the board has that plan.
"""

from __future__ import annotations

import re
from binascii import crc32

from flowboard.ids import PHASE_ID, PhaseId, typed_phase_id
from sticky_links.portable.note import Note

TYPE_CHECKING = False
if TYPE_CHECKING:
    from flowboard.model import Board

ID = rf"(?:v[\d.]{{1,12}}/)?{PHASE_ID}(?![.-]\d)"
THROUGH = r"(?: ?[–—] ?| - | to | through )"
SPAN = rf"{ID}(?:{THROUGH}{ID})?"
# Each is slow to compile, so it is tried only on a text that has its word.
_WORD_STARTS = r"(?i)(?<![a-z\d])"
_AFTER = {
    "phase": rf"{_WORD_STARTS}phase[\s_#:-]{{0,3}}({ID})",
    "phases": rf"{_WORD_STARTS}phases[\s/]({SPAN}(?:(?:,? (?:and|or|&) |, ?){SPAN}){{0,20}})",
    "plan": rf"{_WORD_STARTS}plan[\s#]{{1,2}}({ID})",
}
# A whole run such as 05-02, AUTH-01 or 2026-05-02, so that no part of a longer one is taken for an id.
WORD = r"[A-Za-z\d]+(?:[._-][A-Za-z\d]+|(?<=\d)(?::\d+|/\d{1,4}(?![\d-])))*"
# T014, but not S3 or P1.
_TASK_NUMBER = r"[A-Za-z]{1,4}-?\d{2,4}(?:\.\d{1,3})?[a-z]?"
_TASK_TAG = r"(?i)#?(?:(?P<word>task|plan)[ _:-]|phase[ _-](?=.+/))?(?P<written>\S+)"
_PATH = r"(?i)(?<![\w/.-])(?P<word>task[\s#:`]{1,3})?(?P<written>\w+(?:[./-]\w+)*)"
_TASK = "task/"
_WAITS = r"(?i)\b(?:needs?|requires?|until|after|once|pending|(?:depends?|wait(?:s|ing)?|blocked) (?:on|for|by))\b"


class TaskMention:
    """What may be a task's id, as it is `written` in a text or in a `tag`, without a word such as "task"."""

    def __init__(self, written: str, tag: str = "") -> None:
        self.written, self.tag = written, tag

    @property
    def name(self) -> str:
        """What its anchor and its pin go by. That is short whatever the id, and no card's."""
        return f"{_TASK}{crc32(typed_phase_id(self.written).encode('utf-8', 'replace')) % 1_000_000}"

    def counts_on(self, board: Board) -> bool:
        """Whether it may mean a task there. A text that names a plan in a file of its own means that plan's phase."""
        return bool(self.tag) or board.traits.plans_are_boxes

    @property
    def may_be_cut(self) -> bool:
        """Whether it is a tag that ends in a checksum."""
        return bool(re.search(r"-[0-9a-f]{6}$", self.tag))


def named_after(word: str, text: str) -> list[str]:
    """The ids that follow "phase", "phases" or "plan" in a text."""
    return re.findall(_AFTER[word], text) if word in text.lower() else []


def looks_like_id(word: str) -> bool:
    """Whether a word, such as `05-02` or `R1`, is safe to link by. A bare number or a plain word is not."""
    return any(map(str.isdigit, word)) and not word.replace(".", "").isdigit()


def may_be_a_word_id(word: str) -> bool:
    """Whether a card with this id, such as `M3` or `add-basket`, is linked by a text that has it."""
    return looks_like_id(word) or "-" in word


def ids_named(note: Note) -> list[PhaseId]:
    """What in a note's tags and text has the shape of a phase's id, whether or not a board has it."""
    tags = (typed_phase_id(tag.lstrip("#")) for tag in note.tags)
    return list(dict.fromkeys([*(tag for tag in tags if re.fullmatch(ID, tag)), *_ids_in(note.content)]))


def what_is_held(note: Note) -> Note:
    """A blocker without the end of its text that says what it waits for. Any other note is whole."""
    return note.replace(content=re.split(_WAITS, note.content)[0]) if note.category == "blocker" else note


def may_name_a_card(note: Note) -> bool:
    """A quick look, which spares most notes that have no `mentions`."""
    return bool(note.tags) or "-" in note.content or "/" in note.content or any(map(str.isdigit, note.content))


def is_bare_number(word: str) -> bool:
    """Whether a word is no more than `3`, `3.1` or `1/2`."""
    return word.replace(".", "").isdigit() or word.replace("/", "").isdigit()


def is_of_a_task(name: str) -> bool:
    """Whether one of a note's `mentions` is the name of a `TaskMention`."""
    return name.startswith(_TASK) and name.removeprefix(_TASK).isdigit()


def task_in_tag(tag: str) -> TaskMention | None:
    """What a tag such as `2/T014`, `task-2/T014`, `T014` or `05-02` may mean."""
    if not (found := re.fullmatch(_TASK_TAG, tag)):
        return None
    written = found["written"]
    is_an_id = found["word"] or "/" in written or re.fullmatch(rf"{_TASK_NUMBER}|\d[\w.-]*-\d+\w?", written)
    return TaskMention(written, tag) if is_an_id else None


def task_mentions(note: Note) -> dict[str, TaskMention]:
    """Everything in a note that may be a task's id, by its name."""
    found = [*_tasks_in(note.content), *filter(None, map(task_in_tag, note.tags))]
    return {mention.name: mention for mention in found}


def mentions(note: Note) -> dict[str, Note]:
    """Every name in a note that may be a card's, each with the note cut down to that name, and then each task's.

    Which task is meant can depend on the cards that are named beside it, so those have the whole note.
    """
    words = filter(may_be_a_word_id, re.findall(WORD, note.content))
    found = {typed_phase_id(word): note.replace(content=word, tags=()) for word in words}
    found |= {name: note.replace(content=f"phase {name}", tags=()) for name in _ids_in(note.content)}
    found |= {typed_phase_id(tag.lstrip("#")): note.replace(content="", tags=[tag]) for tag in note.tags}
    return found | dict.fromkeys(task_mentions(note), note)


def _tasks_in(text: str) -> list[TaskMention]:
    if not re.search(r"[\d/]", text):
        return []
    return [TaskMention(written) for word, written in re.findall(_PATH, text) if _reads_as_a_task(written, bool(word))]


def _reads_as_a_task(written: str, follows_the_word: bool) -> bool:
    """`T014`, `2/T014` and `basket/3.1` do. `docs/api` and `3.1` do only after "task", and `1/2` never."""
    card, _, name = written.rpartition("/")
    if card and is_bare_number(written):
        return False
    if follows_the_word:
        return bool(card) or any(map(str.isdigit, name))
    return bool(re.fullmatch(_TASK_NUMBER, name) or (card and is_bare_number(name) and not is_bare_number(card)))


def _ids_in(text: str) -> list[PhaseId]:
    written = named_after("phase", text)
    for several in named_after("phases", text):
        written += re.findall(ID, several)
    return list(map(typed_phase_id, written))
