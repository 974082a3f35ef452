import shutil

import pytest

from tests.support.paths import FIXTURES

TOOLS = {"list_notes", "get_note", "search_notes", "update_note", "append_to_note", "backup_note", "undo"}


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(FIXTURES / "apple-notes", tmp_path / "apple")


@pytest.fixture
def agent(connect, sample, folder, tmp_path):
    """Its pgrep finds no app, whatever else runs on this machine."""
    pgrep = tmp_path / "pgrep"
    pgrep.write_text("#!/bin/sh\nexit 1\n")
    pgrep.chmod(0o755)
    return connect(sample, tools="", STICKIES_APPLE_DIR=folder, STICKIES_APPLE_LINKS=1, PATH=tmp_path)


def code(agent, name, **arguments):
    assert agent.refused(name, **arguments)
    return agent.portal.call(agent.client.call_tool, name, arguments).structured_content["code"]


def test_the_group_is_off_without_its_folder(connect, sample):
    assert not TOOLS & connect(sample, tools="").tools.keys()


def test_reading(agent):
    assert agent.tools.keys() >= TOOLS
    first = agent.call("list_notes", limit=3)
    rest = agent.call("list_notes", cursor=first["next_cursor"])
    assert sorted(note["id"][0] for note in first["notes"] + rest["notes"]) == list("12345")
    assert rest["next_cursor"] is None
    [hit] = agent.call("search_notes", query="港口")["notes"]
    note = agent.call("get_note", id=hit["id"])
    assert (hit["score"], note["content"], note["app_running"]) == (2, "潮汐表\n港口 порт\n5 €", False)
    assert code(agent, "get_note", id="9") == "not_found"
    assert code(agent, "list_notes", cursor="next") == code(agent, "search_notes", query=" ") == "invalid_input"
    assert "paper charts" in str(agent.call("board_why", phase="6"))


def test_writing(agent, folder):
    [file] = folder.glob("4*/TXT.rtf")
    before, note = file.read_bytes(), agent.call("get_note", id="4")
    read = {"id": "4", "expected_version": note["version"]}
    assert note["redacted"]
    assert code(agent, "update_note", content="It is [REDACTED]", **read) == "redacted"
    updated = agent.call("update_note", content=note["content"].replace("Marina", "Pier"), **read)
    assert file.read_bytes() == before.replace(b"Marina", b"Pier")
    assert code(agent, "append_to_note", content="Late", **read) == "conflict"
    added = agent.call("append_to_note", id="4", content="42", expected_version=updated["version"])
    assert added["content"].endswith("token=[REDACTED]\n42")
    assert agent.call("backup_note", id="4")["version"] == added["version"]
    for written in (added, updated):
        restored = agent.call("undo", operation_id=written["operation_id"])
    assert (restored["version"], file.read_bytes()) == (note["version"], before)


def test_a_note_that_is_shown_cut_is_never_replaced(agent):
    version = agent.call("get_note", id="5")["version"]
    added = agent.call("append_to_note", id="5", content="潮" * 20_000, expected_version=version)
    note = agent.call("get_note", id="5")
    assert added["truncated"] and note["truncated"]
    assert (
        code(agent, "update_note", id="5", content=note["content"], expected_version=note["version"]) == "unsupported"
    )
