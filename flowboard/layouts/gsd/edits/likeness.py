"""A new phase's heading, checklist line, fields and row, each written as its neighbours' are."""

import re
from collections import Counter
from functools import cached_property
from typing import NamedTuple

from flowboard.layouts.gsd.edits.grids import Grid
from flowboard.layouts.gsd.edits.neighbours import Neighbours
from flowboard.layouts.gsd.edits.plan import OpenPlan
from flowboard.layouts.gsd.edits.statuses import not_started
from flowboard.layouts.gsd.edits.titles import end_of_markup, spelled_in, text_from, title_span
from flowboard.layouts.gsd.roadmap.records import Mention
from flowboard.markdown.tables import split_row
from flowboard.patterns import verbose
from flowboard.words.languages import ENGLISH, LANGUAGES, NOTHING, PHASE, PLAIN_LABEL, WORD_END, field_name

_USUAL_FIELDS = ("goal", "depends on", "requirements", "plans")
_LABEL = verbose(
    rf"""(?P<open> (?:^\s*[-+*>][ ]|^\s+)? (?P<bold>\*\*)? ) (?P<name> (?(bold) [^*_:]{{1,60}} | \b(?:{PLAIN_LABEL}) ) )
    (?P<close> (?(bold) (?: [:：][ ]?\*\* | \*\*[ ]?[:：] ) | [ ]?[:：] ) [ ]? )""",
    re.IGNORECASE,
)
_NO_PLANS = re.compile(r"(?:0 ?/ ?(?:tbd|\?+|0|[-—–])|tbd|[-—–?])", re.IGNORECASE)
_NUMBERED_ITEM = re.compile(r"^(\s*)(\d+)(?=[.)]\s)")


class NewPhase(NamedTuple):
    """`goal` is Markdown already, and `tag` is INSERTED, BACKLOG or nothing."""

    number: str
    title: str
    goal: str = ""
    tag: str = ""


class Likeness:
    """Writes the lines of a phase among these neighbours. Without any, the rest of the file or GSD shows how."""

    def __init__(self, plan: OpenPlan, neighbours: Neighbours) -> None:
        self._plan, self._neighbours = plan, neighbours

    def heading(self, new: NewPhase, level: int) -> str:
        """Its section's first line."""
        model = self._model([it for it in self._sections if self._plan.opener(it).kind == "heading"])
        lead, between, end = self._frame(model) if model else (self.phase_word(), ": ", "")
        lead = re.sub(r"^[\s#]*(?:\d[\d.]*\s+)?", "", lead)
        start = f"{'#' * level} {lead}{self._number(new.number, model)}{between}"
        end += f" ({new.tag})" if new.tag else ""
        return start + spelled_in("heading", new.title, lambda way: start + way + end) + end

    def item(self, new: NewPhase) -> str:
        """Its checklist line, with its goal where the others have a description."""
        items = self._neighbours.mentions("checklist")
        model = self._model(items)
        lead, between, end = self._frame(model) if model else (f"- [ ] **{self.phase_word()}", ": ", "**")
        if model and (counted := _NUMBERED_ITEM.match(self._plan.line(items[0].line))):
            lead = _NUMBERED_ITEM.sub(rf"\g<1>{int(counted[2]) + 1}", lead)
        start = f"{lead}{self._number(new.number, model)}{between}"
        end += f" ({new.tag})" if new.tag else ""
        joints = [joint for item in items[:10] if (joint := self._joint(item))]
        if new.goal and (joints or not self._sections):
            end += next(iter(joints), " - ") + new.goal
        return start + spelled_in("checklist", new.title, lambda way: start + way + end) + end

    def fields(self, new: NewPhase) -> list[str]:
        """The lines below its heading. GSD would give a section with no goal or needs those of the next."""
        plan, sections = self._plan, self._sections
        model = max(sections[:5], key=_fullness, default=None)
        own = {name: field.line for name, field in model.fields.items()} if model else {}
        is_english = "goal" not in own or self.label("goal").isascii()
        values = {
            "goal": new.goal or ("[To be planned]" if is_english else "TBD"),
            "depends on": self.nothing(),
            "requirements": "TBD",
            "plans": "TBD",
            "status": not_started(plan, "status"),
        }
        names = [name for name in sorted(own, key=own.__getitem__) if name in values] or list(_USUAL_FIELDS)
        if "goal" not in names:
            names.insert(0, "goal")
        if new.tag == "BACKLOG":
            names = [name for name in names if name not in ("depends on", "status")]
        is_spaced = not model or not plan.line(model.line + 1).strip()
        lines = [""] * is_spaced
        for name in names:
            if name != names[0] and name in own and not plan.line(own[name] - 1).strip():
                lines.append("")
            has_hard_break = name in own and name != names[-1] and plan.line(own[name]).endswith("  ")
            lines.append(self.label(name, model) + values[name] + "  " * has_hard_break)
        return lines

    def row(self, new: NewPhase, grid: Grid) -> str:
        """Its row. A cell of which nothing is known yet holds what the table's empty cells do."""
        at = grid.table.at
        rows = [it for it in self._plan.mentions if it.line in grid.rows and it.kind == "row"]
        own = [it for it in self._neighbours.mentions("row") if it.line in grid.rows]
        model = self._model(own or rows[::-1])
        cells = [self._blank(grid, index) for index in range(grid.table.width)]
        for name, index in at.items():
            cells[index] = self._cell(name, new, grid, model if own else None) or cells[index]

        def with_title(way: str) -> str:
            return grid.new_row(self._named(cells, new.number, way, grid, model))

        return with_title(spelled_in("row", new.title, with_title, grid.header))

    def label(self, name: str, section: Mention | None = None) -> str:
        """What a field begins with: in the roadmap's words for it, and the style of this section or another."""
        own = self._labels(section) if section else []
        labels = [*own, *(found for other in self._sections[:20] for found in self._labels(other))]
        with_values = (it for it in labels if it.string[it.end() :].strip())
        same = next((it for it in with_values if field_name(it["name"]) == name), None)
        usual = self._plan.author.language.written.label if name == "status" else name.capitalize()
        styles = [it for it in labels if it["bold"]] or labels
        style = same if same in own else next(iter(styles), None)
        if not style:
            return f"**{usual}**: "
        close = style["close"].rstrip()
        return f"{style['open']}{same['name'] if same else usual}{close}" + " " * (not close.endswith("："))

    def nothing(self) -> str:
        """What a phase that needs no other is said to depend on."""
        fields = (mention.fields.get("depends on") for mention in self._plan.mentions if mention.kind != "row")
        said = (
            re.match(rf"(?i)(?:{NOTHING})(?={WORD_END}\s*(?:$|[(（.—–-]))", field.text) for field in fields if field
        )
        if found := next((it for it in said if it and it[0].lower() not in ("tbd", "independent")), None):
            return found[0]
        name = re.sub(r"[*:：]", "", self.label("depends on")).strip(" -+>").lower()
        language = next((it for it in LANGUAGES if re.fullmatch(it.names["depends on"], name)), ENGLISH)
        return next(filter(str.isalpha, language.nothing.replace("?", "").split("|"))).capitalize()

    def phase_word(self) -> str:
        """`Phase `, in the file's language."""
        for mention in (*self._neighbours.mentions("heading"), *self._plan.mentions):
            before = self._plan.line(at.line)[: at.start] if (at := mention.number_at) else ""
            if found := re.search(rf"(?i)(?:{PHASE})\s*$", before):
                return found[0]
        return "Phase "

    @cached_property
    def _sections(self) -> list[Mention]:
        """The neighbours' and then the others. Those that GSD appended come last, as they have GSD's looks."""
        others = [it for it in reversed(self._plan.mentions) if it.kind == "heading" and not it.weak]
        own = self._neighbours.mentions("heading")
        return [*sorted(own, key=lambda it: it.is_new), *sorted(others, key=lambda it: it.is_new)]

    def _labels(self, section: Mention) -> list[re.Match[str]]:
        lines = sorted({field.line for field in section.fields.values()})
        return [found for line in lines for found in _LABEL.finditer(self._plan.line(line).replace("__", "**"))]

    def _model(self, mentions: list[Mention]) -> Mention | None:
        """The nearest that is as plain as a new one will be."""

        def oddness(mention: Mention) -> tuple[bool, ...]:
            is_marked = any(mark.state not in ("todo", "planned") for mark in mention.marks if mark.place != "status")
            is_like_it = ("." in mention.number) <= ("." in self._neighbours.number)
            return mention.struck, not mention.title, not is_like_it, mention.kind != "row" and is_marked

        return min((mention for mention in mentions[:10] if mention.number_at), key=oddness, default=None)

    def _number(self, number: str, model: Mention | None) -> str:
        written = re.match(r"\D*(0\d+)", self._plan.number_as_written(model)) if model else None
        return re.sub(r"\d+", lambda whole: whole[0].zfill(len(written[1])), number, count=1) if written else number

    def _frame(self, model: Mention, start: int = 0) -> tuple[str, str, str]:
        """What a line has from a column up to its number, from there to its title, and after that, less its marks."""
        plan, number = self._plan, model.number_at
        assert number
        text = plan.line(number.line)
        lead = text[: number.start]
        for mark in sorted(model.marks, key=lambda it: it.span, reverse=True):
            if mark.span.line == number.line and start <= mark.span.start < number.start and mark.state != "todo":
                lead = lead[: mark.span.start] + self._open_mark(mark.text, mark.place) + lead[mark.span.end :].lstrip()
        lead = re.sub(r"~~|\[(?![^\[\]]*\])", "", lead[start:])
        title = title_span(plan, model, model.title)
        between = text[number.end : title.start] if title else ": "
        between = re.sub(r"~~|\]\([^()]*\)|\s*\([^()]*\)|\s*\[[^\[\]]*\]|\[", "", between)
        before_title = re.sub(r"^\s*[-+*]\s", "", lead) + between
        still_open = (mark for mark in ("**", "__") if before_title.count(mark) % 2)
        return lead, between, "".join(still_open) or "*" * (before_title.count("*") % 2)

    def _open_mark(self, mark: str, place: str) -> str:
        if place == "box":
            return "[ ] " if mark.startswith("[") else f"{self._plan.author.icon('todo')} "
        return ""

    def _joint(self, item: Mention) -> str:
        """What stands between a checklist line's title and its description."""
        if not (title := title_span(self._plan, item, item.title)):
            return ""
        end = end_of_markup(self._plan, title)
        found = re.match(
            r"(?: \([^()]*\))?( ?(?:[—–]|--?|:) )(?!completed? \d)", text_from(self._plan, title.line)[end:]
        )
        return found[1] if found else ""

    def _named(self, cells: list[str], number: str, title: str, grid: Grid, model: Mention | None) -> list[str]:
        """The cells with the number and the title where the model has them: in one cell, or each in its own."""
        at, cells = grid.table.at, list(cells)
        number, title_in = self._number(number, model), at.get("name", at["phase"])
        if not (model and model.number_at):
            number_in = at.get("number", at["phase"])
            cells[title_in] = title
            cells[number_in] = f"{number}. {title}" if number_in == title_in else number
            return cells
        own = split_row(self._plan.line(model.line), model.line)
        number_in = sum(cell.span.end <= model.number_at.start for cell in own)
        lead, between, end = self._frame(model, own[number_in].span.start)
        if number_in == title_in and model.title:
            cells[number_in] = f"{lead}{number}{between}{title}{end}"
            return cells
        behind = self._plan.line(model.line)[model.number_at.end : own[number_in].span.end].replace("~~", "")
        cells[number_in] = lead + number + re.sub(r"[^*_.].*", "", behind)
        if number_in != title_in:
            is_bold = any(cell.text.startswith("**") for cell in own[title_in : title_in + 1])
            cells[title_in] = f"**{title}**" if is_bold else title
        return cells

    def _cell(self, name: str, new: NewPhase, grid: Grid, neighbour: Mention | None) -> str:
        column = grid.column(grid.table.at[name])
        if name == "goal":
            return new.goal.replace("|", r"\|")
        if name == "milestone":
            beside = grid.table.cells(self._plan.line(neighbour.line), 0)[0].get(name) if neighbour else None
            return beside.text if beside else self._neighbours.milestone or ""
        if name == "status":
            return "Backlog" if new.tag == "BACKLOG" else not_started(self._plan, "cell")
        if name == "plans":
            usual = "0/TBD" if not column or any("/" in text for text in column) else "TBD"
            return _commonest([text for text in column if _NO_PLANS.fullmatch(text)]) or usual
        return ""

    def _blank(self, grid: Grid, index: int) -> str:
        own = [text for text in grid.column(index) if not text.strip("-—– ")]
        blanks = own or [it for other in range(grid.table.width) for it in grid.column(other) if it in ("-", "—", "–")]
        return _commonest(blanks) if blanks else "-"


def _fullness(section: Mention) -> tuple[bool, int]:
    return bool(section.fields) and not section.is_new, len(section.fields.keys() & _USUAL_FIELDS)


def _commonest(texts: list[str]) -> str:
    return Counter(texts).most_common(1)[0][0] if texts else ""
