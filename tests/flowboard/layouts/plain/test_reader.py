"""A plain roadmap's cards and columns: an invented file for each rule."""

import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flowboard.errors import StickiesError
from tests.support.boards import plain_board as board
from tests.support.paths import FIXTURES

SAMPLE = (FIXTURES / "layouts/plain/ROADMAP.md").read_text(encoding="utf-8")


def cards(text):
    return " ".join(f"{phase.id}:{phase.column}" for phase in board(text).phases)


def messages(text):
    return [(problem.line, problem.message) for problem in board(text).problems]


def test_the_sample():
    found = board(SAMPLE)
    assert found.title == "Kiln Diary"
    assert [(p.label, p.column, p.line, p.plans_done, p.plans_total, p.waiting_on) for p in found.phases] == [
        ("1 Firing log", "done", 5, 2, 2, ()),
        ("2 Glaze recipes", "doing", 10, 1, 3, ()),
        ("3 Shared studio", "todo", 19, 0, 2, ("2",)),
    ]
    second = found.phases[1]
    assert (second.goal, second.stage, second.file) == (
        "Keep every recipe beside the pots that it made.",
        None,
        "ROADMAP.md",
    )
    assert [(plan.id, plan.line) for plan in second.plans[:2]] == [("2/store-recipes", 15), ("2/scale-batch", 16)]
    assert not found.problems


@pytest.mark.parametrize(
    ("one", "two", "ids"),
    [
        ("Phase 0", "Phase 2.5", "0 2.5"),
        ("🏺 Fase IV —", "🔥 Fase V —", "IV V"),
        ("3. Stage B:", "4. Stage C:", "B C"),
        ("Шаг 1.", "Этап 2.", "1 2"),
        ("第三阶段：", "阶段十二：", "3 12"),
        ("1단계", "2단계", "1 2"),
        ("M001:", "M002:", "M1 M2"),
        ("v4.x", "Version 5.0", "v4.x v5.0"),
        ("2.3.1", "2.4.0", "2.3.1 2.4.0"),
        ("Q1 2027", "March 2028", "q1-2027 mar-2028"),
        ("Expedition 1:", "Expedition 2:", "1 2"),
        ("Phase 2:", "Milestone 2:", "2 milestone-2"),
        ("Phase 1 (current):", "Phase 2 —", "1 2"),
        ("[1.1.0] -", "[1.2.0] -", "1.1.0 1.2.0"),
        ("Phase One:", "Phase Two:", "1 2"),
    ],
)
def test_units(one, two, ids):
    found = board(f"# Pots\n\n## {one} Clay\n\n## {two} Glaze\n").phases
    assert (" ".join(p.id for p in found), [p.title for p in found]) == (ids, ["Clay", "Glaze"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("- [x] Phase 1: Clay\n- [ ] Phase 2: Glaze\n", "1:done 2:todo"),
        ("**Phase 1: Clay**\n- [x] Dig\n\n**Phase 2: Glaze**\n- [ ] Mix\n", "1:done 2:todo"),
        ("| Stage | Name | Status |\n|-|-|-|\n| 1 | Clay | Done |\n| 2 | Glaze | WIP |\n", "1:done 2:doing"),
        ("Phase 1: Clay\n- [x] Dig\n\nPhase 2: Glaze\n- [ ] Mix\n", "1:done 2:todo"),
        ("## Milestone 1\n### Phase 1: Clay ✅\n### Phase 2: Glaze\n", "1:done 2:todo"),
        ("## Phase 1: Clay\n### Phase 1.1: Dig ✅\n### Phase 1.2: Sieve\n### Phase 2: Glaze\n", "1:doing 2:todo"),
        ("## Week 1\n### Step 1: Dig ✅\n## Week 2\n### Step 2: Mix\n", "1:done 2:todo"),
        ("## Phase 1: Clay\n## Phase 1: Glaze\n## Phase 1: Clay\n", "1:todo 1-2:todo"),
        ("## Phase 1: A\n## Phase 2: B\n## Done (Phases 1-2)\n## ADR-1: C\n## ADR-2: D\n", "1:todo 2:todo"),
        ("## Completed: v1.0\n## Next — v1.1\n", "v1.0:done v1.1:todo"),
        ("## Done in v3\n- Wheel\n## Next\n- Kiln\n", "wheel:done kiln:todo"),
        (
            "## Recently shipped\n### Wheel\n- a\n## What's next\n### Kiln\n### Racks ✅\n",
            "wheel:done kiln:todo racks:done",
        ),
        ("## In progress\n- [ ] Kiln\n- [x] Wheel\n## Done\n- [ ] Racks\n", "kiln:doing wheel:done racks:todo"),
        ("**Done**\n- Wheel\n\n**To do**\n- Kiln\n", "wheel:done kiln:todo"),
        ("## 1. Short term\n- [x] a\n- [ ] b\n## 2. Long term\n- [ ] c\n", "short-term:doing long-term:todo"),
        ("## Shop (/shop/)\n- [x] a\n## Kiln\n- [ ] b\n", "shop:done kiln:todo"),
        ("## v0.2 Clay ✅\n## v0.2.y Glaze\n## v0.2.z Fire\n", "v0.2:done v0.2.y:todo v0.2.z:todo"),
        ("Plans:\n-Wheel\n    -Pedal\n-Kiln (done)\n-Racks\n", "wheel:todo kiln:done racks:todo"),
        ("-[x] Wheel\n-[ ] Kiln\n", "wheel:done kiln:todo"),
        ("- Wheel\n- Kiln\n\nPass\n-v for more, or\n-q for less.\n", "wheel:todo kiln:todo"),
        ("# Pots\n## Studio\n### Wheel\nA fast one.\n### Kiln\n## Shop\n### Till\n", "wheel:todo kiln:todo till:todo"),
        (
            "## Studio\n| Rank | Work |\n|-|-|\n| ✅ Done | Wheel |\n| High | Kiln |\n"
            "## Shop\n| Rank | Work |\n|-|-|\n| Low | Till |\n## Costs\n| Thing | Price |\n|-|-|\n| Clay | 3 |\n",
            "studio:doing shop:todo",
        ),
        ("## Studio\n### Wheel\n- [x] a\n### Kiln\n- [ ] b\n", "wheel:done kiln:todo"),
        ("# Pots\n## Wheel\nStatus: done\n## Kiln\n- Buy one\n## About\nWords.\n", "wheel:done kiln:todo"),
        ("- [x] Buy a wheel\n- [ ] Fire pots\n  - [x] Bisque\n  - [ ] Glaze\n", "buy-wheel:done fire-pots:doing"),
        ("- ✅ Wheel\n- Kiln\n- ~~Racks~~\n", "wheel:done kiln:todo racks:done"),
        ("- [ ] Add red glaze\n- [ ] Add red clay\n- [x] Café\n", "add-red-glaze:todo add-red-clay:todo cafe:done"),
    ],
)
def test_shapes(text, expected):
    assert cards(text) == expected


@pytest.mark.parametrize(
    ("section", "column"),
    [
        ("## Phase 1: Clay (done)", "done"),
        ("## ✅ Phase 1: Clay", "done"),
        ("## :white_check_mark: Phase 1: Clay", "done"),
        ("## ~~Phase 1: Clay~~", "done"),
        ("## Phase 1: Clay — в работе", "doing"),
        ("## Phase 1（今回・完成）", "done"),
        ("## Phase 1: Clay\n**Due:** May | **Status:** 🟡", "doing"),
        ("## Phase 1: Clay\n- Estado: hecho", "done"),
        ("## Phase 1: Clay\n### Status\nIn progress", "doing"),
        ("## Phase 1: Clay\nStatus: 40%", "doing"),
        ("## Phase 1: Clay (50% complete)", "doing"),
        ("## Phase 1: Clay\n**Progress:** 100%", "done"),
        ("## Phase 1: Clay [x]", "done"),
        ("## Phase 1: Clay (current phase)", "doing"),
        ("## Fase 1: Barro (concluído em 12/03)", "done"),
        ("## Phase 1: Clay\n**Status**\n\nDone", "done"),
        ("## Phase 1: Clay\n已完成：\n- Dig", "done"),
        ("## Shipped\n### Phase 1: Clay", "done"),
        ("| Phase | Status |\n|-|-|\n| 1 | Concluída |\n\n## Phase 1: Clay", "done"),
        ("## Phase 1: Clay (in progress)\n- [x] Dig", "doing"),
        ("## Phase 1: Clay (current)\n- [x] Dig", "done"),
        ("## Phase 1: Clay (current)\n- [ ] Dig", "doing"),
        ("## Phase 1: Clay\n- [~] Dig", "doing"),
        ("## Phase 1: Clay\n- [ ] Dig\n  - [x] Find a spade\n  - a note", "done"),
        ("## Phase 1: Clay\n- ✅ Dig\n- Sieve", "doing"),
        ("## Phase 1: Clay\nDone:\n- Dig\n\nRemaining:\n- Sieve", "doing"),
        ("## Phase 1: Clay\n| Task | Status |\n|-|-|\n| Dig | ✅ |", "done"),
        ("Legend: ✅ done · 🟡 done with limits\n\n## Phase 1: Clay 🟡", "done"),
        # None of these marks anything.
        ("## Phase 1: Testing", "todo"),
        ("## Phase 1: Live", "todo"),
        ("## Phase 1: Complete the wheel", "todo"),
        ("## Phase 1: 完成用户系统", "todo"),
        ("## 🟢 Phase 1: Clay", "todo"),
        ("## 🏗️ Phase 1: Clay", "todo"),
        ("## ✅ Phase 1: Checks\n- [ ] Weigh", "todo"),
        ("## Phase 1: Clay\nDone when: the pit is dug", "todo"),
        ("## Phase 1: Clay\n**Done when:**\n- ✅ The pit is dug", "todo"),
        ("## Phase 1: Clay\n### Acceptance criteria\n- It holds water ✅", "todo"),
        ("## Phase 1: Clay\nStatus: not done", "todo"),
        ("## Phase 1: Clay\n```\n## Phase 7: Code\n- [x] Dig\n```\n<!--\n- [x] Dig\n-->", "todo"),
        ("## Phase 1: Clay\n- ✅ Done\n- 🚧 In progress\n- ⬜ Planned", "todo"),
        ("## Phase 1: Clay\n### Legend\n- [x] Done\n- [ ] To do", "todo"),
        ("- [Phase 1: Clay ✅](#one)\n- [Phase 8: Gone](#eight)\n\n## Phase 1: Clay", "todo"),
        ("## Phase 1: Clay\n- Add the (done) and open lists", "todo"),
    ],
)
def test_status(section, column):
    assert cards(f"# Pots\n\n{section}\n\n## Phase 2: Glaze\n") == f"1:{column} 2:todo"


def test_ideas_and_cancelled_units_are_parked():
    found = board("## Phase 1: A\n## Phase 2: B (cancelled)\n## Ideas\n### Phase 3: C\n")
    assert [(p.id, p.reason) for p in found.parked] == [("2", "cancelled"), ("3", "ideas")]


def test_plain_bullets_of_a_finished_card_are_not_open_work():
    phase = board("## Phase 1: Clay (done)\n- ✅ Dig\n- It was wet\n## Phase 2: Glaze\n").phases[0]
    assert (phase.plans_done, phase.plans_total) == (1, 1)


@pytest.mark.parametrize(
    ("field", "needs"),
    [
        ("", ()),
        ("Depends on: M1", ("M1",)),
        ("- **Requires:** M1–M2", ("M1", "M2")),
        ("Depends on: Glaze", ("M2",)),
        ("Depends on: none, runs in parallel with M2", ()),
        ("Dependencies:\n- Milestone 1\n- M2 (for the colours)", ("M1", "M2")),
    ],
)
def test_only_stated_dependencies(field, needs):
    found = board(f"## M1: Clay\n## M2: Glaze\n## M3: Kiln\n{field}\n")
    assert [phase.depends_on for phase in found.phases] == [(), (), needs]


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        ("## Phase 1: A\n## Phase 2: B\n", 1, "no status recorded"),
        ("- Wheel\n- Kiln\n", 1, "no status recorded"),
        ("## Phase 1: A ✅\n## Phase 2: B\nStatus: simmering\n", 3, "“simmering”, is not understood"),
        ("- [ ] Sweep ✅\n- [x] Mop\n", 1, "its box is empty, but it has a ✅"),
        ("## v1.0\n## v2.0 (shipped)\n## v3.0\n", 1, "To-Do is a guess for v1.0"),
        ("## Phase 1: A ✅\n- [x] Dig\n- [ ] Sieve\n## Phase 2: B\n", 1, "Done, but 1 of its tasks is open"),
        ("## Phase 1: A ✅\nStatus: planned\n## Phase 2: B\n", 2, "Status line says “planned”"),
        ("## Phase 1: A ✅\n## Phase 2: B\nDepends on: Phase 9\n", 3, "not in the roadmap"),
        ("## Phase 1: A ✅\n## Phase 2: B\nDepends on: the kiln\n", 3, "not a card on the board"),
        ("## M1: A\nDepends on: M2\n## M2: B 🚧\nDepends on: M1\n", 2, "depend on one another"),
        ("- [x] Wheel\n\n```\n- [ ] Kiln\n", 3, "never closed"),
    ],
)
def test_problems(text, line, says):
    assert [(at, says in message) for at, message in messages(text)] == [(line, True)]


def test_no_cards_says_how_to_add_one():
    with pytest.raises(StickiesError, match="Looked for phases") as refusal:
        board("# Pots\n\nWe will see.\n")
    assert "stickies card add" in refusal.value.fix


SPELLINGS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "escaped boxes": lambda text: re.sub(r"\[([ x])\]", r"\\[\1\\]", text),
    "underscores": lambda text: text.replace("**", "__"),
    "setext": lambda text: re.sub(r"(?m)^## (.*)", r"\1\n-----", text),
    "closed headings": lambda text: re.sub(r"(?m)^(## .*)", r"\1 ##", text),
    "no-break spaces": lambda text: text.replace("Phase ", "Phase\xa0"),
    "wide colons": lambda text: text.replace(": ", "： ").replace(":**", "：**"),
    "front matter": lambda text: f"---\ntitle: Pots\ntags:\n  - clay\n---\n{text}",
    "reflowed": lambda text: text.replace("made.\n**Depends on:** Phase", "made. **Depends on:**\nPhase"),
    "stars": lambda text: text.replace("\n- ", "\n*   "),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_spellings_read_alike(name):
    def summary(found):
        return [(p.label, p.column, p.goal, p.depends_on, [(t.id, t.done) for t in p.plans]) for p in found.phases]

    assert SPELLINGS[name](SAMPLE) != SAMPLE
    assert summary(board(SPELLINGS[name](SAMPLE))) == summary(board(SAMPLE))


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("".join(f"{'  ' * depth}- [ ] a\n" for depth in range(60)), "more than 40 deep"),
        ("\n" * 200_001, "200,000 lines"),
        ("".join(f"- [ ] t{number}\n" for number in range(10_001)), "10,000 cards"),
        ("".join(f"## Done in v{number}\n" + "- a\n" * 999 for number in range(150)), "10,000 cards"),
    ],
    ids=["nesting", "lines", "cards", "far too many cards"],
)
def test_limits(text, says):
    with pytest.raises(StickiesError, match=says):
        board(text)


PIECES = [*"\n\n\n|#>-*~:()✅🟡 ", "## ", "- ", "[x] ", "[ ]", "Phase 1", "v2.0", "M3", "Done", "Status: ", "**", "十"]
PIECES += ["\n|-|-|\n", "Depends on: ", "Legend", "<summary>", "```", "Next", "\r", "\t", "~~", "(done)", "Stage"]
PIECES += [
    "<!-- stickies: ",
    "cards=items",
    "column=done",
    "ignore",
    " -->",
    "[a](b)",
    "_",
    "`",
    "Ideas",
    "### ",
    "  - ",
]


@settings(max_examples=300)
@given(st.binary(max_size=200) | st.lists(st.sampled_from(PIECES), max_size=50).map("".join))
def test_any_bytes_give_a_board_or_a_clear_error(data):
    with suppress(StickiesError):
        ids = [phase.id.casefold() for phase in board(data).phases]
        assert all(ids)
        assert len(set(ids)) == len(ids)


def test_the_chapters_of_an_essay_are_no_cards():
    with pytest.raises(StickiesError, match="has no cards"):
        board("# Pots\n## Vision\nWords.\n## Thanks\nWords.\n## Licence\nWords.\n")


@pytest.mark.parametrize(
    ("heading", "title"),
    [
        ("Kiln - Development Roadmap", "Kiln"),
        ("Produkt-Roadmap", ""),
        ("Feature roadmap: Kiln", "Kiln"),
        ("The Kiln roadmap (draft)", "Kiln"),
        ("Roadmap for Kiln", "Kiln"),
        ("Roadmap of 2027", ""),
        ("ROADMAP.md", ""),
        ("To do", ""),
        ("Features to implement", ""),
        ("Kiln Diary", "Kiln Diary"),
    ],
)
def test_a_boards_title_leaves_out_the_kind_of_roadmap(heading, title):
    assert board(f"# {heading}\n- [ ] Clay\n").title == title


@pytest.mark.parametrize("form", ["- [ ] {}\n", "## Phase 1: {}\n", "## Phase 1 - {} (done)\n"])
@pytest.mark.parametrize("title", ["--json flag", ".NET port", "/search page"])
def test_a_title_keeps_the_sign_that_begins_a_name(form, title):
    assert board(form.format(title)).phases[0].title == title


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("## v2.0 Shop\n## Version history\n### v1.1 - Current\n### v1.0\n", "v2.0:todo v1.1:done v1.0:done"),
        ("## Changelog\n### v1.1 (Unreleased)\n### v1.0\n", "v1.1:todo v1.0:done"),
        ("## Current version: 0.1.0\n- ✅ Clay\n## Version 0.2.0\n- [ ] Glaze\n", "v0.1.0:done v0.2.0:todo"),
        (
            "## Recently shipped (0.6)\n- Clay\n## Kiln (in progress)\n## Glaze ⏳\n",
            "clay:done kiln:doing glaze:todo",
        ),
        ("| # | Feature |\n|---|---|\n| 1 | ~~Dig clay~~ |\n| 2 | Mix glaze |\n", "dig-clay:done mix-glaze:todo"),
        ("M1 — Clay\n   - Status: done\n\nM2 — Kiln.js hooks\n   - Status: planned\n", "M1:done M2:todo"),
        ("## 1.1 Clay\n- [x] Dig\n## 1.2 Glaze\n- [ ] Mix\n", "clay:done glaze:todo"),
        (
            "## Done\n- Clay\n## To do\n### P1 Glaze\n- [ ] Mix\n### P2 Kiln\n- [ ] Fire\n",
            "clay:done p1-glaze:todo p2-kiln:todo",
        ),
        ("## Phase 1: Argile — COMPLÉTÉE\n## Phase 2: Four — PARTIELLEMENT COMPLÉTÉE\n", "1:done 2:doing"),
        ("## Phase 1: Kil (Tamamlandı)\n## Phase 2: Sır (Devam ediyor)\n", "1:done 2:doing"),
        ("## Phase 1: Clay (Released Q1 2026)\n## Phase 2: Glaze (Planned Q3 2026)\n", "1:done 2:todo"),
    ],
)
def test_more_ways_to_write_a_roadmap(text, expected):
    assert cards(text) == expected


def test_a_checklist_further_down_gives_the_tasks_and_not_the_title():
    found = board("## Phase 1: Clay\n## Phase 2: Glaze\n## Phase 1 Checklist\n- [x] Dig\n- [ ] Wedge\n")
    assert [(phase.label, phase.plans_total) for phase in found.phases] == [("1 Clay", 2), ("2 Glaze", 0)]


def test_success_metrics_do_not_take_a_units_place():
    text = "## Milestone 1: Clay\n## Milestone 2: Glaze\n## Success metrics\n### M1: Ten pots\n- [ ] None cracks\n"
    assert [(phase.title, phase.line) for phase in board(text).phases] == [("Clay", 1), ("Glaze", 2)]


def test_a_status_that_is_not_understood_is_not_called_missing():
    found = board("## Phase 1: Clay\nStatus: Ratified\n## Phase 2: Glaze\nStatus: Mooted\n")
    assert found.phases[0].verdict.reason == "Its Status line says “Ratified”, which is not understood"
    assert not any("no status recorded" in problem.message for problem in found.problems)


@pytest.mark.parametrize("title", ["Café crème", "P2"])
def test_an_id_that_only_repeats_the_title_is_not_shown(title):
    assert board(f"- [x] {title}\n- [ ] Glaze\n").phases[0].label == title


def test_the_tasks_of_one_card_do_not_count_as_cards():
    text = "## Clay\n" + "- [ ] Dig\n" * 10_200 + "## Glaze\n- [ ] Mix\n"
    assert [phase.plans_total for phase in board(text).phases] == [10_200, 1]
