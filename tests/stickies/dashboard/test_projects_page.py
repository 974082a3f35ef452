"""The page of all projects, and its route."""

import json
import shutil

import pytest


@pytest.fixture
def client(start, sample):
    """A server of its own, since all projects and the global notes are on this page."""
    with start().admitted(sample) as admitted:
        yield admitted


def test_it_agrees_with_the_command_and_tells_of_one_that_is_gone(client, run, sample, make_project, tmp_path):
    gone = make_project("### Phase 1: Begin\n", name="gone")
    make_project("Nothing\n", name="broken")
    run("projects", tmp_path)
    shutil.rmtree(gone)
    listed = json.loads(run("projects", "--json").stdout)["projects"]
    served = client.get("/api/command").json()["projects"]
    assert [(it["path"], it["needs_you"], it["command"], it["error"]) for it in listed] == [
        (it["path"], it["needs_you_count"], it["command"], it["error"]) for it in served
    ]
    assert client.get("/command").text.count("<b>Broken</b>") == 2
    assert str(gone) not in client.get("/api/projects").text


def test_each_blocker_is_listed_once(client, run, sample, tmp_path):
    (tmp_path / "shed").mkdir()
    notes = {"No roof": tmp_path / "shed", "Phase 7 has no phone": sample, "No passport": "global"}
    for text, place in notes.items():
        run("add", text, "-c", "blocker", "-i", "P1", "-p", place)
    page = client.get("/command").text.partition('id="heading"')[2].partition('class="hint"')[0]
    assert [page.count(text) for text in notes] == [1, 1, 1]
