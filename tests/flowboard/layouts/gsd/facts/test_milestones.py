import pytest

from flowboard.ids import milestone_id
from flowboard.layouts.gsd.facts.milestones import Milestones
from flowboard.layouts.gsd.roadmap.parser import parse_roadmap
from flowboard.model import Milestone
from tests.support.boards import board_of, columns, header


def milestones(roadmap, stated=None):
    return Milestones(parse_roadmap(roadmap, "ROADMAP.md"), Milestone(id=stated) if stated else None)


def listed(roadmap):
    return [(m.id, m.name, m.shipped) for m in board_of(f"{roadmap}\n\n## Now\n### Phase 99: Z").milestones]


def test_spellings_of_one_version_are_equal():
    assert {milestone_id(written) for written in ("v2.1", "2.1", " V2.1.0", "v2.01.0.0", "m2.1")} == {"v2.1"}
    different = ("v2", "v2.1", "v2.10", "v2.1.1", "v20", "v2.1-beta", "m2", "launch")
    assert len(set(map(milestone_id, different))) == len(different)


def test_a_trailing_zero_makes_no_second_milestone():
    roadmap = "- ✅ **v2.1.0 Lids** (shipped 2026-01-02)\n## 🚧 v2.1: Lids\n- [ ] Phase 5: A"
    board = board_of(roadmap, {"STATE.md": header(milestone="2.1")})
    assert ([m.id for m in board.milestones], board.phases[0].column) == (["v2.1.0"], "done")
    assert milestones(roadmap).known_as("V2.1") == "v2.1.0"


def test_versions_that_start_again_stay_apart():
    roadmap = "- ✅ v1.0 Sketch - Phase 1 (shipped)\n- 🚧 v1.0.0 Public Launch - Phase 7\n## All\n- [ ] Phase 7: A"
    assert [(phase.milestone, phase.column) for phase in board_of(roadmap).phases] == [("v1.0.0", "todo")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("## v1.2.3.4.5 Jars (shipped)", [("v1.2.3.4.5", "Jars", True)]),
        ("## Milestones\n- ✅ **2.0.1 Jars**", [("v2.0.1", "Jars", True)]),
        ("## 2.0 Jars (Phases 1-3)", [("v2.0", "Jars", False)]),
        ("## Release 2.0: Jars", [("v2.0", "Jars", False)]),
        ("## Milestone 2.0.1: Jars", [("v2.0.1", "Jars", False)]),
        ("## Milestone 2: Jars", [("m2", "Jars", False)]),
        ("| Milestone | Name | Status |\n|-|-|-|\n| 2.0 | Jars | Shipped |", [("v2.0", "Jars", True)]),
        ("- 🚧 **v1.3** — Phasen 7–8 (geplant)\n## v1.3 — Beiträge", [("v1.3", "Beiträge", False)]),
        ("## v1.1 — v1.0 cleanup", [("v1.1", "v1.0 cleanup", False)]),
        ("## 2.1 Overview", []),
        ("## v1.0–v1.4 (planned)", []),
        ("## v2 Ideas\n- A bigger kiln", []),
        ("## v2.0 (Future)\n- A bigger kiln", []),
        ("## Backlog\n- 📋 v3.0 Robots", []),
        ("## v2.0 Future Work\n### Phase 7: A", [("v2.0", "Future Work", False)]),
    ],
)
def test_what_names_a_milestone(text, expected):
    assert listed(text) == expected


FIRST = "- ✅ v1.0 Jars - Phases 1-2 (shipped)\n\n"


@pytest.mark.parametrize(
    "summary",
    ["✅ Completed milestones", "✅ v1.0-v1.4 (Phases 1-9) - SHIPPED", "v1.0 through v1.4 - SHIPPED", "✅ Archive"],
)
def test_a_fold_of_several_milestones_is_none_and_its_phases_have_shipped(summary):
    fold = f"{FIRST}<details><summary>{summary}</summary>\n\n- [ ] Phase 1: A\n{{}}</details>\n"
    assert listed(fold.format("")) == [("v1.0", "Jars", True)]
    board = board_of(fold.format("- Phase 5: B\n") + "\n## Now\n- [ ] Phase 10: C")
    assert {p.id: (p.milestone, p.shipped) for p in board.phases} == {
        "1": ("v1.0", True),
        "5": ("earlier", True),
        "10": (None, False),
    }


def test_a_fold_of_finished_phases_does_not_ship_them():
    board = board_of("## 🚧 v1.0 A\n<details><summary>✅ Completed phases</summary>\n\n- [x] Phase 1: B\n</details>")
    assert [(p.milestone, p.column, p.shipped) for p in board.phases] == [("v1.0", "done", False)]


@pytest.mark.parametrize("before", ["", "Past work: ", "- ", "> ", "    ", "## History ", "### Phase 0: Z\nText "])
def test_a_fold_counts_wherever_it_opens(before):
    fold = "<details open><summary>✅ v1.0 Jars - SHIPPED</summary>\n\n- [ ] Phase 1: A </details>\n\n- [ ] Phase 2: B"
    found = columns(before + fold)
    assert (found["1"], found["2"]) == ("done", "todo")


def test_a_tag_in_a_sentence_opens_no_fold():
    assert columns("## v1.0 (shipped)\nIt has a <details> tag and `<details>`\n## Next\n- [ ] Phase 2: B") == {
        "2": "todo"
    }


@pytest.mark.parametrize(
    ("lines", "oldest_first"),
    [
        (["v3.0 (shipped 2026-01-02)", "v1.1 (shipped 2026-03-02)", "v1.2 (shipped 2026-02-02)"], "v3.0 v1.2 v1.1"),
        (["v1.0 - Phase 3 (shipped)", "v4.0 - Phases 1-2 (shipped)"], "v4.0 v1.0"),
        (["v1.0 - Phase 2 (shipped 2026-01-02)", "v4.0 - Phase 1 (shipped 2026-01-02)"], "v4.0 v1.0"),
        (["v2.0 - Phase 1 (shipped)", "v1.1 - Phases 3-4 (shipped)", "v1.0 - Phases 1-2 (shipped)"], "v1.0 v1.1 v2.0"),
        (["v1.10 (shipped)", "v1.9 (shipped)"], "v1.9 v1.10"),
    ],
)
def test_the_latest_is_by_date_then_phases_then_version(lines, oldest_first):
    found = milestones("".join(f"- {line}\n" for line in ["v0.1 Next (planned)", *lines]))
    assert (list(found.by_id), found.latest_shipped) == ([*oldest_first.split(), "v0.1"], oldest_first.split()[-1])


@pytest.mark.parametrize(
    ("more", "stated", "under_way"),
    [
        ("## Active Milestone (v2.0)", None, "v2.0"),
        ("- 🚧 v2.0 Lids", "v1.0", "v2.0"),
        ("", "v2.0", "v2.0"),
        ("- 📋 v2.0.0 Lids", "v2.0", "v2.0.0"),
        ("- 📋 v2.0 Lids (planned)", None, None),
        ("", "v0.9", None),
    ],
)
def test_a_milestone_is_under_way_before_it_has_phases(more, stated, under_way):
    assert milestones(FIRST + more, stated).under_way == under_way


@pytest.mark.parametrize("line", ["v1.1 Lids: Shipped 2026-03-12", "v1.1 Lids, shipped 2026-03-12 (see the log)"])
def test_a_name_ends_before_the_word_that_it_shipped(line):
    shipped = board_of(f"## Milestones\n\n- {line}\n\n## Phases\n\n- [ ] Phase 4: Till\n").milestones[0]
    assert (shipped.name, shipped.shipped_on) == ("Lids", "2026-03-12")
