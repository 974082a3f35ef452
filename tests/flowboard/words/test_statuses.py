import pytest

from flowboard.layouts.gsd.roadmap.parser import parse_roadmap
from flowboard.words.statuses import leading_phrase
from tests.support.boards import board_of, columns


@pytest.mark.parametrize(
    ("state", "phrases"),
    {
        "done": [
            *(
                "Done: 100%",
                "Complete (3/3 plans)",
                "Completed on 2026-01-02",
                "Merged to main",
                "Done — see the notes",
            ),
            *("Shipped in v1.2", "Completed Jan 5", "Complete (3/5 rivals beaten)", "✅ Ferdig", "完了（2026年）"),
        ],
        "doing": ["In\xa0progress", "In  progress", "Moved to QA", "In progress since May", "🚧 Complete rewrite"],
        "planned": ["Planning complete", "Context gathered"],
        "todo": ["Not done", "Not started yet", "Pending legal approval"],
        "parked": ["→ merged into **Phase 2**", "Moved to v2.0", "Deferred indefinitely", "Folded into 12"],
        "unknown": [
            *("Complete rewrite needed", "✅ Complete rewrite needed", "Done: 20%", "✅ 20%", "Done (2/5 plans)"),
            *("Merged PR 1 of 3", "Done?", "Done, except the tests", "Verified broken", "Closed beta running"),
            *("Removed the old API", "Skipped tests need fixing", "Active users dashboard", "Testing not started"),
            *(
                "Research failed",
                "Not accepted",
                "Moved to another repository",
                "Merged with Phase 3",
                "Completed 2 tasks",
                "Complete by 2027-01-01",
                "Verified: failed",
                "Implemented — needs testing",
            ),
        ],
    }.items(),
)
def test_a_status_is_its_whole_phrase(state, phrases):
    assert {phrase: leading_phrase(phrase).state for phrase in phrases} == dict.fromkeys(phrases, state)


def test_the_words_of_a_status_keep_their_place_among_wide_gaps():
    assert leading_phrase("🚧   In  progress — half") == ("doing", (0, 1), (4, 16))


@pytest.mark.parametrize(
    "line",
    [
        "### Phase 1: Show the red (DEFERRED) and green (DONE) badges",
        "### Phase 1: Badges for `(DEFERRED)`",
        "### Phase 1: Sign-up — Verified by email",
        "### Phase 1: Search (Done: 20%)",
        "- [ ] **Phase 1: Badges** - Show (DEFERRED) beside each row",
        "- [ ] **Phase 1: Pay** - Cards; vouchers (deferred to v2, see NOTES.md)",
        "- [ ] **Phase 1: Pay** - Cards; vouchers (deferred until 2026-05-01)",
        "- [ ] **Phase 1: Pay** - Cards; vouchers (moved to Phase 5)",
        "- [ ] **Phase 1: Pay** - Cards, with vouchers merged into Phase 5",
        "- [ ] **Phase 1: Notes** — DEFERRED.md is written",
    ],
)
def test_a_word_in_a_description_is_no_mark(line):
    assert columns(line) == {"1": "todo"}


@pytest.mark.parametrize(
    ("title", "total"),
    [
        ("Draw the red (DEFERRED) and green badges", 2),
        ("Draw `(DEFERRED)`", 2),
        ("DEFERRED.md and its index", 2),
        ("SKIPPED-TESTS.md", 2),
        ("SKIPPED tests are listed", 2),
        ("Cards; vouchers (deferred to v2, see dropped.md)", 2),
        ("Badges (DEFERRED)", 1),
        ("Badges (superseded by 01-03)", 1),
        ("SKIPPED: not needed", 1),
    ],
)
def test_only_a_mark_drops_a_plan(title, total):
    roadmap = f"### Phase 1: A\n- [x] 01-01-PLAN.md — Mix\n- [ ] 01-02-PLAN.md — {title}"
    assert board_of(roadmap).phases[0].plans_total == total


@pytest.mark.parametrize(
    "text",
    [
        "### Phase 3: Hives → merged into Phase 12",
        "### Phase 3: Hives (folded into Phase 12)",
        "### Phase 3: Hives *(Superseded by Phase 12)*",
        "- [x] **Phase 3: Hives** → merged into **Phase 12**",
        "- [x] Phase 3: Hives — absorbed by Phase 012",
        "- [ ] ~~Phase 3: Hives~~ merged into [Phase 12](#phase-12)",
        "- [x] **Phase 3: Hives** - List every hive (merged into Phase 12)",
        "- [ ] **Phase 3: Hives** - moved to Phase 12",
        "### Phase 3: Hives\n**Status:** Merged into Phase 12 on 2026-01-02",
        "### Phase 3: Hives\n**Status:** ✅ Complete (rolled into Phase 12)",
        "| Phase | Status |\n|-|-|\n| 3. Hives | → merged into **Phase 12** |",
        "| Phase | Status |\n|-|-|\n| 3. Hives (merged into Phase 12) | - |",
        "| Phase | Status | Notes |\n|-|-|-|\n| 3. Hives | Complete | Merged into Phase 12 |",
    ],
)
def test_ways_to_say_that_a_phase_was_merged(text):
    (mention,) = parse_roadmap(text, "ROADMAP.md").mentions
    assert (mention.title, mention.merged_into) == ("Hives", "12")
    assert "parked" in [mark.state for mark in mention.marks]
