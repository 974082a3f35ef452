"""The cells of a new row: its title, its number, its status and what else it says, each in its column."""

from __future__ import annotations

from flowboard.ids import canonical
from flowboard.layouts.plain.edits.contents import Content
from flowboard.layouts.plain.edits.habits import Habits
from flowboard.layouts.plain.edits.numbering import number_after
from flowboard.layouts.plain.edits.tables import blank_in, row_like, rows_beside
from flowboard.layouts.plain.edits.title_places import TitlePlace
from flowboard.markdown.tree import Node, title_span
from flowboard.model import Place
from flowboard.patterns import verbose
from flowboard.text import words
from flowboard.words.languages import field_name

_NUMBER_CELL = verbose(r"(?P<number> [*`]* \#? [A-Za-z]{0,6} -? \d+ (?:\.\d+)* ) (?P<after> \.? [*`]* )")
_NUMBER = verbose(r"\d[\w.]*\+? | \b[A-Z]{1,4}$")
_TELLS_MORE = ("description", "notes", "goal", "details", "summary", "scope")


def new_row(model: TitlePlace, title: str, content: Content, place: Place, habits: Habits, lines: list[str]) -> str:
    """A row like the model's. `title` is what its title's cell holds, marks included."""
    row = model.node
    own = next(at for at, cell in enumerate(row.cells) if cell.span == title_span(row))
    cells = [
        habits.cell(at, place) or content.cells.get(header) or _number(model, at, content.name) or blank_in(row, at)
        for at, header in enumerate(row.headers)
    ]
    if content.name and model.name and not model.signs:  # That cell has only the number.
        title = _renumbered(row.cells[own].text, content.name)
        for at in [at for at in row.title_columns if at > own and not cells[at].strip("-—–")][:1]:
            cells[at] = content.title
    left = [f"{header}: {text}" for header, text in content.cells.items() if header not in row.headers]
    if remark := "; ".join(filter(None, [content.remark, *left])):
        more = [at for at, header in enumerate(row.headers) if field_name(header) in _TELLS_MORE and at != own]
        if more:
            cells[more[0]] = "; ".join(filter(None, [cells[more[0]].strip("-—–"), remark]))
        else:
            title = f"{title} — {remark}"
    cells[own : own + 1] = [title]
    return row_like(row, cells, lines)


def _number(model: TitlePlace, at: int, name: str) -> str | None:
    """The new row's unit, where the model's cell has its own, and else the next number of a first column of those."""
    row = model.node
    if at >= len(row.cells):
        return None
    own = row.cells[at].text
    if name and model.unit:
        number = _NUMBER.search(words(own))
        is_its_unit = number and canonical(model.unit.id).endswith(canonical(number[0].rstrip(".+")))
        return _renumbered(own, name) if at < 2 and is_its_unit and len(own.split()) < 3 else None
    return _next_in_column(row) if at == 0 else None


def _renumbered(cell: str, name: str) -> str:
    """A cell's words with the number of another name."""
    number = _NUMBER.search(name)
    bold = "**" * cell.startswith("**")
    return bold + _NUMBER.sub(number[0] if number else name, words(cell), count=1) + bold


def _next_in_column(row: Node) -> str | None:
    tables = row.parent.parent.below() if row.parent and row.parent.parent else rows_beside(row)
    found = [_NUMBER_CELL.fullmatch(other.cells[0].text) for other in rows_beside(row)]
    own = _NUMBER_CELL.fullmatch(row.cells[0].text)
    numbers = {number["number"] for number in found if number}
    if not own or len(numbers) < len(found):
        return None
    elsewhere = (_NUMBER_CELL.fullmatch(other.cells[0].text) for other in tables if other.headers == row.headers)
    return number_after(own["number"], numbers | {it["number"] for it in elsewhere if it}) + own["after"]
