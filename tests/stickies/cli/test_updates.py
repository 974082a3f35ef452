"""The weekly update: quick tasks, the form for other readers, and all projects."""

import json

import pytest

from renderers.discord.message import ALL_EMBEDS
from sticky_links.portable.rules import units
from tests.support.folders import commit
from tests.support.roadmaps import two

FORMS = [("--format", "text"), ("--format", "markdown"), ("--format", "json"), ("--discord", "--dry-run")]
SINCE = ("diff", "--since", "2026-03-04")


def quick_tasks(result):
    return [task["title"] for task in json.loads(result.stdout)["quick_tasks"]]


@pytest.mark.parametrize(
    ("summary", "titles"),
    [
        ("# Quick Task 260305-abc: Oil the hinge Summary\n", ["Oil the hinge"]),
        ("# Phase quick Plan 7: Oil the hinge\n", ["Oil the hinge"]),
        ("# 3 hinges are oiled\n", ["3 hinges are oiled"]),
        ("---\nstatus: complete\n---\n# Quick Task 7: Summary\n", ["oil it"]),
        ("---\nstatus: incomplete\n---\n# Oil the hinge\n", []),
        ("---\nstatus: cancelled\n---\n# Oil the hinge\n", []),
        ("# Oil the hinge\n\n**Status:** blocked\n", []),
    ],
)
def test_a_quick_task_is_told_once_its_summary_says_that_it_is_finished(repo, run, summary, titles):
    repo.write("# Plan\n", "quick/260305-abc-oil-it/260305-abc-PLAN.md")
    repo.commit(2, two(0, 0))
    repo.write(summary, "quick/260305-abc-oil-it/260305-abc-SUMMARY.md")
    assert quick_tasks(run("diff", "--format", "json")) == titles
    repo.commit(5)
    assert quick_tasks(run("diff", "HEAD~1", "HEAD", "--format", "json")) == titles
    assert quick_tasks(run("diff", "--format", "json")) == []


def test_a_quick_task_that_is_only_renamed_or_archived_is_no_news(repo, run):
    repo.write("# Oil the hinge\n", "quick/1-oil/1-SUMMARY.md")
    repo.write("# Sweep\n", "quick/2-sweep/2-SUMMARY.md")
    repo.commit(2, two(0, 0))
    repo.git("mv", ".planning/quick/1-oil", ".planning/quick/001-oil")
    (repo.root / ".planning/milestones/v1.0-quick").mkdir(parents=True)
    repo.git("mv", ".planning/quick/2-sweep", ".planning/milestones/v1.0-quick")
    repo.write("# Paint\n", "milestones/v1.0-quick/3-paint/3-SUMMARY.md")
    assert quick_tasks(run("diff", "--format", "json")) == ["Paint"]


@pytest.mark.parametrize("form", FORMS)
def test_a_period_with_only_quick_tasks_is_news(repo, run, form):
    repo.commit(2, two(0, 0))
    repo.write("# Oil the hinge\n", "quick/1-oil/1-SUMMARY.md")
    text = run(*SINCE, *form).stdout
    assert "Oil the hinge" in text and ("Finished 1 quick task" in text or "json" in form)


@pytest.fixture
def waiting(repo):
    """A project whose first phase has come to wait for a person."""
    repo.commit(2, two(0, 0))
    repo.write("---\nstatus: human_needed\n---\n", "phases/01-clay/01-VERIFICATION.md")
    repo.commit(5, two(2, 0))
    return repo


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("args", [SINCE, (*SINCE, "--all-projects"), ("diff", "HEAD~1")])
def test_other_readers_get_no_command_and_nothing_that_needs_you(waiting, run, form, args):
    own, public = (run(*args, *form, *flag).stdout.lower().replace("_", " ") for flag in ((), ("--public",)))
    assert "needs you" in own
    assert "clay" in public
    assert [word for word in ("needs you", "human", "/gsd", "working tree", str(waiting.root)) if word in public] == []


@pytest.fixture
def several(waiting, make_project, tmp_path, run):
    commit(make_project(two(0, 0).replace("Kiln", "Still"), name="still"))
    make_project(two(0, 0).replace("Kiln", "No @everyone <b>git"), name="loose")
    commit(make_project("Nothing\n", name="broken"))
    run("projects", tmp_path)


@pytest.mark.parametrize("form", FORMS)
def test_a_broken_project_or_one_without_git_hides_no_other(several, run, form):
    result = run(*SINCE, "--all-projects", *form)
    assert result.exit_code == 0
    assert [word for word in ("Clay", "Still", "broken", "git") if word not in result.stdout] == []
    assert "not in a git repository" in result.output
    assert "@everyone" not in result.stdout or form[1] in ("text", "json")


def test_each_project_has_its_record_or_its_error(several, run):
    records = json.loads(run(*SINCE, "--all-projects", "--format", "json").stdout)["projects"]
    assert [(bool(it["error"]), it.get("totals", {}).get("plans")) for it in records] == [
        (True, None),
        (False, 2),
        (True, None),
        (False, 0),
    ]


def test_other_readers_are_not_told_the_trouble(several, run, tmp_path):
    result = run(*SINCE, "--all-projects", "--public")
    assert "broken: No update is available." in result.stdout and str(tmp_path) not in result.stdout
    assert "git init" in result.stderr


def test_many_projects_fit_one_post(make_project, tmp_path, run):
    for number in range(24):
        root = make_project(two(0, 0).replace("Kiln", f"{number} {'Kiln ' * 30}"), name=f"kiln-{number}")
        commit(root)
        (root / ".planning/ROADMAP.md").write_text(two(2, 1).replace("Clay", "Clay " * 40))
    run("projects", tmp_path)
    [embed] = json.loads(run(*SINCE, "--all-projects", "--discord", "--dry-run").stdout)["embeds"]
    assert units("".join(field["name"] + field["value"] for field in embed["fields"])) < ALL_EMBEDS - 100
    assert (len(embed["fields"]), embed["footer"]["text"]) == (20, "+4 more projects")


@pytest.mark.parametrize(
    ("args", "said"),
    [
        ((), "Add --since"),
        (("--since", "7d", "--project", "."), "Choose either --all-projects"),
        (("--since", "soon"), "is not a date"),
        (("--since", "7d"), "stickies projects FOLDER"),
    ],
)
def test_a_mistake_is_explained(run, args, said):
    result = run("diff", "--all-projects", *args)
    assert result.exit_code == 1 and said in result.stderr


def test_a_quick_task_that_git_ignores_is_no_news(repo, run):
    (repo.root / ".gitignore").write_text(".planning/quick/1-*\n")
    repo.write("# Oil the hinge\n", "quick/1-oil/1-SUMMARY.md")
    repo.commit(2, two(0, 0))
    repo.write("# Sweep\n", "quick/2-sweep/2-SUMMARY.md")
    assert quick_tasks(run(*SINCE, "--format", "json")) == ["Sweep"]


def snooze_all(run):
    items = json.loads(run("inbox", "--json").stdout)["items"]
    assert run("inbox", "snooze", *(item["id"] for item in items)).exit_code == 0


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("args", [SINCE, (*SINCE, "--all-projects")])
def test_a_snooze_changes_no_update(waiting, run, form, args):
    before = run(*args, *form).stdout
    snooze_all(run)
    assert run(*args, *form).stdout == before and "need" in before.lower()


def test_a_handoff_leaves_out_what_is_snoozed(waiting, run):
    assert "human check" in run("handoff").stdout
    snooze_all(run)
    assert "human check" not in run("handoff").stdout
