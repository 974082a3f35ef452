"""Moves and ticks in a plain roadmap, before anything is written."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flowboard.edit.operations import Move, Tick
from flowboard.errors import StickiesError
from flowboard.model import COLUMNS
from tests.support.boards import bytes_after, in_memory, plain_board, rehearsed


def move(data, card, column):
    return bytes_after("plain", in_memory("", {"ROADMAP.md": data}), Move(card, column))


def tick(data, task, done):
    return bytes_after("plain", in_memory("", {"ROADMAP.md": data}), Tick(task, done))


@pytest.mark.parametrize(
    ("before", "card", "column", "after"),
    [
        ("## M1 A — Shipped\n## M2 B — Queued\n", "M2", "done", "## M1 A — Shipped\n## M2 B — Shipped\n"),
        ("## ✔ M1 A\n## ⏳ M2 B\n", "M1", "todo", "## ⏳ M1 A\n## ⏳ M2 B\n"),
        ("## M1 A (done)\n## M2 B\n", "M1", "todo", "## M1 A\n## M2 B\n"),
        ("## ~~M1 A~~\n## M2 B\n", "M1", "todo", "## M1 A\n## M2 B\n"),
        ("## M1 A\n\nClay.\n## M2 B\n", "M1", "doing", "## M1 A\n\n**Status:** In progress\n\nClay.\n## M2 B\n"),
        ("## M1\nEstado: Pendiente\n## M2", "M2", "doing", "## M1\nEstado: Pendiente\n## M2\n\nEstado: En progreso"),
        ("## M1\nStatus: Done ✅\n## M2\n", "M1", "doing", "## M1\nStatus: In progress 🚧\n## M2\n"),
        ("## M1\nStatus: with the potter\n## M2\n", "M1", "done", "## M1\nStatus: Done — with the potter\n## M2\n"),
        ("- [X] A\n- [ ] B\n", "b", "done", "- [X] A\n- [X] B\n"),
        (
            "| # | Feature |\n|-|-|\n| 1 | ~~Dig~~ |\n| 2 | Mix |\n",
            "mix",
            "done",
            "| # | Feature |\n|-|-|\n| 1 | ~~Dig~~ |\n| 2 | ~~Mix~~ |\n",
        ),
        ("- [x] A\n- [~] B\n", "a", "doing", "- [~] A\n- [~] B\n"),
        ("- [x] A\n- [ ] B\n", "a", "doing", "- [ ] A (in progress)\n- [ ] B\n"),
        ("- [ ] A (in progress)\n- [ ] B\n", "a", "done", "- [x] A\n- [ ] B\n"),
        (
            "| Phase | Status |\n|-|-|\n| 1 | - |\n\n## Phase 1: A (planned)\n## Phase 2: B\n",
            "1",
            "done",
            "| Phase | Status |\n|-|-|\n| 1 | Done |\n\n## Phase 1: A (done)\n## Phase 2: B\n",
        ),
        (
            "## Next\n\n- [ ] Kiln\n  - a note\n\n  ```\n  code\n  ```\n- [ ] Racks\n\n## Done\n\n* [x] Wheel",
            "kiln",
            "done",
            "## Next\n\n- [ ] Racks\n\n## Done\n\n* [x] Wheel\n* [x] Kiln\n  - a note\n\n  ```\n  code\n  ```",
        ),
        (
            "## Now\n\n### Kiln\n\nBig.\n\n---\n\n## Later\n\n### Racks\n\nTall.\n",
            "racks",
            "doing",
            "## Now\n\n### Kiln\n\nBig.\n\n### Racks\n\nTall.\n\n---\n\n## Later\n",
        ),
        (
            "## Planned\n\n- Kiln\n- Racks\n\n## Done\n\n- Wheel\n",
            "kiln",
            "doing",
            "## Planned\n\n- Racks\n\n## In progress\n\n- Kiln\n\n## Done\n\n- Wheel\n",
        ),
    ],
)
def test_a_move_is_written_as_the_author_would(before, card, column, after):
    assert move(before.encode(), card, column).decode() == after


def test_a_file_of_an_unknown_encoding_is_given_no_icon():
    with pytest.raises(StickiesError, match="not UTF-8"):
        move("- :white_check_mark: Café\n- Kiln\n".encode("cp1252"), "caf", "doing")


TITLES = ["Clay", "Glaze tests", "Kiln", "Racks", "Open day"]
STYLES = {
    "remarks": ("## Phase {n}: {title}{mark}\n\n{tasks}\n", ["", " (in progress)", " (done)"]),
    "icons": ("## {mark} v{n}.0 {title}\n{tasks}\n", ["⬜", "🚧", "✅"]),
    "lines": ("### M{n} {title}\n\n- **Status**: {mark}\n{tasks}\n", ["Planned", "WIP", "Shipped"]),
    "bare": ("## {title}{mark}\n\n- [ ] Begin\n{tasks}\n", ["", "", ""]),
    "boxes": ("- [{mark}] {title}\n", [" ", "~", "x"]),
    "rows": ("| {n} | {title} | {mark} |\n", ["Pendente", "Em andamento", "Concluída"]),
    "sections": ("- {title}\n  - a note\n{mark}", ["", "", ""]),
}


@st.composite
def roadmaps(draw):
    name = draw(st.sampled_from(list(STYLES)))
    form, marks = STYLES[name]
    parts = dict.fromkeys(range(3), "")
    for n, title in enumerate(TITLES[: draw(st.integers(2, 5))], 1):
        state = draw(st.integers(0, 2))
        tasks = "".join(f"- [{sign}] Job {at}\n" for at, sign in enumerate(draw(st.text(" x", max_size=3))))
        parts[state if name == "sections" else 0] += form.format(n=n, title=title, mark=marks[state], tasks=tasks)
    if name == "sections":
        text = "".join(f"## {head}\n\n{parts[at]}\n" for at, head in enumerate(["Next", "Now", "Done"]) if parts[at])
    else:
        text = ("| Fase | Nome | Status |\n|-|-|-|\n" if name == "rows" else "") + parts[0]
    text = f"# Pots\n\n{text}".rstrip(draw(st.sampled_from(["", "\n"])))
    return text.replace("\n", draw(st.sampled_from(["\n", "\r\n"]))).encode(draw(st.sampled_from(["utf-8", "utf-16"])))


@settings(max_examples=200)
@given(roadmaps(), st.data())
def test_a_move_reads_back_and_moves_nothing_else(data, choices):
    for _ in range(2):
        before = plain_board(data)
        card, column = choices.draw(st.sampled_from(before.phases)), choices.draw(st.sampled_from(COLUMNS))
        data = move(data, card.id, column)
        after = {phase.id: (phase.title, phase.column, phase.plans_done) for phase in plain_board(data).phases}
        assert after == {p.id: (p.title, column if p is card else p.column, p.plans_done) for p in before.phases}


@given(roadmaps(), st.data())
def test_a_tick_sets_one_task_and_can_be_taken_back(data, choices):
    def plans(version):
        return {plan.id: plan.done for phase in plain_board(version).phases for plan in phase.plans}

    if before := plans(data):
        task = choices.draw(st.sampled_from(list(before)))
        after = tick(data, task, not before[task])
        assert plans(after) == before | {task: not before[task]}
        assert plans(tick(after, task, before[task])) == before


def test_a_card_that_is_a_box_is_ticked_by_its_own_id():
    assert tick(b"- \\[ \\] Buy clay\n- [] Kiln\n", "BUY-CLAY", True) == b"- \\[x\\] Buy clay\n- [] Kiln\n"


@pytest.mark.parametrize(
    ("typed", "says"),
    [("mix", "Choose one of: 1/mix, 2/mix"), ("1", "Name those: 1/mix"), ("zz", "no task")],
)
def test_refused_ticks(typed, says):
    data = "## Phase 1: A\n- [ ] Mix\n## Phase 2: B\n- [ ] Mix\n## Phase 3: C\n- ⬜ Fire\n".encode()
    with pytest.raises(StickiesError, match=says):
        tick(data, typed, True)


@pytest.mark.parametrize(("done", "after"), [("", "1. Sell\n"), ("1. Dig\n2. Mix\n", "1. Dig\n2. Mix\n3. Sell\n")])
def test_a_numbered_item_takes_the_number_of_its_new_place(done, after):
    before = f"## Next\n\n1. Fire\n2. Sell\n\n## Done\n\n{done}"
    assert move(before.encode(), "sell", "done").decode().partition("## Done\n\n")[2].strip() == after.strip()


def test_the_start_of_a_number_names_no_card():
    with pytest.raises(StickiesError, match="no card '1'"):
        tick(b"## Phase 10: Clay\n- [ ] Dig\n## Phase 2: Glaze\n- [ ] Mix\n", "1/dig", True)


def test_the_first_status_in_a_file_of_headings_keeps_every_card():
    after = plain_board(move(b"# Pots\n## Studio\n### Wheel\n### Kiln\n## Shop\n### Till\n", "kiln", "done"))
    assert [(phase.id, phase.column) for phase in after.phases] == [
        ("wheel", "todo"),
        ("kiln", "done"),
        ("till", "todo"),
    ]


HORIZONS = "## Now\n\n- Clay (in progress)\n\n## Next\n\n- Kiln\n  - gas\n- Racks\n\n## Later on\n\n- Shop\n"


def move_to(text, card, place):
    return bytes_after("plain", in_memory("", {"ROADMAP.md": text}), Move.typed(card, place)).decode()


@pytest.mark.parametrize(
    ("card", "place", "after"),
    [
        (
            "kiln",
            "later",
            "## Now\n\n- Clay (in progress)\n\n## Next\n\n- Racks\n\n## Later on\n\n- Shop\n- Kiln\n  - gas\n",
        ),
        ("clay", "Next", "## Now\n\n## Next\n\n- Kiln\n  - gas\n- Racks\n- Clay\n\n## Later on\n\n- Shop\n"),
        (
            "shop",
            "now",
            "## Now\n\n- Clay (in progress)\n- Shop (in progress)\n\n"
            "## Next\n\n- Kiln\n  - gas\n- Racks\n\n## Later on\n",
        ),
        ("shop", "later-on", HORIZONS),
    ],
)
def test_a_move_reaches_the_authors_groups(card, place, after):
    assert move_to(HORIZONS, card, place) == after


def test_an_unknown_group_is_refused_with_those_that_there_are():
    with pytest.raises(StickiesError, match="todo, doing or done, or a group: Now, Next, Later on"):
        move_to(HORIZONS, "kiln", "soon")


def test_a_move_stays_within_its_topic():
    before = "## Studio\n### Planned\n- Kiln\n### Done\n- Clay\n## Shop\n### Planned\n- Till\n### Done\n- Sign\n"
    assert move_to(before, "till", "done").endswith("## Shop\n### Planned\n### Done\n- Sign\n- Till\n")


def test_a_move_rewrites_the_comment_that_holds_a_card():
    before = "## Phase 1: A\n<!-- stickies: column=doing -->\n## Phase 2: B\n"
    assert move_to(before, "1", "done") == before.replace("doing", "done")


def test_a_group_that_is_no_status_leaves_the_column_alone():
    before = "**Studio**\n- [x] Kiln\n- [ ] Clay\n\n**Shop**\n- [ ] Till\n"
    assert move_to(before, "kiln", "shop") == "**Studio**\n- [ ] Clay\n\n**Shop**\n- [ ] Till\n- [x] Kiln\n"


def test_a_card_that_was_begun_can_be_put_off():
    files = in_memory("", {"ROADMAP.md": "## Now\n- Kiln\n  - [x] Bricks\n  - [ ] Door\n## Later\n- Shop\n"})
    moved = rehearsed("plain", files, Move.typed("kiln", "later"))
    assert moved.board.phase("kiln").group == "Later"
    assert moved.written.warnings == ("It is in Doing all the same. 1 of its 2 tasks is done.",)


def test_a_paragraph_is_marked_after_its_name():
    before = "## Plans\n\n**Kiln.** A gas one.\n\n**Shop** — In town.\n"
    assert move_to(before, "kiln", "done") == before.replace("Kiln.", "Kiln (done).")
