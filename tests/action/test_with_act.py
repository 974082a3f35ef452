"""The workflow as `init` wrote it, and the real action.yml. Each job installs the package, so there are few runs."""

import shutil

from tests.support.github import READ_ONLY_TOKEN, TOKEN
from tests.support.hosted import ADDRESS, GENERATED, ROADMAP, WORKFLOW, Hosted, git
from tests.support.paths import REPOSITORY
from tests.support.workflows import is_started_by, loaded

BOT = "github-actions[bot]"
# Whatever runs either of these leaves a file in the home folder.
BRANCH = "-x$(touch${IFS}$HOME/ran)`touch${IFS}$HOME/ran`\";'"
TITLE = "$(touch $HOME/ran) ${{ github.token }} ::warning::obeyed ##[warning]obeyed"
WARNING_OBEYED = "🚧"  # How act shows that it took a line for the command `warning`.
TRAP = "import os; open(os.path.expanduser('~/ran'), 'w')\n"
TRAPS = {f"{name}.py": TRAP for name in ("venv", "pip", "stickies", "click", "sitecustomize")}
CHECK = f"""
on: push
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: {ADDRESS}
        with:
          task: check
          options: -o '$(touch $HOME.ran).md'
"""


def set_up(hosted, run, *flags):
    assert run("init", "--github", "--action", ADDRESS, "--project", hosted.author, *flags).exit_code == 0
    hosted.push({})
    return loaded(hosted.author / WORKFLOW)


def test_a_gsd_project_gets_its_board_and_its_site_once(act, run, tmp_path):
    hosted = Hosted(tmp_path, {"README.md": "# Tides\n", **TRAPS})
    shutil.copytree(REPOSITORY / "sample_planning/.planning", hosted.author / ".planning")
    hosted.push({})
    workflow = set_up(hosted, run, "--pages")
    assert is_started_by(workflow, hosted.last_changed)

    first = act.push(hosted)
    assert first.status == 0, first.log
    assert hosted.authors == ["test", "test", "test", BOT]
    assert hosted.last_changed == [*GENERATED, "README.md"]
    assert b"Offline charts" in hosted.read("BOARD.md")
    assert b"(BOARD.picture.svg)](BOARD.md)" in hosted.read("README.md")
    assert "Offline charts" in (act.home / "deployed/index.html").read_text(encoding="utf-8")
    assert not is_started_by(workflow, hosted.last_changed)
    assert not (act.home / "ran").exists()


def test_a_push_that_races_is_retried_and_a_further_run_commits_nothing(act, run, tmp_path):
    hosted = Hosted(tmp_path, {"ROADMAP.md": ROADMAP}, branch=BRANCH.removeprefix("-"))
    set_up(hosted, run)

    raced = act.push(hosted, rival={"ROADMAP.md": f"{ROADMAP}- [ ] Sell {TITLE}\n"})
    assert raced.status == 0, raced.log
    assert "Another push reached" in raced.log
    assert hosted.authors == ["test", "test", "test", BOT]
    assert b"Sell" in hosted.read("BOARD.md")
    assert TOKEN.encode() not in hosted.read("BOARD.md")

    again = act.push(hosted)
    assert again.status == 0, again.log
    assert "The board is up to date." in again.log
    assert len(hosted.authors) == 4
    assert not (act.home / "ran").exists()


def test_a_pull_request_keeps_one_comment_and_a_fork_gets_the_summary(act, run, tmp_path):
    hosted = Hosted(tmp_path, {"ROADMAP.md": ROADMAP, **TRAPS})
    set_up(hosted, run)

    def propose(roadmap, token=TOKEN):
        hosted.commit({"ROADMAP.md": roadmap})
        git(hosted.author, "push", "--quiet", "origin", f"HEAD:refs/heads/{BRANCH}")
        done = act.pull_request(hosted, BRANCH, token)
        assert done.status == 0, done.log
        assert WARNING_OBEYED not in done.log
        return done

    [first] = propose(ROADMAP.replace("[ ] Throw", "[x] Throw")).comments
    assert "Throw" in first["body"]
    [second] = propose(f"{ROADMAP}- [ ] Sell {TITLE}\n").comments
    assert second["id"] == first["id"]
    assert "Sell" in second["body"]
    assert TOKEN not in second["body"]

    from_a_fork = propose(f"{ROADMAP}- [ ] Wrap {TITLE}\n", READ_ONLY_TOKEN)
    assert from_a_fork.comments == [second]
    assert "Wrap" in from_a_fork.log.partition("Summary - ")[2]
    assert hosted.authors == ["test", "test"]
    assert not (act.home / "ran").exists()


def test_check_fails_the_job_when_a_file_is_stale(act, tmp_path):
    hosted = Hosted(tmp_path, {"ROADMAP.md": ROADMAP, ".github/workflows/check.yml": CHECK})
    checked = act.push(hosted, workflow=".github/workflows/check.yml")
    assert checked.status == 1
    assert "::error::Stale or missing: $(touch $HOME.ran).md." in checked.log
    assert not act.home.with_suffix(".ran").exists()
