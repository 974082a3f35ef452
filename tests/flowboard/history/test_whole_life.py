"""`history` and `diff` across milestones that were shipped and archived."""

import json
import shutil
from datetime import UTC, datetime

import pytest

from renderers.discord.message import ALL_EMBEDS
from stickies.services.history.past import doing_since, history
from stickies.services.project.lifetime import load_life
from stickies.services.project.project import find_project, load_board
from tests.support.archives import SHIPPED, kiln, work, write_all
from tests.support.roadmaps import phase, roadmap, two


@pytest.fixture
def shipped(repo):
    """Clay is discussed on the 2nd and done on the 4th. v1.0 ships on the 5th, and all the rest lands on the 12th."""
    repo.write("", "phases/01-clay/01-CONTEXT.md")
    repo.commit(1, "# Kiln\n\n## 🚧 v1.0 Pots\n\n### Phase 1: Clay\n### Phase 2: Glaze\n")
    repo.git("tag", "start")
    repo.write("", "phases/02-glaze/02-CONTEXT.md")
    repo.commit(2)
    write_all(repo, work("phases/01-clay", 2) | work("phases/02-glaze", 1))
    repo.commit(4)
    shutil.rmtree(repo.root / ".planning")
    write_all(repo, {name: text for name, text in kiln().items() if name.startswith("milestones/")})
    repo.commit(5)
    repo.git("tag", "between")
    write_all(repo, kiln())
    repo.commit(12)
    return repo


def test_history_ends_on_the_totals_of_the_lifetime_board(shipped):
    found, whole = history(shipped.project), load_life(shipped.project)[1]
    assert found.points[-1].plans_done == sum(phase.plans_done for phase in whole.phases) == 7
    assert (found.points[-1].phases_total, found.gaps, found.remembered) == (4, (), 0)
    assert sum(week.plans for week in found.weeks) == 7


def test_a_phase_starts_with_its_first_document(shipped):
    glaze = history(shipped.project).phases[1]
    assert (glaze.title, glaze.started.when.day, glaze.finished.when.day) == ("Glaze", 2, 4)


def test_a_shipped_milestone_takes_one_line_unless_it_is_asked_for(shipped, run):
    text = run("history").stdout
    assert ("v1.0 Pots  2       3      2026-03-05" in text, "Glaze" in text, "4 Till" in text) == (True, False, True)
    assert "Glaze" in run("history", "--all").stdout
    only = run("history", "--milestone", "1.0").stdout
    assert ("2 of 2 phases and 3 of 3 plans" in only, "Glaze" in only, "Till" in only) == (True, True, False)
    assert "Choose one of: v1.0, v1.1, v2.0." in run("history", "--milestone", "v9").stderr


def test_since_keeps_the_totals_and_drops_what_came_before(shipped):
    found = history(shipped.project, since=datetime(2026, 3, 10, tzinfo=UTC))
    assert [point.plans_done for point in found.points] == [3, 7]
    assert ([m.id for m in found.milestones], [p.id for p in found.phases]) == (["v1.1"], ["3", "4"])


def test_history_outlives_the_planning_folder(shipped, run):
    shutil.rmtree(shipped.root / ".planning")
    shipped.commit(20)
    assert "7 of 8 plans" in run("history").stdout
    assert "Finished 3 plans" in run("diff", "start", "between").stdout


def test_a_phase_that_comes_back_under_another_title_counts_once(repo):
    fold = "- ✅ v1.0 Jars - Phases 1-2 (shipped)\n\n<details>\n<summary>✅ v1.0 Jars</summary>\n\n{}\n\n</details>\n"
    for day, rows in enumerate(("- [x] Phase 2: Lids (3/3 plans)", "Archived.", "- [x] Phase 2: Seals (3/3 plans)"), 1):
        repo.commit(day, fold.format(rows) + "\n- [ ] Phase 3: Labels\n")
    assert [point.plans_done for point in history(repo.project).points] == [3, 3, 3]


def test_no_phase_finishes_after_its_milestone_shipped(repo):
    repo.commit(1, "## 🚧 v1.0 Pots\n\n- [ ] Phase 1: Clay\n")
    repo.commit(5, SHIPPED.partition("- ✅ **v1.1")[0])
    write_all(repo, kiln())
    repo.commit(12)
    assert [phase.finished.when.day for phase in history(repo.project).phases[:2]] == [5, 5]


def test_a_move_into_a_workstream_keeps_the_past(story):
    (story.root / ".planning/workstreams/pots").mkdir(parents=True)
    story.git("mv", ".planning/ROADMAP.md", ".planning/workstreams/pots/")
    story.write(roadmap(phase(1, "Till", 0, 1)), "workstreams/shop/ROADMAP.md")
    story.commit(20)
    pots, shop = (find_project(story.root, name) for name in ("pots", "shop"))
    assert [point.plans_done for point in history(pots).points] == [0, 1, 2, 3, 3]
    assert doing_since(pots, load_board(pots))["2"].day == 17
    assert len(history(shop).points) == 1


def test_diff_has_the_work_that_began_and_was_archived_inside_it(shipped, run):
    record = json.loads(run("diff", "start", "HEAD", "--format", "json").stdout)
    assert record["totals"] == {"plans": 7, "phases": 3, "milestones": 2}
    assert [plan["id"] for change in record["changes"] for plan in change["plans"]][2:6] == [
        "02-01",
        "03-01",
        "03-02",
        "03-03",
    ]


def test_diff_since_closes_with_what_is_next(shipped, run):
    assert run("diff", "--since", "2026-03-10").stdout.endswith("Next\n  4 Till: 1/2\n\nRun: /gsd-execute-phase 4\n")
    assert "Run: /gsd-execute-phase 4" in run("next").stdout
    assert "Next" not in run("diff", "between").stdout


def test_markdown_keeps_titles_whole(story, run):
    story.write(two(2, 2).replace("Glaze step 2", "word " * 40 + "end"))
    assert "word end" in run("diff", "--format", "markdown").stdout


def test_the_discord_post_fits_and_holds_no_local_path(story, run):
    added = "".join(phase(n, f"Area {n} in {story.root}/x " + "long " * 30, n % 3, 2) for n in range(3, 90))
    story.write(two(2, 3) + added)
    result = run("diff", "--since", "2026-03-18", "--discord", "--dry-run")
    (embed,) = json.loads(result.stdout)["embeds"]
    texts = [embed["title"], embed["description"], embed["footer"]["text"]]
    texts += [text for field in embed["fields"] for text in field.values()]
    assert sum(map(len, texts)) <= ALL_EMBEDS
    assert (embed["fields"][-1]["name"], str(story.root) in result.stdout) == ("Next", False)
    assert "STICKIES_DISCORD_WEBHOOK" in run("diff", "--discord").stderr
