"""One roadmap, saved in each way that editors and formatters save it, gives one board and can still be edited."""

import re
import textwrap

import pytest

from flowboard.edit.operations import Move
from tests.support.boards import board_of, bytes_after, files_of

ROADMAP = """\
# Roadmap: Pottery

## Milestones

- ✅ **v1.0 First Firing of the Small Kiln in the Old Garden Shed** - Phase 1 (shipped 2026-01-05)
- 🚧 **v1.1 Open Studio** - Phases 2-6 (in progress)

## Phases

- [x] **Phase 1: Clay** - Dig, sieve and dry enough clay for a year of pots
- [x] **Phase 2: Glaze** - Mix a clear glaze that suits the clay (completed 2026-02-01)
- [ ] **Phase 3: A Kiln That Is Large Enough for Every Pupil** - Build it (in progress)
- [ ] **Phase 4: Shop** - Sell mugs and bowls at the gate on Saturday mornings
- [ ] **Phase 6: Fair** - A stall in town, with a wheel to try (DEFERRED to v2.0)

## Phase 3: A Kiln That Is Large Enough for Every Pupil

**Goal**: Fire forty pots at once without cracking any of them
**Depends on**: Phase 1 (the bricks are made of it), Phase 2
**Requirements**: KILN-01, KILN-02
**Status**: In progress since the bricks arrived
**Success Criteria** (what must be TRUE):
1. It reaches twelve hundred degrees within eight hours of being lit
2. It cools overnight
**Plans**: 0/2 plans executed

Plans:
- [ ] 03-01-PLAN.md — Lay the floor and the walls, and leave them to dry for a week
- [ ] 03-02-PLAN.md — Fit the door

## Phase 4: Shop

**Goal:** Sell what comes out
**Depends on:** Can start once Phase 3 is done
**Status:** Not started

## Phase 5: Classes

**Goal**: Teach on Tuesdays
**Depends on**: Phases 3-4

## Progress

| # | Phase | Plans | Status | Completed |
|---|---|---|---|---|
| 2 | Glaze | 2/2 | Complete | 2026-02-01 |
| 3 | A Kiln That Is Large Enough for Every Pupil | 0/2 | In progress | - |
| 4 | Shop | 0/0 | Not started | |
"""


def by_line(pattern, new):
    return lambda text: re.sub(pattern, new, text, flags=re.MULTILINE)


def filled(width):
    """As Prettier's `--prose-wrap always` does: a paragraph's lines are run together, and then cut at the width."""

    def fill(line):
        marker = re.match(r"- (\[.\] )?|\d\. |", line)[0]
        options = {"subsequent_indent": " " * len(marker), "break_on_hyphens": False, "break_long_words": False}
        # A line that began with a dash would be a new item.
        glued = re.sub(r"(?<=\S) (?=- )", "\0", line)
        return line if line.startswith(("#", "|")) else textwrap.fill(glued, width, **options).replace("\0", " ")

    def rewrite(text):
        joined = re.sub(r"(?<=\S)\n(?=\*\*)", " ", text).replace(":\n1.", ":\n\n1.").replace(":\n-", ":\n\n-")
        return "\n".join(map(fill, joined.split("\n")))

    return rewrite


SPELLINGS = {
    "as written": str,
    "escaped boxes": by_line(r"\[([ x])\]", r"\\[\1\\]"),
    "underscores for bold": by_line(r"\*\*", "__"),
    "underlined headings": by_line(
        r"^(##?) (.*)", lambda found: f"{found[2]}\n{'=' * 9 if found[1] == '#' else '-' * 9}"
    ),
    "closed headings": by_line(r"^(#+) .*", r"\g<0> \1"),
    "no outer pipes": by_line(r"^\| ?(.*)\|$", r"\1"),
    "front matter under the title": by_line(r"^# .*", "\\g<0>\n\n---\nnext:\n  - ✅ Phase 9: Hidden\n---"),
    "full-width colons": by_line(": ?", "："),
    "no-break spaces": by_line(r"(?<=\w) (?=\w)", "\xa0"),
    "doubled spaces": by_line(r"(?<=[a-z]) (?=\w)", "  "),
    "CRLF and wrapped": lambda text: filled(80)(text).replace("\n", "\r\n"),
    **{f"wrapped at {width}": filled(width) for width in range(36, 104, 4)},
}


def essence(board):
    phases = [
        (p.id, p.title, p.column, p.milestone, p.goal, p.depends_on, p.requirements, p.criteria, p.completed)
        for p in board.phases
    ]
    plans = [(plan.id, plan.title, plan.done) for phase in board.phases for plan in phase.plans]
    parked, problems = [(p.id, p.title) for p in board.parked], [problem.phase for problem in board.problems]
    return board.title, board.milestones, phases, plans, parked, problems


def test_the_roadmap_as_written():
    board = board_of(ROADMAP)
    assert [(phase.id, phase.column, phase.depends_on) for phase in board.phases] == [
        ("1", "done", ()),
        ("2", "done", ()),
        ("3", "doing", ("1", "2")),
        ("4", "todo", ("3",)),
        ("5", "todo", ("3", "4")),
    ]
    assert ([phase.id for phase in board.parked], board.phase("3").plans_total) == (["6"], 2)


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_each_spelling_gives_the_same_board(spelling):
    assert essence(board_of(SPELLINGS[spelling](ROADMAP).encode())) == essence(board_of(ROADMAP))


@pytest.mark.parametrize(("number", "column"), [("2", "doing"), ("3", "todo"), ("4", "done"), ("5", "doing")])
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_move_reads_back_and_changes_nothing_else(spelling, number, column):
    files = files_of(SPELLINGS[spelling](ROADMAP).encode())
    before = board_of(SPELLINGS[spelling](ROADMAP).encode())
    after = board_of(bytes_after("gsd", files, Move(number, column)))
    assert {p.id: p.column for p in after.phases} == {p.id: p.column for p in before.phases} | {number: column}
    assert [(p.title, p.goal, p.depends_on, p.criteria) for p in after.phases] == [
        (p.title, p.goal, p.depends_on, p.criteria) for p in before.phases
    ]


def test_a_field_that_the_reader_does_not_know_ends_the_one_before_it():
    assert board_of("### Phase 1: A\n\n**Status**: Done **Scope**: Dig the\nclay").phases[0].column == "done"


def test_an_escaped_box_is_replaced_whole():
    files = files_of("- \\[ \\] __Phase 1: A__ - B\n")
    assert bytes_after("gsd", files, Move("1", "done")) == b"- [x] __Phase 1: A__ - B\n"


@pytest.mark.parametrize("above", ["**Status:** Done", "Status: Done", "It is finished.\n**Status:** Done"])
def test_a_field_above_a_rule_is_no_heading(above):
    assert board_of(f"### Phase 1: A\n\n{above}\n---\n").phases[0].column == "done"


def test_names_from_code_and_a_chinese_colon_stay_in_a_title():
    board = board_of("### Phase 1: Tidy __init__.py and __pycache__\n### Phase 2：后端：会话")
    assert [phase.title for phase in board.phases] == ["Tidy __init__.py and __pycache__", "后端：会话"]
