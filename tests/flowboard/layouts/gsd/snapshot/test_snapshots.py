import json
import shutil
from dataclasses import replace

import pytest

from stickies.api import read_board
from stickies.services.project.documents import read_documents
from stickies.services.project.project import find_project
from tests.support.paths import FIXTURES

PLAN = ".planning/phases/06-offline-charts/06-03-PLAN.md"


@pytest.mark.parametrize("documents", [[], ["--documents"]])
def test_a_snapshot_holds_the_whole_board_and_documents_only_on_request(documents, sample, run):
    board = read_board(sample)
    run("board", "--snapshot", *documents, "--project", sample)
    assert run("board", "--snapshot", *documents, "--check", "--project", sample).exit_code == 0
    shutil.rmtree(sample / ".planning")
    assert run("board", "--check", "--project", sample).exit_code == 0
    assert read_board(sample) == replace(board, from_snapshot=True, traits=board.traits._replace(operations=()))
    assert ("<objective>" in read_documents(find_project(sample), [PLAN]).get(PLAN, "")) == bool(documents)
    assert str(sample) not in (sample / ".flow" / "snapshot.json").read_text(encoding="utf-8")


@pytest.fixture(params=["flow-snapshot-1", "node-0.14.2/flow-snapshot"])
def snapshot_only(request, tmp_path):
    shutil.copytree(FIXTURES / request.param, tmp_path / ".flow")
    return tmp_path


def test_stored_snapshots_open_whole(snapshot_only):
    board = read_board(snapshot_only)
    assert [(p.id, p.title, p.column, p.plans_done, p.plans_total, p.blocked) for p in board.phases] == [
        ("1", "Catalog", "done", 1, 1, False),
        ("2", "Checkout", "doing", 1, 2, False),
        ("3", "Café reports", "todo", 0, 1, True),
    ]
    plan = board.phases[1].plans[1]
    assert (plan.title, plan.wave, plan.depends_on) == ("Payment", 2, ("02-01",))
    body = read_documents(find_project(snapshot_only), [plan.file])[plan.file]
    assert "**card**" in body and "- [ ] Refunds" in body and "total = 1250" in body


@pytest.mark.parametrize("command", ["board", "board --json", "show", "next", "why 2", "check", "graph --format dot"])
def test_reading_commands_fall_back_and_say_so(command, snapshot_only, run):
    result = run(*command.split(), "--project", snapshot_only)
    assert (result.exit_code, "snapshot" in result.stderr) == (0, True)


@pytest.mark.parametrize("command", ["move 3 doing", "check --fix", "undo", "board --snapshot"])
def test_writing_commands_are_refused(command, snapshot_only, run):
    assert run(*command.split(), "--project", snapshot_only).exit_code == 1


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("snapshot.json", "{", "damaged"),
        ("snapshot.json", json.dumps({"version": 1, "board": {"title": 5}}), "damaged"),
        ("snapshot.json", json.dumps({"version": 2}), "Upgrade"),
        ("board.json", "[]", "damaged"),
    ],
)
def test_a_bad_snapshot_gets_a_clear_error(name, content, said, tmp_path, run):
    (tmp_path / ".flow").mkdir()
    (tmp_path / ".flow" / name).write_text(content)
    assert said in run("show", "--project", tmp_path).stderr


def test_someone_elses_snapshot_json_is_left_alone(sample, run):
    (sample / ".flow").mkdir()
    (sample / ".flow" / "snapshot.json").write_text('{"my": "data"}')
    assert "--force" in run("board", "--snapshot", "--project", sample).stderr
