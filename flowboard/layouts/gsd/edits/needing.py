"""Changing what a phase depends on, wherever the roadmap says that."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from flowboard.edit.changes import ChangeSet
from flowboard.edit.patch import Patch
from flowboard.files.encoding import Span
from flowboard.layouts.gsd.edits.fields import add_field
from flowboard.layouts.gsd.edits.grids import Grid
from flowboard.layouts.gsd.edits.likeness import Likeness, NewPhase
from flowboard.layouts.gsd.edits.need_lists import NeedList
from flowboard.layouts.gsd.edits.neighbours import Neighbours, open_phases
from flowboard.layouts.gsd.edits.plan import OpenPlan, of_kind
from flowboard.layouts.gsd.edits.titles import text_from
from flowboard.layouts.gsd.roadmap.records import Mention
from flowboard.model import Phase
from flowboard.words.languages import NAMES, PHASE

_FIELD = "depends on"
_LABEL = re.compile(rf"(?:{NAMES[_FIELD]})(?: ?\([^()]*\))?[*_: ]*[:*_][ —–-]*?", re.IGNORECASE)
_MOST_LINES = 60


class _Written(NamedTuple):
    """A field's value, one item of it where it is a list, or a cell."""

    span: Span
    text: str
    is_item: bool = False


def set_needs(plan: OpenPlan, card: Phase, added: Sequence[Phase], dropped: Sequence[str]) -> Iterator[ChangeSet]:
    """The author's words as far as they stay true and, if that does not read back, a plain list."""
    change = _Change(plan, card, [other.id for other in added], dropped)
    for attempt in (0, 1, None):
        yield change.written(attempt)


class _Change:
    def __init__(self, plan: OpenPlan, card: Phase, added: list[str], dropped: Sequence[str]) -> None:
        self._plan, self._card, self._added, self._dropped = plan, card, added, dropped
        self._facts = plan.unshipped(card)
        self._wanted = [*(name for name in card.depends_on if name not in dropped), *added]
        entry = self._facts.entry
        self._neighbours = Neighbours(plan, open_phases(plan, entry.milestone), entry.number, entry.milestone)
        self._like = Likeness(plan, self._neighbours)

    def written(self, attempt: int | None) -> ChangeSet:
        """With the way to rewrite each field that has this place among its ways or, for None, with plain lists."""
        patch, facts = self._plan.patch(), self._facts
        holders = [mention for mention in facts.entry.mentions if _FIELD in mention.fields]
        for mention in holders:
            if mention.kind == "row":
                self._in_cell(patch, mention, attempt)
            else:
                self._in_field(patch, mention, attempt)
        sections = of_kind(facts, "heading")
        lacks_a_field = sections and not any(_FIELD in section.fields for section in sections)
        if self._added and (lacks_a_field or not holders):
            self._new_field(patch)
        return patch.changes()

    def _list(self, word: str, nothing: str) -> NeedList:
        def named(name: str) -> str:
            milestone, _, number = name.rpartition("/")
            if facts := self._plan.phases.get(name):
                number = self._plan.number_as_written(facts.entry.main)
            return f"{milestone} {word or 'Phase '}{number}" if milestone else word + number

        return NeedList(named, self._card.depends_on, nothing)

    def _way(self, needs: NeedList, text: str, added: list[str], attempt: int | None) -> str:
        if attempt is None:
            return needs.plainly(self._wanted, text)
        return [*needs.rewritten(text, added, self._dropped)][: attempt + 1][-1]

    def _in_cell(self, patch: Patch, row: Mention, attempt: int | None) -> None:
        grid = Grid(self._plan, row.line)
        cell = grid.table.cells(self._plan.line(row.line), row.line)[0][_FIELD]
        column = grid.column(grid.table.at[_FIELD])
        has_bare_numbers = any(text[:1].isdecimal() for text in column) and not re.search(f"(?i){PHASE}", str(column))
        nothing = next((text for text in column if text in ("-", "—", "–", "None", "Nothing")), "-")
        needs = self._list("" if has_bare_numbers else self._like.phase_word(), nothing)
        patch.rewrite(row.line, grid.edited(row.line, [(cell.span, self._way(needs, cell.text, self._added, attempt))]))

    def _in_field(self, patch: Patch, mention: Mention, attempt: int | None) -> None:
        nothing = self._like.nothing()
        needs = self._list(self._like.phase_word(), nothing)
        parts = list(self._parts(mention))
        new = [self._way(needs, part.text, [], attempt) for part in parts]
        if attempt is None:
            new[1:] = [needs.plainly([], part.text) for part in parts[1:]]
        elif parts and self._added:
            at = max((at for at, part in enumerate(parts) if not part.is_item), default=0)
            new[at] = self._way(needs, parts[at].text, self._added, attempt)
        for at, (part, text) in enumerate(zip(parts, new, strict=True)):
            is_last_left = at == 0 and set(new) == {nothing}
            if part.is_item and text == nothing and not is_last_left:
                first = self._line_of(part.span.line, part.span.start)
                patch.cut(first, self._line_of(part.span.line, part.span.end))
            elif text != " ".join(part.text.split()):
                patch.replace(part.span, text if part.text else f" {text}")

    def _line_of(self, line: int, column: int) -> int:
        return line + text_from(self._plan, line, _MOST_LINES).count("\n", 0, column)

    def _parts(self, mention: Mention) -> Iterator[_Written]:
        """Where the field's text stands. Each of its lines is an item of a list, or the value of one more label."""
        field = mention.fields[_FIELD]
        text = text_from(self._plan, field.line, _MOST_LINES)
        label = _LABEL.search(text.partition("\n")[0])
        at = label.end() if label else 0
        if not field.text.strip():
            yield _Written(Span(field.line, len(text[:at].rstrip()), at), "")
        for part in filter(str.strip, field.text.split("\n")):
            found = re.compile(r"[\s>]+".join(map(re.escape, part.split()))).search(text, at)
            if not found:
                return
            before = text[: found.start()].rpartition("\n")[2]
            is_item = bool(re.fullmatch(r"\s*(?:[-+*]|\d+[.)])\s+", before))
            yield _Written(Span(field.line, *found.span()), part, is_item)
            at = found.end()

    def _new_field(self, patch: Patch) -> None:
        """In its section, else under its checklist line, else in a new section."""
        like, entry = self._like, self._facts.entry
        holder = next(iter([*of_kind(self._facts, "heading"), *of_kind(self._facts, "checklist")]), None)
        field = like.label(_FIELD, holder) + self._list(like.phase_word(), "").plainly(self._wanted)
        if holder:
            add_field(self._plan, patch, holder, field)
            return
        spot = self._neighbours.for_section()
        heading = like.heading(NewPhase(entry.number, entry.title or "TBD"), spot.level)
        patch.insert(spot.line, [*spot.before, heading, "", field, ""])
