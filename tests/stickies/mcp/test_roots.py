"""Which project a call is about, where the host started the server somewhere else."""

import pytest
from mcp.types import ErrorData, ListRootsResult, Root

MODES = pytest.mark.parametrize("mode", ["auto", "legacy"])
STEP = {"task": "Cache tiles", "next_step": "Write the meter"}


def offering(folders):
    async def answer(context):
        return ListRootsResult(roots=[Root(uri=folder.as_uri()) for folder in folders])

    return answer


@MODES
def test_the_clients_open_folder_is_the_project_call_by_call(connect, home, sample, make_project, mode):
    other = make_project("### Phase 1: Alone\n", name="my café")
    folders = [sample]
    agent = connect(home, tools="handoff,board", mode=mode, roots=offering(folders))
    agent.call("save_progress", **STEP)
    assert agent.call("resume_progress", project_path=str(sample))["result"]["task"] == "Cache tiles"
    assert agent.call("resume_progress", project_path="~")["result"] is None

    folders[:] = [other, other / "gone"]
    assert agent.call("resume_progress")["result"] is None
    assert [card["title"] for card in agent.call("board_read")["phases"]] == ["Alone"]

    folders[:] = [sample, other]
    error = agent.refused("save_progress", **STEP)
    assert all(text in error for text in (str(sample), str(other), "project_path"))


def test_without_roots_the_agent_is_asked_for_the_path(connect, home, sample):
    agent = connect(home, tools="handoff,triggers,notes")
    assert "Pass project_path" in agent.refused("save_progress", **STEP)
    assert "Pass project_path" in agent.refused("remember", key="a", value="b", project_path=".")
    assert "Pass project_path" in agent.refused("create_sticky_note", message="Back up", context_regex="drop")
    assert agent.call("save_progress", **STEP, project_path=str(sample))["ok"]
    assert agent.call("stickies_read")["count"] == 0


def test_a_client_that_fails_to_list_its_roots_has_none(connect, home):
    async def fail(context):
        return ErrorData(code=-32603, message="No window")

    assert "Pass project_path" in connect(home, "handoff", "legacy", fail).refused("save_progress", **STEP)


def test_a_start_in_a_project_wins_and_one_in_the_editors_folder_does_not(connect, sample, make_project, tmp_path):
    other = make_project("### Phase 1: Alone\n")
    (tmp_path / "editor").mkdir()
    assert len(connect(sample, roots=offering([other])).call("board_read")["phases"]) > 1
    assert len(connect(tmp_path / "editor", roots=offering([other])).call("board_read")["phases"]) == 1
