"""The lifetime board, from archives and folders."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flowboard.errors import NoRoadmap
from flowboard.layouts.gsd.archive.lifetime import LifeReader
from flowboard.layouts.gsd.roadmap.log import read_log
from flowboard.memo import LastAnswers
from tests.support.archives import OPEN, SHIPPED, kiln, life, work


def rows(files):
    return [(p.milestone, p.id, p.title, p.column, p.plans_done) for p in life(files).whole.phases]


def test_every_phase_is_there_and_the_columns_stay():
    board, whole = life(kiln())
    assert rows(kiln()) == [
        ("v1.0", "1", "Clay", "done", 2),
        ("v1.0", "2", "Glaze", "done", 1),
        ("v1.1", "3", "Screw lids", "done", 3),
        ("v2.0", "4", "Till", "doing", 1),
    ]
    assert whole.current == board.current == board.phases
    glaze = whole.phase("2")
    assert (glaze.goal, glaze.depends_on, glaze.plans[0].title) == ("Make it shine", ("1",), "Mix")
    assert (glaze.file, glaze.line, len(glaze.documents)) == (".planning/milestones/v1.0-ROADMAP.md", 6, 2)
    assert [phase.id for phase in whole.phases if phase.unlisted] == ["3"]


def test_a_line_in_the_roadmap_is_filled_in_from_the_archive():
    fold = "\n<details>\n<summary>✅ v1.0 Pots</summary>\n\n- [x] Phase 2: Shine (1/1 plans)\n\n</details>\n"
    whole = life(kiln() | {"ROADMAP.md": SHIPPED + fold + "\n## Phases\n\n### Phase 4: Till\n"}).whole
    assert [(p.id, p.title, p.goal) for p in whole.phases[:2]] == [
        ("1", "Clay", "Dig it"),
        ("2", "Shine", "Make it shine"),
    ]


def test_reused_numbers_are_told_apart_and_edges_stay_in_their_milestone():
    roadmap = "- ✅ v1.0 Pots (shipped 2026-03-05)\n\n## 🚧 v2.0 Shop\n\n- [ ] Phase 1: Clay\n- [ ] Phase 2: Till\n"
    files = {name: text for name, text in kiln().items() if name.startswith("milestones/")} | {"ROADMAP.md": roadmap}
    whole = life(files).whole
    assert [(p.id, p.plans_done) for p in whole.phases] == [("v1.0/1", 2), ("v1.0/2", 1), ("1", 0), ("2", 0)]
    assert whole.phase("v1.0/2").depends_on == ("v1.0/1",)


def test_an_archive_that_copies_the_whole_roadmap_adds_only_its_own_phases():
    copy = "# Roadmap\n\n- [x] Phase 1: Clay\n- [x] Phase 2: Glaze\n- [x] Phase 3: Lids\n"
    copy += "- [ ] Phase 4: Till\n- [ ] Phase 5: Ads\n"
    found = rows(kiln() | {"milestones/v1.1-ROADMAP.md": copy})
    assert [row[:3] for row in found[2:]] == [("v1.1", "3", "Lids"), ("v2.0", "4", "Till")]
    assert len(found) == 4


def test_between_milestones_there_need_be_no_roadmap():
    files = {name: text for name, text in kiln().items() if name != "ROADMAP.md" and "04-till" not in name}
    log = "# Project Milestones: Kiln\n\n## v1.1 Lids (Shipped: 2026-03-12)\n\n**Phases completed:** 3 (3 plans)\n"
    board, whole = life(files | {"MILESTONES.md": log})
    assert (board.title, board.phases, board.milestone.label) == ("Kiln", (), "v1.1 Lids")
    assert [(p.milestone, p.id) for p in whole.phases] == [("v1.0", "1"), ("v1.0", "2"), ("v1.1", "3")]
    with pytest.raises(NoRoadmap):
        life(work("phases/01-clay", 1))


def test_a_folder_of_the_current_milestone_that_no_roadmap_names():
    stray = life(kiln() | work("phases/04.1-refunds", 1, 2) | work("phases/999.1-someday", 0, 1)).whole.phases[-1]
    assert (stray.id, stray.milestone, stray.column, stray.unlisted) == ("4.1", "v2.0", "doing", True)
    assert "No roadmap names it" in stray.verdict.evidence[0].says


def test_a_late_folder_with_an_old_number_is_not_called_shipped():
    stray = life(kiln() | work("phases/01-receipts", 1, 2)).whole.phases[-1]
    assert (stray.title, stray.shipped, stray.column) == ("Receipts", False, "doing")


def test_a_folder_that_was_copied_to_the_archive_counts_once():
    assert rows(kiln() | work("phases/01-clay", 2)) == rows(kiln())


def test_a_damaged_archive_is_a_problem_and_its_folders_still_count():
    whole = life(kiln() | {"milestones/v1.0-ROADMAP.md": "> " * 100 + "x"}).whole
    assert [phase.plans_done for phase in whole.phases] == [2, 1, 3, 1]
    assert [problem.file for problem in whole.problems if "archive" in problem.message] == [
        ".planning/milestones/v1.0-ROADMAP.md"
    ]


@pytest.mark.parametrize(
    ("said", "ranges"),
    [
        ("**Phases completed:** 01-09 (43 plans)", (("1", "9"),)),
        ("**Phases completed:** 86 (1 plan)", (("86", "86"),)),
        ("**Phases completed:** 2 phases (7-8), 2 plans", (("7", "8"),)),
        ("**Phases completed:** 8 phases, 22 plans", ()),
        ("**Phases:** 3 | **Plans:** 9", ()),
    ],
)
def test_a_count_in_the_log_is_no_phase_number(said, ranges):
    assert read_log(f"## v1.0 Pots (Shipped: 2026-03-05)\n\n{said}\n").lines[0].ranges == ranges


folders = st.dictionaries(
    st.builds(
        "{}/{:02}-{}".format,
        st.sampled_from(["phases", "milestones/v1.0-phases", "milestones/v1.1-phases", "milestones/v0.9-phases"]),
        st.integers(1, 5),
        st.sampled_from(["clay", "glaze", "till"]),
    ),
    st.integers(1, 2),
    max_size=6,
)


@given(st.lists(folders, min_size=1, max_size=3))
def test_ids_are_unique_and_a_reader_that_remembers_agrees_with_a_fresh_one(states):
    reader = LifeReader(LastAnswers())
    for state in states:
        files = {"ROADMAP.md": SHIPPED + OPEN, "milestones/v1.0-ROADMAP.md": kiln()["milestones/v1.0-ROADMAP.md"]}
        for folder, done in state.items():
            files |= work(folder, done)
        whole = life(files, reader).whole
        assert whole == life(files).whole
        assert [whole.phase(phase.id) for phase in whole.phases] == list(whole.phases)
        summaries = [plan.summary for phase in whole.phases for plan in phase.plans if plan.summary]
        assert len(summaries) == len(set(summaries))


def restarted(second):
    """Two archives whose ranges both begin at 1."""
    first = "# Milestone v1.0: Pots\n\n- [x] Phase 1: Foundation\n- [x] Phase 2: Glaze\n"
    roadmap = "- ✅ v1.0 Pots - Phases 1-2 (shipped 2026-03-05)\n- ✅ v1.1 Lids - Phases 1-3 (shipped 2026-03-12)\n"
    second = f"# Milestone v1.1: Lids\n\n- [x] Phase 1: Foundation\n- [x] Phase 2: {second}\n- [x] Phase 3: Seal\n"
    return {"ROADMAP.md": roadmap, "milestones/v1.0-ROADMAP.md": first, "milestones/v1.1-ROADMAP.md": second}


def test_an_archive_that_counts_from_the_start_repeats_no_phase():
    assert [row[:2] for row in rows(restarted("Glaze"))] == [("v1.0", "1"), ("v1.0", "2"), ("v1.1", "3")]


def test_one_title_that_recurs_after_numbering_starts_again_is_new_work():
    assert [row[1] for row in rows(restarted("Thread"))] == ["v1.0/1", "v1.0/2", "1", "2", "3"]


def test_an_archive_may_have_words_after_its_version():
    files = {name.replace("v1.0-ROADMAP", "v1.0-first-pots-ROADMAP"): text for name, text in kiln().items()}
    assert rows(files) == rows(kiln())
    assert [milestone.id for milestone in life(files).whole.milestones] == ["v1.0", "v1.1", "v2.0"]


def test_a_folder_that_begins_with_a_version_lies_in_that_milestone():
    files = kiln() | {"phases/v1.1-01-hinges/01-01-PLAN.md": "", "phases/v1.1-01-hinges/01-01-SUMMARY.md": ""}
    assert [(row[0], row[4]) for row in rows(files) if row[2] == "Hinges"] == [("v1.1", 1)]


@pytest.mark.parametrize(("first", "second"), [("v1.0", "v1.1"), ("v3.0", "v1.1")])
def test_a_dependency_survives_dates_that_are_out_of_order(first, second):
    files = {
        "ROADMAP.md": f"- ✅ {first} Pots (shipped 2026-03-09)\n- ✅ {second} Lids (shipped 2026-03-02)\n\n"
        "## 🚧 v4.0 Shop\n\n### Phase 1: Till\n",
        f"milestones/{first}-ROADMAP.md": "### Phase 1: Clay\n### Phase 2: Glaze\n",
        f"milestones/{second}-ROADMAP.md": "### Phase 3: Lids\n**Depends on**: Phase 2\n",
    }
    assert life(files).whole.phase("3").depends_on == ("2",)


def test_an_archived_phase_needs_no_later_work_that_took_the_number():
    files = {
        "ROADMAP.md": "- ✅ v1.0 Pots (shipped)\n\n## 🚧 v2.0 Shop\n\n### Phase 2: Till\n### Phase 3: Door\n",
        "milestones/v1.0-ROADMAP.md": "### Phase 3: Lids\n**Depends on**: Phase 2\n",
    }
    assert life(files).whole.phase("v1.0/3").depends_on == ()
