"""The filter's rule, and what the rewording of messages must leave alone."""

import pytest

from renderers.html.messages import PageWords
from renderers.html.search import Searchable, found, rank


@pytest.mark.parametrize(
    ("query", "text", "is_found"),
    [
        ("1", "13, 21 and 1.1", False),
        ("v1", "v1.1", True),
        ("v1.1", "v1.10", False),
        ("phase 1", "A phase with 1 plan", False),
        ("phase 1", "Left from Phase 01.", True),
        ("phase 1", "Left from phase 1.1", False),
        ("“CAFE”,", "Café", True),
        ("c++", "c and d", False),
        ("🚀", "Launch", False),
        ("同步", "离线同步引擎", True),
    ],
)
def test_what_a_query_finds(query, text, is_found):
    assert (rank(Searchable(text), query) is not None) == is_found


def test_a_title_comes_before_a_longer_one_a_part_of_a_word_and_other_text():
    items = [Searchable("Oven", inside=["lid"]), Searchable("Slide"), Searchable("Screw lid"), Searchable("Lid")]
    assert found(items, "lid", lambda item: item) == items[::-1]


@pytest.mark.parametrize(
    "message",
    [
        "CI/CD pipeline: removed",
        "read/write locks: To-Do → Doing",
        "Operation 5 and Sticky notes: added to Next",
        "Edit docs/ROADMAP.md:4 by hand.",
        "4 Till: parked (deferred)",
        "Raku: parked (cancelled)",
        "Export to CSV: renamed to Export CSV (csv) files",
        "Run /gsd-plan-phase 4 --gaps.",
        "Run `stickies use PATH`.",
    ],
)
def test_titles_paths_and_commands_without_a_control_stay(message):
    assert PageWords()(message) == message


def test_a_control_takes_a_commands_place_in_its_sentence():
    said = PageWords()("`stickies check` names 2 more. See `stickies check`.")
    assert said == "The board names 2 more. See the board."
