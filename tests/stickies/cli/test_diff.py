"""`stickies diff`, and what changed since a moment."""

import json
from datetime import UTC, datetime

import pytest

from flowboard.errors import StickiesError
from stickies.services.history.past import changes_since
from stickies.services.project.project import load_board
from tests.support.roadmaps import phase, roadmap, second_milestone, two


def kinds(result):
    return [(change["phase"], change["kind"]) for change in json.loads(result.stdout)["changes"]]


def test_the_working_tree_is_compared_with_head(story, run):
    assert run("diff").stdout.startswith("Kiln\nNo phase or plan changed.\n")
    story.write("# Summary\n", "phases/02-glaze/02-02-SUMMARY.md")
    assert run("diff").stdout == (
        "Kiln\nFinished 1 plan\n"
        f"From HEAD ({story.git('rev-parse', 'HEAD')[:7]}) to the working tree\n"
        "Now 1 of 2 phases done, 1 under way\n\n"
        "In progress\n"
        "  2 Glaze: 1 plan, now at 2/3\n"
        "    ✓ 02-02 Glaze step 2\n"
    )


def test_markdown_between_two_refs(story, run):
    assert run("diff", "start", "half", "--format", "markdown").stdout.partition("(was 0 of 2 done)\n\n")[2] == (
        "#### Finished\n\n- **1 Clay**: 2 plans\n  - ✓ 01-01 Clay step 1\n  - ✓ 01-02 Clay step 2\n\n"
        "#### No longer waiting\n\n- **2 Glaze**\n"
    )


def test_the_json(story, run):
    record = json.loads(run("diff", "half", "--format", "json").stdout)
    assert record["from"] == {"commit": story.git("rev-parse", "half"), "date": "2026-03-10T12:00:00+00:00"}
    assert record["to"] == {"commit": None, "date": None}
    assert record["changes"][1] == {
        "kind": "plans",
        "phase": "2",
        "title": "Glaze",
        "milestone": None,
        "column": "doing",
        "was": None,
        "formerly": None,
        "plans": [{"id": "02-01", "title": "Glaze step 1"}],
        "plans_done": 1,
        "plans_total": 3,
    }


def test_three_dots_leave_out_what_the_other_branch_did(story, run):
    story.git("switch", "-c", "side", "half")
    story.commit(18, two(2, 0) + phase(3, "Till"))
    assert kinds(run("diff", "main...", "--format", "json")) == [("3", "added")]
    assert ("2", "moved") in kinds(run("diff", "main..side", "--format", "json"))


def test_since_a_day_includes_that_day(story, run):
    assert kinds(run("diff", "--since", "2026-03-17", "--format", "json")) == [("2", "moved"), ("2", "plans")]
    assert kinds(run("diff", "--since", "2026-03-18", "--format", "json")) == []
    assert "From the first committed roadmap" in run("diff", "--since", "2020-01-01").stdout


def test_a_shipped_milestone_is_not_removed_work(story, run):
    story.write(second_milestone(phase(3, "Till")))
    text = run("diff").stdout
    assert "Shipped v1.0 Pots" in text
    assert text.endswith("Archived\n  1 Clay\n  2 Glaze\n")


def test_titles_stay_text(story, run):
    story.write(roadmap(phase(9, "a|b \x1b[2J @team #12 1<2 $x$")))
    assert "\x1b[2J" not in run("diff", color=True).stdout
    assert "@\u2060team \\#\u206012 1&lt;2 \\$x\\$" in run("diff", "--format", "markdown").stdout


@pytest.mark.parametrize(
    ("args", "says"),
    [(["a", "b", "c"], "at most two"), (["HEAD", "--since", "7d"], "either"), (["--since", "soon"], "not a date")],
)
def test_bad_arguments(story, run, args, says):
    result = run("diff", *args)
    assert (result.exit_code, says in result.stderr) == (1, True)


def test_changes_since_a_moment(story):
    found = changes_since(story.project, load_board(story.project), datetime(2026, 3, 16, tzinfo=UTC))
    assert [(change.phase.id, change.kind) for change in found] == [("2", "moved"), ("2", "plans")]


def test_a_shallow_clone_cannot_tell(shallow):
    with pytest.raises(StickiesError, match="shallow"):
        changes_since(shallow, load_board(shallow), datetime(2026, 3, 16, tzinfo=UTC))
