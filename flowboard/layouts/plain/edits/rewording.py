"""Making the marks of a card or a task tell of another place, in the author's style and with no false word left."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from flowboard.checklists.marks import CardMark
from flowboard.checklists.needs import needs_places
from flowboard.files.encoding import Span
from flowboard.layouts.plain.edits import remarks
from flowboard.layouts.plain.edits.draft import Draft
from flowboard.layouts.plain.edits.habits import (
    FORMS,
    Form,
    Habits,
    Marked,
    closing,
    form_of,
    is_horizon,
    surroundings,
    whole_span,
)
from flowboard.layouts.plain.edits.positions import add_field, after_title, end_of_words
from flowboard.layouts.plain.edits.tables import write_in_line
from flowboard.layouts.plain.edits.title_places import TitlePlace
from flowboard.markdown.tree import Node, title_span
from flowboard.model import Place
from flowboard.patterns import verbose
from flowboard.words.author import in_case_of
from flowboard.words.states import column_of
from flowboard.words.statuses import leading_phrase

_UNKNOWN_WORD = verbose(r"(?: [-—–?]+ | [^\W\d_]+ (?:[ ][^\W\d_]+)? )? (?= \s* (?:$|\|) )  # Simmering")
_LINKED_STATUS = verbose(r"[ ] \[ (?P<words>[^\[\]]{1,30}) \]\(")
_DAY_DONE = verbose(r"[ ]✅ (?:[ ]\d{4}-\d\d-\d\d)? (?= \s*$ | [ ]\^ )")


class Way(NamedTuple):
    """How much is written. With `tidy`, a mark goes that the author would leave out, and an `extra` one is added.

    One that `is_plain` is a remark at the end of the line, whatever the author's own marks are like.
    """

    tidy: bool = True
    extra: Form | None = None
    is_plain: bool = False


class Rewording:
    """Rewrites the marks of one line for a `place`. A parked one is marked in the `words` that are given."""

    def __init__(self, marked: Marked, title: TitlePlace, habits: Habits, place: Place, words: str = "") -> None:
        self._marked, self._node, self._title = marked, marked.node, title
        self._habits, self._author = habits, habits.author
        self._place, self._words = place, words
        self._stale = [mark for mark in marked.marks if self._is_stale(mark)]

    def ways(self) -> Iterator[Way]:
        """From the sparest to the most explicit: without the marks that are spare, with them, and with one more."""
        yield from (Way(), Way(tidy=False))
        is_section = self._node.kind in ("heading", "label")
        own = [form for form in self._habits.forms() if form != "lead" or not (self._node.box or self._words)]
        usual: list[Form] = ["line", "tail"] if is_section and not self._words else ["tail", "line"]
        for form in dict.fromkeys([*own, *usual]):
            if is_section or form != "line" or form in own:
                yield Way(tidy=False, extra=form)
        yield Way(is_plain=True)

    def apply(self, draft: Draft, way: Way, *, is_implied: bool = False) -> None:
        """Rewrite what tells of another place, and add what the author would. It `is_implied` by a new section."""
        tidy, extra, is_plain = way
        if is_plain:
            self._apply_plainly(draft)
            return
        fitting = (mark for mark in self._marked.marks if mark not in self._stale and mark.state != "blocked")
        kept = {form_of(mark, self._node) for mark in fitting if self._place != "parked"}
        may_go = tidy or self._place == "parked"
        for mark in self._stale:
            node, form = draft.node_at(whole_span(mark)), form_of(mark, self._node)
            is_spare = form is not None and (form in kept or (may_go and self._is_spare(mark, form, is_implied)))
            if node and form and is_spare and self._removed(draft, mark, node, form):
                continue
            if self._rewritten(draft, mark, node):
                kept.add(form)
        for form in FORMS:
            is_usual = not extra and self._place != "parked" and self._habits.is_usual(form, self._place)
            if form not in kept and (form == extra or is_usual):
                self.add(draft, form)

    def _apply_plainly(self, draft: Draft) -> None:
        for mark in (mark for mark in self._stale if not mark.soft):
            node, form = draft.node_at(whole_span(mark)), form_of(mark, self._node)
            if not (node and form and self._removed(draft, mark, node, form)):
                self._rewritten(draft, mark, node)
        at, words = end_of_words(self._node), self._words or self._author.words(self._place)
        write_in_line(draft, self._node, [(Span(self._node.line, at, at), f" ({_cased('lower', words)})")])

    def _is_stale(self, mark: CardMark) -> bool:
        if is_horizon(mark):
            return False
        if self._place == "parked" and mark.place == "title" and mark.state in ("todo", "blocked"):
            return mark.line != self._node.line or not remarks.says_more(mark, self._node.text)
        if mark.state == "blocked":
            return not (self._is_a_need(mark) and mark.place == "title")
        if mark.place == "box" and self._place == "parked":
            return mark.state != "todo"
        return mark.state == "unknown" or self._place != ("parked" if mark.state == "parked" else column_of(mark.state))

    def _is_a_need(self, mark: CardMark) -> bool:
        """Whether it begins a dependency, as "blocked by Kiln" does."""
        places = needs_places(self._node) if mark.state == "blocked" and self._marked.has_needs else []
        return any(need.whole.line == mark.line and need.whole.start <= whole_span(mark).end for need in places)

    def _is_spare(self, mark: CardMark, form: Form, is_implied: bool) -> bool:
        if self._place == "parked":
            return is_implied or (form in ("lead", "tail") and not (mark.words or self._author.own_icon("parked")))
        if self._place == "todo" and not (mark.words or self._author.own_icon("todo") or self._node.kind == "item"):
            return True
        is_in_its_box = self._node.box is not None and self._place != "doing"
        return self._habits.is_spare(form, self._place, is_implied=is_implied or is_in_its_box)

    def _rewritten(self, draft: Draft, mark: CardMark, node: Node | None) -> bool:
        """Whether it then says the place in so many words."""
        if mark.place == "strike":
            for span in filter(None, (mark.icon, mark.words)):
                draft.replace(span, "")
            return False
        if mark.place in ("comment", "box") and mark.words:
            draft.replace(mark.words, self._place if mark.place == "comment" else self._author.sign(self._place))
            if mark.state == "done" and (day := _DAY_DONE.search(self._node.text)):
                draft.replace(Span(self._node.line, *day.span()), "")
            return False
        text = node.text if node else draft.lines[mark.line - 1]
        changes = list(self._changes(mark, text))
        write_in_line(draft, node or self._node, changes)
        return bool(changes) and bool(mark.words or not self._words or mark.place != "title")

    def _changes(self, mark: CardMark, text: str) -> Iterator[tuple[Span, str]]:
        span = whole_span(mark)
        old = text[mark.words.start : mark.words.end] if mark.words else ""
        words = self._words or self._author.words(self._place, old)
        if mark.place != "title" and (value := self._kept_value(mark, text, _cased(old, words))):
            yield remarks.whole_value(mark, text), value
            return
        outdated = None if self._is_a_need(mark) else remarks.outdated(mark, text)
        if mark.state == "unknown" or outdated is None:  # What the author wrote becomes a remark, as a whole.
            if mark.state == "unknown" and (only := _UNKNOWN_WORD.match(text, span.start)):
                yield span._replace(end=only.end()), words
            elif old.lower() == "blocked" and text[span.end :].startswith(" by ") and self._is_a_need(mark):
                yield span._replace(end=span.end + 3), f"{words} — depends on"
            elif mark.place != "title":
                yield span._replace(end=span.start), f"{words} — "
            return
        icon = self._author.icon(self._place)
        if mark.icon and mark.words and not icon:
            yield span, "*" * (text[span.start : span.end].count("*") % 4) + _cased(old, words)
        elif mark.words:
            yield from [(mark.icon, icon)] if mark.icon else []
            yield mark.words, _cased(old, words)
        elif mark.icon:
            yield mark.icon, f"{icon} {words}".strip() if self._words and mark.place != "title" else icon
        linked = _LINKED_STATUS.match(text, span.end) if not mark.words else None
        if linked and leading_phrase(linked["words"]).words == (0, len(linked["words"])):
            yield Span(mark.line, *linked.span("words")), _cased(linked["words"], words)
        if outdated.end > outdated.start:
            yield outdated, remarks.links_in(text, outdated)

    def _kept_value(self, mark: CardMark, text: str, words: str) -> str | None:
        """A status that says more than its column is kept while the card is parked, and then given back."""
        _, start, end = remarks.whole_value(mark, text)
        if self._place == "parked":
            return remarks.parked(text[start:end], words) if remarks.says_more(mark, text) else None
        return remarks.before_parking(text[start:end]) if mark.state == "parked" else None

    def _removed(self, draft: Draft, mark: CardMark, node: Node, form: Form) -> bool:
        """Take a mark out with what sets it off, unless more would go with it."""
        span, outdated, text = whole_span(mark), remarks.outdated(mark, node.text), node.text
        if outdated is None or form == "strike" or mark.state == "unknown" or self._is_a_need(mark):
            return False
        if form == "line":
            has_one_label = text[: span.start].count(":") < 2
            is_kept = self._kept_value(mark, text, "") or remarks.links_in(text, outdated)
            is_bare = has_one_label and not (is_kept or node.children or re.search(r"\w", text[outdated.end :]))
            return is_bare and node is not self._node and bool(draft.take(node))
        gap, signs = surroundings(mark, text)
        end = outdated.end if outdated.end > outdated.start else span.end
        start = span.start - len(signs) - (len(gap) if form == "tail" else 0)
        closed = text[span.end : outdated.start] if end > span.end else ""
        if (closed + text[end:]).startswith(closing(signs)):
            end += max(len(signs) - len(closed), 0)
        elif mark.words or form == "tail":
            return False
        else:
            start = span.start
        if form == "lead":
            end += len(re.split(r"[^\s:—–-]", text[end:], maxsplit=1)[0])
        elif not mark.words and re.match(r" ?[^\W_]", text[end:]):
            start = span.start
            end += text[end:].startswith(" ")
        write_in_line(draft, node, [(Span(mark.line, start, end), remarks.links_in(text, outdated))])
        return True

    def add(self, draft: Draft, form: Form) -> None:
        """Give the line one more mark."""
        node, start = self._node, title_span(self._node).start
        if form == "line":
            line = self._habits.written(form, self._place)
            usual = self._author.words(self._place)
            if self._words:
                line = re.sub(f"(?i){re.escape(usual)}", lambda _: self._words, line)
            add_field(draft, node, line)
            return
        if form == "strike":
            lead = re.match(r"[^\w*\[`]*", node.text[start:])
            added = [(start + (lead.end() if lead else 0), "~~"), (self._title.outer_end, "~~")]
        elif form == "lead":
            added = [(start, self._habits.written(form, self._place))]
        else:
            remark = f" ({_cased('lower', self._words)})" if self._words else self._habits.written(form, self._place)
            is_last = node.kind == "item" and not remark.startswith(" (") and self._habits.ends_lines_with_marks()
            added = [(len(node.text.rstrip()) if is_last else after_title(self._title), remark)]
        write_in_line(draft, node, [(Span(node.line, at, at), text) for at, text in added])


def _cased(old: str, new: str) -> str:
    """New words in the letter case of the old. A reason after them keeps its own."""
    status, colon, reason = new.partition(": ")
    return in_case_of(old, status) + colon + reason
