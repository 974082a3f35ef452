"""The line's wording, widths and colours."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from wcwidth import wcswidth

from renderers.statusline import PALETTES, statusline


def notes(total=19, p1=0, top=None, overdue=0, due_soon=0):
    return {"total": total, "p1": p1, "top": top, "overdue": overdue, "due_soon": due_soon}


def board(doing=2, needs_you=0, blocked=0, phase="11 Conflict screen"):
    counts = {"doing": doing, "todo": 1, "done": 2}
    return {"counts": counts, "needs_you": needs_you, "blocked": blocked, "phase": phase}


@pytest.mark.parametrize(
    ("tallies", "line"),
    [
        ((notes(0), None), ""),
        ((notes(), None), "🟨 19"),
        ((notes(p1=2, top="private"), board()), "🟨 2!·19 📋 ▶2 ☐1 ✓2"),
        ((notes(overdue=1, due_soon=3), None), "🟨 19 ⏰1!"),
        ((notes(due_soon=3), None), "🟨 19 ⏰3"),
        ((None, board(doing=0, needs_you=1, blocked=1)), "📋 ☐1 ✓2 👀1 ⛔1"),
    ],
)
def test_the_counts(tallies, line):
    assert statusline(*tallies, width=60) == line


@pytest.mark.parametrize(
    ("tallies", "width", "line"),
    [
        ((notes(), None), 60, "🟨 19 pending"),
        ((notes(1, 1, "Ship"), None), 60, "🟨 1 Ship"),
        ((notes(p1=2, top="Ship", overdue=1), board()), 60, "🟨 19 Ship +18 more ⏰1! 📋 ▶2 ☐1 ✓2 11 Conflict screen"),
        ((None, board(phase="3 日本語の入力と検索")), 21, "📋 ▶2 ☐1 ✓2 3 日本語…"),
        ((notes(p1=2, top="Ship"), board(needs_you=1)), 12, "🟨 2!·19 👀1"),
    ],
)
def test_the_verbose_line(tallies, width, line):
    assert statusline(*tallies, width=width, verbose=True) == line


@given(st.text(max_size=80), st.text(max_size=80), st.integers(1, 100), st.integers(0, 20_000), st.booleans())
def test_the_line_fits_and_colour_changes_nothing_else(top, phase, width, count, verbose):
    tallies = notes(count, count, top, count), board(count, count, count, phase)
    line = statusline(*tallies, width=width, verbose=verbose)
    assert 0 <= wcswidth(line) <= width
    assert re.sub(r"\x1b\[[\d;]+m", "", statusline(*tallies, width=width, verbose=verbose, theme="dark")) == line


def luminance(colour):
    cube = [(colour - 16) // 36, (colour - 16) // 6 % 6, (colour - 16) % 6]
    levels = [8 + 10 * (colour - 232)] * 3 if colour >= 232 else [step and 55 + 40 * step for step in cube]
    linear = [((level / 255 + 0.055) / 1.055) ** 2.4 if level > 10 else level / 255 / 12.92 for level in levels]
    return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def test_each_palette_is_legible_on_its_background():
    assert min((luminance(colour) + 0.05) / 0.05 for colour in PALETTES["dark"].values()) >= 4.5
    assert min(1.05 / (luminance(colour) + 0.05) for colour in PALETTES["light"].values()) >= 4.5
