"""Writing a status as the file's author would: in their words, icons, boxes and language."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from flowboard.files.encoding import Edit, Span
from flowboard.model import Column, Place
from flowboard.patterns import verbose
from flowboard.words.dialect import Dialect
from flowboard.words.icons import ANY_ICON, icon_state
from flowboard.words.states import State
from flowboard.words.status_words import ENGLISH, LANGUAGES, StatusWords, languages_of

DATE_AFTER = verbose(r"^:? [ ]? (?: \(\d{4}-\d\d-\d\d\) | (?:on[ ])? \d{4}-\d\d-\d\d )  # on 2026-03-02")
_RUNS_ON = verbose(r"[ ] (?!on[ ]\d) [^\W\d]  # the next word of a sentence")
_BLANK = "-—–? "


@dataclass
class Usage:
    """How a file writes its statuses: each use of words, an icon or a box's sign, with the state that it stands for.

    `elsewhere` are statuses that are not those of cards. They, the cards' `titles` and the file's `prose` only show
    the language. `legend` gives icons and boxes, such as `[~]`, a meaning whether or not they are used.
    """

    words: list[tuple[State, str]] = field(default_factory=list)
    icons: list[tuple[State, str]] = field(default_factory=list)
    signs: list[tuple[State, str]] = field(default_factory=list)
    elsewhere: list[str] = field(default_factory=list)
    titles: str = ""
    prose: str = ""
    legend: dict[str, State] = field(default_factory=dict)


class WrittenStatus(NamedTuple):
    """A status in a file. `words` says `said`, and `rest` is what follows it within the mark.

    Where it is not understood, `words` is an empty span at its start.
    """

    icon: Span | None
    words: Span | None
    said: str = ""
    rest: str = ""


class Author:
    """Writes statuses in a file's own words, icons and boxes or, where it has none, the usual ones of its language."""

    def __init__(self, usage: Usage, dialect: Dialect) -> None:
        self._usage, self._dialect = usage, dialect

    @cached_property
    def language(self) -> StatusWords:
        """The language of most of the file's statuses or, with hardly any, of its prose."""
        statuses = [*(text for _, text in self._usage.words), *self._usage.elsewhere]
        votes = Counter(language for status in statuses for language in languages_of(status))
        if self._usage.prose and not any(text for _, text in self._usage.words) and votes.total() < 2:
            votes = _votes_of(self._usage.prose) or votes
        if not votes:
            return ENGLISH
        titles = self._usage.titles + self._usage.prose
        return max(LANGUAGES, key=lambda it: (votes[it], bool(it.letters and re.search(it.letters, titles))))

    def language_for(self, replaced: str) -> StatusWords:
        """The language of the words that are replaced, or else the file's."""
        fitting = languages_of(replaced) if replaced else ()
        return fitting[0] if fitting and self.language not in fitting else self.language

    def words(self, column: Place, replaced: str = "") -> str:
        """The words for a column, or for work that is put off."""
        language = self.language_for(replaced)
        if column == "parked":
            return language.also_written.deferred
        if language is ENGLISH and self._dialect.template:
            return str(getattr(self._dialect.template, column))
        own = (text for state, text in self._usage.words if state == column and language in languages_of(text))
        return _commonest(own) or str(getattr(language.written, column))

    def section_title(self, column: Column, others: list[str]) -> str:
        """The heading of a new section for a column, with an icon and in capitals where the `others` have those."""
        title = str(getattr(self.language.written, column))
        later_words = [word for other in others for word in re.findall(r"(?<=[a-z] )[A-Za-z]{4,}", other)]
        if others and all(other.isupper() for other in others):
            title = title.upper()
        elif later_words and all(map(str.istitle, later_words)):
            title = title.title()
        has_icons = others and all(re.match(rf"\W*?(?:{ANY_ICON})", other) for other in others)
        return f"{self.icon(column)} {title}" if has_icons else title

    def icon(self, column: Place) -> str:
        """The icon for a column. There is no usual one for what is parked."""
        usual = {"todo": (self._dialect.template or ENGLISH.written).todo_icon, "doing": "🚧", "done": "✅"}
        return self.own_icon(column) or usual.get(column, "")

    def own_icon(self, column: Place) -> str:
        """The icon that the file has for a column, if any. One that says otherwise than its words does not count."""
        used = (icon for state, icon in self._usage.icons if state == column)
        fitting = _commonest(
            icon for icon in used if self._usage.legend.get(icon, icon_state(icon)) in (column, "unknown")
        )
        return fitting or next((sign for sign in self._defined(column) if not sign.startswith("[")), "")

    def sign(self, column: Place) -> str:
        """What goes in a box. Few files have a sign for Doing."""
        usual = "x" if column == "done" else " "
        if self._dialect.template:
            return usual
        used = _commonest(sign for state, sign in self._usage.signs if state == column)
        defined = (box[1] for box in self._defined(column) if box.startswith("["))
        return used or next(defined, usual)

    def reworded(
        self, status: WrittenStatus, column: Column, *, words: str = "", undated: bool = False
    ) -> Iterator[Edit]:
        """The edits that make a status say `column`, in these `words` if any are given. A remark after it stays.

        With `undated`, a date that follows the old words goes with them.
        """
        if status.icon:
            yield Edit(status.icon, self.icon(column))
        if not status.words:
            return
        line, start, end = status.words
        new = words or self.words(column, status.said)
        if not status.said and not status.rest.strip(_BLANK):
            yield Edit(Span(line, start, end + len(status.rest)), new)
        elif not status.said or _RUNS_ON.match(status.rest):  # "Pending legal approval" is a remark as a whole.
            yield Edit(Span(line, start, start), f"{new} — ")
        else:
            date = DATE_AFTER.match(status.rest) if undated else None
            yield Edit(Span(line, start, end + (date.end() if date else 0)), in_case_of(status.said, new))

    def _defined(self, column: Place) -> list[str]:
        return [sign for sign, state in self._usage.legend.items() if state == column]


def _votes_of(prose: str) -> Counter[StatusWords]:
    """How many words of a text are each language's. One or two among many prove nothing."""
    found = re.findall(r"[^\W\d_]+", prose.lower())
    votes = {it: sum(map(bool, map(re.compile(it.prose).fullmatch, found))) for it in LANGUAGES}
    if not any(re.search(it.letters, prose) for it in LANGUAGES if it.letters):
        votes = {it: count for it, count in votes.items() if not it.letters}
    return Counter({it: count for it, count in votes.items() if count > 2 or count * 4 > len(found)})


def _commonest(texts: Iterable[str]) -> str:
    uses = Counter(filter(None, texts))
    return uses.most_common(1)[0][0] if uses else ""


def in_case_of(old: str, new: str) -> str:
    """New words in the letter case of the old."""
    if old.isupper() and len(old) > 3:
        return new.upper()
    return lowered(new) if old.islower() else new


def lowered(status: str) -> str:
    """A status as it is written inside a line. Other languages than English may have capitals there."""
    return status.lower() if languages_of(status) == (ENGLISH,) else status[:1].lower() + status[1:]
