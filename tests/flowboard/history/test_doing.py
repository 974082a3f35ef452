"""How long a phase has been in Doing."""

from datetime import UTC, datetime, timedelta

from stickies.services.history.past import doing_since
from stickies.services.project.project import load_board
from tests.support.roadmaps import phase, roadmap, two


def days(project, seconds=None):
    return {name: when.day for name, when in doing_since(project, load_board(project), seconds).items()}


def test_the_last_entry_counts(story):
    story.commit(18, two(1, 2))
    assert days(story.project) == {"1": 18, "2": 17}
    story.commit(19, two(1, 0))
    story.commit(20, two(1, 1))
    assert days(story.project) == {"1": 18, "2": 20}


def test_a_new_number_or_an_unreadable_commit_does_not_restart_the_clock(story):
    story.commit(18, "# Nothing\n")
    story.commit(19, roadmap(phase(1, "Glaze", 1, 3)))
    assert days(story.project) == {"1": 17}


def test_a_move_that_is_not_committed_has_no_date(story):
    story.write(two(1, 1))
    assert days(story.project) == {"2": 17}


def test_a_shallow_clone_gives_no_date_that_it_cannot_see(shallow):
    assert days(shallow) == {}


def test_a_walk_that_runs_out_of_time_goes_on_at_the_next_call(story):
    story.commit(18, two(2, 2))
    assert [days(story.project, -1) for _ in range(3)] == [{}, {}, {"2": 17}]


def test_show_tells_it_and_the_committed_board_does_not(repo, run):
    for ago, clay in ((9, 0), (3, 1)):
        repo.commit((datetime.now(UTC) - timedelta(days=ago, hours=1)).isoformat(timespec="seconds"), two(clay, 0))
    assert "· 3 days in Doing" in run("show").stdout
    assert "3 days" not in run("board", "-o", "-").stdout
