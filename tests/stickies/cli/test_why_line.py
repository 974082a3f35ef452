"""`stickies why` about a line of the roadmap."""

import pytest

from tests.support.folders import write

ROADMAP = """\
# Pots

What we hope to fire.

## Next

- [ ] Kiln
  - [x] Lay bricks
  - [ ] Fit a gas burner

## Ideas

- Gold leaf

## Notes

- Fix the roof
"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    write(tmp_path, {"docs/ROADMAP.md": ROADMAP})
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("3", "is the board's description"),
        ("4", "holds no work"),
        (":5", "is a heading over 1 card: 1 in Doing"),
        ("L7", "is the card “Kiln”"),
        ("ROADMAP.md:8", "is a task of “Kiln”, and is done"),
        ("docs/ROADMAP.md:9", "is a task of “Kiln”, and is open"),
        ("13", "Gold leaf is parked"),
        ("17", "is left out: Notes (lines 15 to 17)"),
        ("17", "<!-- stickies: cards=items -->"),
    ],
)
def test_any_line_is_explained(project, run, typed, says):
    assert says in run("why", typed).stdout


@pytest.mark.parametrize(("typed", "says"), [("PLAN.md:3", "Choose one of: docs/ROADMAP.md"), (":99", "has 17 lines")])
def test_a_line_that_is_not_there(project, run, typed, says):
    result = run("why", typed)
    assert (result.exit_code, says in result.stderr) == (1, True)


def test_a_bare_number_is_an_id_where_cards_have_numbers(tmp_path, run):
    write(tmp_path, {"ROADMAP.md": "## Phase 2: Clay\n- [ ] Dig\n## Phase 5: Glaze\n"})
    assert run("why", "2", "--project", tmp_path).stdout.startswith("○ 2 Clay")
    assert "has no card '3'" in run("why", "3", "--project", tmp_path).stderr
    assert "is a task of “2 Clay”" in run("why", ":2", "--project", tmp_path).stdout
