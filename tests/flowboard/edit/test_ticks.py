"""Several ticks as one operation give what they would one by one, in few readings, or change nothing."""

import random

import pytest

from flowboard.edit.changes import files_after
from flowboard.edit.editor import Occasion
from flowboard.edit.operations import Tick
from flowboard.edit.target import Target, ToolLock
from flowboard.edit.ticks import MOST_TICKS, Ticks
from flowboard.edit.transaction import rehearse
from flowboard.errors import MoveRefused, StickiesError
from flowboard.memo import no_memo
from tests.support.boards import NOW, edited, files_of, in_memory, layout_named, rehearsed

NESTED = "- [ ] 1. Hull\n  - [ ] 1.1 Ribs\n    - [ ] 1.1.1 Steam\n    - [ ] 1.1.2 Bend\n  - [ ] 1.2 Planks\n"
NESTED += "    - [ ] 1.2.1 Saw\n    - [x] 1.2.2 Plane\n- [ ] 2. Deck\n  - [ ] 2.1 Beams\n  - [ ] 2.2 Caulk\n"
TWO_CARDS = "## Phase 1: Kiln\nStatus: In progress\n- [x] Dig\n- [ ] Mix\n- [ ] Fire\n\n"
TWO_CARDS += "## Phase 2: Shop\nStatus: Shipped\n- [x] Mix\n- [x] Sell\n"
SECTIONS = "## Next\n\n- Mast\n- Sail\n- Oars\n\n## Done\n\n- Hull\n"
PLANS = {
    "statuses": ("plain", "", {"ROADMAP.md": TWO_CARDS}),
    "boxes": ("plain", "", {"ROADMAP.md": "- [x] Hull\r\n- [ ] Mast\r\n- [ ] Mast\r\n- [ ] Sail — planned for Q3"}),
    "icons": ("plain", "", {"ROADMAP.md": "## M1 Kiln\n- ✅ Dig\n- 🚧 Mix\n- ⬜ Fire\n## M2 Shop\n- ⬜ Sell\n"}),
    "utf-16": ("plain", "", {"ROADMAP.md": TWO_CARDS.encode("utf-16")}),
    "sections": ("plain", "", {"ROADMAP.md": SECTIONS}),
    "headings": (
        "plain",
        "",
        {"ROADMAP.md": "## Phase 1: Kiln\n\nBrick.\n\n## Phase 2: Shop\n\nOak.\n\n## Phase 3: Van\n"},
    ),
    "nested": ("kiro", ".kiro/specs", {"boat/tasks.md": NESTED, "raft/tasks.md": NESTED}),
}


def ids_in(layout, files):
    cards = layout_named(layout).read(files, no_memo).phases
    return [task for card in cards for task in [plan.id for plan in card.plans] or [card.id]]


def contents(files, changes=()):
    files = files_after(files, changes)
    return {name: files.read(name, 10**8) for name in files.names()}


@pytest.mark.parametrize("off", [False, True])
@pytest.mark.parametrize("plan", PLANS)
def test_together_they_write_what_they_would_one_by_one(plan, off):
    layout, base, texts = PLANS[plan]
    start, chance = in_memory(base, texts), random.Random(plan)
    every = ids_in(layout, start)
    for tasks in [every, *(chance.choices(every, k=chance.randint(2, len(every))) for _ in range(8))]:
        files = start
        for task in tasks:
            files = files_after(files, rehearsed(layout, files, Tick(task, not off)).changes)
        together = rehearsed(layout, start, Ticks(tuple(tasks), off)).changes
        assert contents(start, together) == contents(files), tasks


def test_the_summary_tells_what_was_set_what_was_so_already_and_which_cards_moved():
    files = in_memory("", {"ROADMAP.md": TWO_CARDS})
    written = rehearsed("plain", files, Ticks(("fire", "1/mix", "1/FIRE", "sell"))).written
    assert written.summary == "1/fire, 1/mix: ticked, and 1 Kiln: Doing → Done; 2/sell: already ticked"
    assert ([line.after for line in written.lines], written.card) == (
        ["Status: Shipped", "- [x] Mix", "- [x] Fire"],
        None,
    )
    written = rehearsed("plain", files, Ticks(("1/mix", "fire"), off=True)).written
    assert (written.summary, written.lines, written.card) == ("1/mix, 1/fire: already open", (), "1")


def test_a_warning_names_its_card():
    files = in_memory("", {"ROADMAP.md": TWO_CARDS.replace("Status: In progress", "<!-- stickies: column=doing -->")})
    [warning] = rehearsed("plain", files, Ticks(("1/mix", "fire"))).written.warnings
    assert warning.startswith("1 Kiln: All its tasks are done, but it stays in Doing.")


def test_namesakes_are_followed_as_they_change_places():
    before = "## Done\n\n### Hull\n\nelm\n\n## Next\n"
    before += "".join(f"\n### Mast\n\n{wood}\n" for wood in ("pine", "oak", "ash"))
    ids = ids_in("plain", in_memory("", {"ROADMAP.md": before}))
    assert ids == ["hull", "mast", "mast-2", "mast-3"]
    done, _, rest = edited(before, Ticks(("mast-3", "mast-2"))).partition("## Next")
    assert ["pine" in done, "oak" in done, "ash" in done, "pine" in rest] == [False, True, True, True]


def test_headings_that_are_opened_stay_tasks():
    before = (
        "## Phase 1: Kiln\n\n### Fire the bowls first (done)\n\n### Fire the bowls again (done)\n\n### Sweep (done)\n"
    )
    ids = ids_in("plain", in_memory("", {"ROADMAP.md": before}))
    after = edited(before, Ticks(tuple(ids[:2]), off=True))
    assert ids_in("plain", in_memory("", {"ROADMAP.md": after})) == ids
    assert after == before.replace("(done)", "(planned)", 2)


@pytest.mark.parametrize(
    ("bad", "says"),
    [
        ("glaze", "There is no task 'glaze'"),
        ("9/mix", "has no card '9'"),
        ("mix", "Choose one of: 1/mix, 2/mix"),
        ("1", "Name those"),
        ("", "There is no task ''"),
    ],
)
def test_one_bad_id_refuses_all_and_is_named(bad, says):
    with pytest.raises(StickiesError, match=f"No box was set, because of '{bad}'.*{says}"):
        edited(TWO_CARDS, Ticks(("fire", bad)))


def test_a_blank_id_is_not_the_only_card_that_is_a_box():
    with pytest.raises(StickiesError, match="There is no task"):
        edited("- [ ] Kiln\n", Tick(" "))


def test_a_card_with_no_box_and_no_task_is_ticked_as_it_would_be_moved():
    done = "## Next\n\n- Mast\n- Oars\n\n## Done\n\n- Hull\n- Sail\n"
    assert edited(SECTIONS, Tick("sail")) == edited(done, Tick("sail")) == done
    assert edited(done, Tick("mast", done=False)) == done
    assert edited(done, Tick("sail", done=False)).endswith("- Sail\n\n## Done\n\n- Hull\n")


def test_a_name_that_is_a_cards_and_a_tasks_ticks_neither():
    with pytest.raises(StickiesError, match=r"both a card and a task. Name the task as kiln/shop"):
        edited("## Planned\n### Kiln\n- [ ] Shop\n### Shop\nA stall.\n", Tick("shop"))


def test_gsds_plans_are_refused_with_the_next_step():
    files = files_of("### Phase 1: Kiln\n- [ ] 01-01-PLAN.md\n- [ ] 01-02-PLAN.md\n")
    with pytest.raises(MoveRefused, match=r"finished by their summaries.*Run the plan"):
        rehearsed("gsd", files, Ticks(("01-01", "01-02")))


@pytest.mark.parametrize("count", [0, MOST_TICKS + 1])
def test_the_limit(count):
    with pytest.raises(StickiesError, match=f"{count} tasks were named. Name from 1 to 500"):
        edited(TWO_CARDS, Ticks(("fire",) * count))


def parents(sign):
    return "".join(f"- [{sign}] {n}. Part\n  - [{sign}] {n}.1 Cut\n  - [{sign}] {n}.2 Sew\n" for n in range(1, 101))


@pytest.mark.parametrize("off", [False, True])
@pytest.mark.parametrize(
    ("layout", "base", "texts"),
    [
        ("plain", "", lambda sign: {"ROADMAP.md": "".join(f"- [{sign}] Part {n}\n" for n in range(200))}),
        ("speckit", "specs", lambda sign: {f"{n:03}-a/tasks.md": f"- [{sign}] T001 Cut\n" for n in range(1, 201)}),
        ("kiro", ".kiro/specs", lambda sign: {"sail/tasks.md": parents(sign)}),
    ],
)
def test_two_hundred_ticks_take_a_few_readings(layout, base, texts, off):
    files, readings = in_memory(base, texts("x" if off else " ")), []

    def editor(files):
        readings.append(files)
        return layout_named(layout).editor(files, no_memo, Occasion(NOW))

    tasks = ids_in(layout, files)
    applied = rehearse(Target(".", base, lambda: files, editor, ToolLock()), files, Ticks(tuple(tasks), off))
    assert {card.column for card in applied.board.phases} == {"todo" if off else "done"}
    assert (len(tasks), len(readings) <= 4) == (200, True)
