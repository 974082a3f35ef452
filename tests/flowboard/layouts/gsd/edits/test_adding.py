"""Adding, renaming and removing a phase."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flowboard.edit.card_operations import Add, Order, Remove, Rename
from flowboard.edit.task_operations import AddTask
from flowboard.errors import MoveRefused
from tests.support.boards import bytes_after, files_of, folder, rehearsed

FULL = """\
# Roadmap

## Phases

- [x] **Phase 01: Clay** — Dig it
- [ ] **Phase 02: Glaze** — Mix it

## Phase Details

### Phase 01: Clay ✅
**Goal:** Dig it
**Depends on:** None

---

### Phase 02: Glaze
**Goal:** Mix it
**Depends on:** Phase 01

---

## Progress

| Phase    | Plans | Status      | Completed  |
| -------- | ----- | ----------- | ---------- |
| 1. Clay  | 1/1   | Complete    | 2026-01-02 |
| 2. Glaze | 0/?   | Pending     | —          |

---
*Last updated: 2026-01-02*
"""
SHIPPED = "<details>\n<summary>✅ v1.0 Pots - SHIPPED 2026-01-02</summary>\n\n- [x] Phase 1: Clay\n\n</details>\n"
STUB = "**Goal**: [To be planned]\n**Depends on**: Nothing\n**Requirements**: TBD\n**Plans**: TBD\n"


def after(roadmap, operation, files=None):
    return bytes_after("gsd", files_of(roadmap, files), operation).decode()


def applied(roadmap, operation, files=None):
    return rehearsed("gsd", files_of(roadmap, files), operation)


def test_a_new_phase_has_a_line_a_section_and_a_row_like_its_neighbours():
    expected = (
        FULL.replace("— Mix it\n", "— Mix it\n- [ ] **Phase 03: Kiln** — Fire it\n")
        .replace("## Progress", "### Phase 03: Kiln\n**Goal:** Fire it\n**Depends on:** Phase 02\n\n---\n\n## Progress")
        .replace("—          |\n", "—          |\n| 3. Kiln  | 0/?   | Pending     | —          |\n")
    )
    assert after(FULL, Add("Kiln", "Fire it", needs=("2",))) == expected
    assert after(expected, Remove("3")) == FULL


@pytest.mark.parametrize(
    ("roadmap", "new"),
    [
        ("1. [x] Phase 1 - Clay (completed 2026-01-02)\n   - dug\n", "2. [ ] Phase 2 - Kiln\n"),
        ("- ✅ **Phase 1**: Clay\n", "- 📋 **Phase 2**: Kiln\n"),
        ("- [ ] [Phase 1: Clay](#clay)\n", "- [ ] Phase 2: Kiln\n"),
        ("- [ ] Phase ABC-07: Clay\n", "- [ ] Phase ABC-08: Kiln\n"),
        ("- [ ] Phase A: Clay\n", "- [ ] Phase B: Kiln\n"),
        (
            "| Phase | Name | Status |\n|-|-|-|\n| Phase 1 | **Clay** | ✅ Done |\n",
            "| Phase 2 | **Kiln** | 📋 Not started |\n",
        ),
        ("| # | Phase | Goal |\n|-|-|-|\n| 1 | Clay | Dig |\n", "| 2 | Kiln | - |\n"),
        ("Phase | Status\n-|-\n1. Clay | Complete\n", "2. Kiln | Not started\n"),
        (
            "## Фаза 1 — Глина\n\n**Цель:** Копать\n\n**Зависит от:** нет\n",
            "\n## Фаза 2 — Kiln\n\n**Цель:** TBD\n\n**Зависит от:** нет\n",
        ),
        ("### Phase 2-01: Clay\n- **Goal**: Dig\n", "\n### Phase 2-02: Kiln\n- **Goal**: [To be planned]\n"),
        (SHIPPED, f"\n## Upcoming Phases\n\n- [ ] **Phase 2: Kiln**\n\n### Phase 2: Kiln\n\n{STUB}"),
        (f"{SHIPPED}\n### 🚧 v2.0 Shop (In Progress)\n", f"\n- [ ] **Phase 2: Kiln**\n\n#### Phase 2: Kiln\n\n{STUB}"),
    ],
)
def test_it_is_written_in_whatever_form_the_roadmap_has_and_removed_without_a_trace(roadmap, new):
    result = applied(roadmap, Add("Kiln"))
    assert result.changes[0].after.decode() == roadmap + new
    assert after(roadmap + new, Remove(result.written.card)) == roadmap


def test_a_table_that_lists_the_phases_gets_a_row_and_one_about_some_of_them_does_not():
    listed, some = "| Phase | Owner |\n|-|-|\n| 1 | Kim |\n| 2 | Ana |\n", "\n| Phase | Risk |\n|-|-|\n| 2 | Rain |\n"
    items = "- [ ] Phase 1: Clay\n- [ ] Phase 2: Glaze\n"
    assert after(f"{items}\n{listed}{some}", Add("Kiln")) == f"{items}- [ ] Phase 3: Kiln\n\n{listed}| 3 | - |\n{some}"


def test_it_lies_neither_under_the_backlog_nor_in_a_later_milestone():
    now, later = "## 🚧 v1.0 Pots\n\n### Phase 1: Clay\n**Goal**: Dig\n", "\n## 📋 v2.0 Shop\n\n### Phase 2: Till\n"
    rest = f"{later}\n## Backlog\n\n### Phase 999.1: Mugs\n\n### Phase 3: Appended\n**Goal:** [To be planned]\n"
    assert after(now + rest, Add("Kiln")) == f"{now}\n### Phase 4: Kiln\n**Goal**: [To be planned]\n{rest}"


@pytest.mark.parametrize(
    ("more", "files"),
    [
        ("- [x] ~~Phase 7: Dropped~~\n", {}),
        ("\n## Milestones\n- 📋 **v2.0 Shop** - Phases 5-7 (planned)\n", {}),
        ("", {"phases/07-old/.gitkeep": ""}),
        ("", folder("07-old", "07-CONTEXT") | folder("2026-notes", "NOTES")),
        ("", {"milestones/v0.9-phases/07-old/07-01-PLAN.md": ""}),
        ("", {"milestones/v0.9-ROADMAP.md": "### Phase 7: Old\n"}),
        ("", {"MILESTONES.md": "## v0.9 Old (Shipped: 2026-01-02)\n\n**Phases completed:** 5-7\n"}),
    ],
)
def test_its_number_is_one_that_no_phase_has_had(more, files):
    assert applied(f"- [ ] Phase 1: Clay\n{more}", Add("Kiln"), files).written.card == "8"


@pytest.mark.parametrize(("other", "number", "line"), [("1", "1.3", 4), ("1.1", "1.1.1", 3), ("1.2", "1.3", 4)])
def test_after_a_phase_it_gets_a_decimal(other, number, line):
    roadmap = "".join(f"- [ ] Phase {name}: Part\n" for name in ("1", "1.1", "1.2", "2"))
    assert after(roadmap, Add("Kiln", after=other)).split("\n")[line - 1] == f"- [ ] Phase {number}: Kiln (INSERTED)"


def test_the_backlog_is_begun_above_the_footer_and_counts_on():
    first = after(FULL, Add("Mugs", to="backlog"))
    second = after(first, Add("Jugs", "Pour", to="Backlog"))
    sections = (
        "### Phase 999.1: Mugs (BACKLOG)\n**Goal:** [To be planned]\n\n### Phase 999.2: Jugs (BACKLOG)\n**Goal:** Pour"
    )
    assert second == FULL.replace("---\n*Last", f"## Backlog\n\n{sections}\n\n---\n*Last")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_keeps_the_form_that_it_was_saved_in(encoding):
    def saved(text):
        return ("\ufeff" * encoding.endswith("be") + text.rstrip().replace("\n", "\r\n")).encode(encoding)

    operation = Add("Kiln", needs=("1",))
    assert bytes_after("gsd", files_of(saved(FULL)), operation) == saved(after(FULL, operation))


PIECES = [
    "a",
    "Kiln",
    "DONE",
    "(deferred)",
    "(INSERTED)",
    "✅",
    "-",
    "—",
    ":",
    "|",
    "**",
    "`",
    "~~",
    "<!--",
    "\\",
    "#",
    "2",
]
titles = st.lists(st.sampled_from([*PIECES, "[x](y)", "&amp;", "(2 plans)", "_b_"]), max_size=4)


@given(
    st.sampled_from([FULL, "- [ ] Phase 2: Clay - Dig\n", "| Phase | Status |\n|-|-|\n| 2. Clay | - |\n"]),
    titles,
    titles,
)
def test_any_title_reads_back_as_typed_and_can_be_changed_again(roadmap, before, behind):
    title = " ".join([*before, "pot", *behind])
    added = applied(roadmap, Add(title))
    assert added.board.phase("3").title == title
    assert after(added.changes[0].after, Rename("3", "Kiln")) == after(roadmap, Add("Kiln"))
    assert applied(roadmap, Rename("2", title)).board.phase("2").title == title


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("### Phase 1: `Clay` *pit* (INSERTED) ✅", "### Phase 1: Kiln (INSERTED) ✅"),
        ("### Phase 1: **Clay** pit", "### Phase 1: **Kiln**"),
        ("### Phase 1: [Clay](clay.md) {#one}", "### Phase 1: [Kiln](clay.md) {#one}"),
        ("### Phase 1", "### Phase 1: Kiln"),
        ("- [ ] **Phase 1: Clay\n      pit** - Clay is dug", "- [ ] **Phase 1: Kiln** - Clay is dug"),
        ("- [x] ~~Phase 1: Clay~~ (deferred)", "- [x] ~~Phase 1: Kiln~~ (deferred)"),
        ("<details>\n<summary><b>Phase 1: Clay</b></summary>", "<details>\n<summary><b>Phase 1: Kiln</b></summary>"),
    ],
)
def test_a_rename_changes_only_the_title(line, expected):
    assert after(line, Rename("1", "Kiln")) == expected


def test_a_renamed_phase_keeps_the_work_in_a_folder_of_its_old_name():
    files = folder("01-clay", "01-01-PLAN", "01-01-SUMMARY")
    result = applied("### Phase 1: Clay\n**Goal**: Dig\n", Rename("1", "Kiln"), files)
    assert result.changes[0].after == b"### Phase 1: Kiln\n**Goal**: Dig\n**Folder**: `01-clay`\n"
    assert (result.board.phases[0].plans_done, result.board.problems) == (1, ())
    assert after("### Phase 1: Clay\n", Rename("1", "Wet clay"), files) == "### Phase 1: Wet clay\n"


@pytest.mark.parametrize(
    "rest",
    [
        "\n*Last updated: 2026-01-02*\n",
        "\n*Created: 2026-01-02*\n*Milestone: v1.3 Lids*\n",
        "\n---\n\nThanks for reading.\n",
        "\n</details>\n",
        "\n| Phase | Status |\n|-|-|\n| 1. Clay | Pending |\n",
        "\n<details>\n<summary>✅ v0.9 Old - SHIPPED 2026-01-02</summary>\n</details>\n",
    ],
)
def test_a_removed_section_takes_its_own_parts_and_not_what_follows_it(rest):
    first, section = "### Phase 1: Clay\n", "\n### Phase 2: Kiln\n\n---\n\n#### Notes\n\n```\n---\n## x\n```\n"
    assert after(first + section + rest, Remove("2")) == first + rest


def test_removal_takes_an_empty_folder_and_warns_of_requirements_that_are_left():
    files = {"phases/02-glaze/.gitkeep": "", "REQUIREMENTS.md": "- [ ] **POT-01**: Shiny\n"}
    result = applied(FULL.replace("Mix it\n**D", "Mix it\n**Requirements:** POT-01\n**D"), Remove("2"), files)
    assert result.changes[1] == (".planning/phases/02-glaze/.gitkeep", b"", None)
    assert "No other phase has POT-01" in result.written.warnings[0]


@pytest.mark.parametrize(
    ("roadmap", "operation", "advice"),
    [
        (FULL, Remove("2"), "02-CONTEXT.md.* /gsd-phase --remove 2"),
        (SHIPPED, Remove("1"), "has shipped"),
        (SHIPPED, Add("Kiln", after="1"), "has shipped"),
        ("- [ ] Phase 1: Clay\n", Remove("1"), "the only one"),
        ("### Phase 1: Clay\n### Phase 1: Glaze\n", Rename("1", "Kiln"), "Two open phases"),
        (FULL, Order("2", before="1"), "/gsd-phase --insert"),
        (FULL, AddTask("2", "Mix"), "/gsd-plan-phase"),
    ],
)
def test_what_is_not_safe_is_refused_with_the_way_to_do_it(roadmap, operation, advice):
    with pytest.raises(MoveRefused, match=advice):
        applied(roadmap, operation, folder("02-glaze", "02-CONTEXT"))
