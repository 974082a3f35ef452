"""Which edits a page offers, and the route that takes them."""

import json
import re
import shutil

import pytest

from tests.support.folders import write
from tests.support.paths import FIXTURES
from tests.support.roadmaps import TO_EDIT

TASKS = {"add_task", "rename_task", "remove_task"}


def actions(html):
    return {json.loads(request)["action"] for request in re.findall(r"data-request='(.*?)'", html)}


def page_of(client, **query):
    return client.get("/board", params={**client.params, **query}).raise_for_status().text


def in_drawer(client, card):
    return actions(page_of(client, phase=card).partition('<aside class="drawer')[2])


@pytest.fixture
def kiln(tmp_path):
    return write(tmp_path / "kiln", {"ROADMAP.md": TO_EDIT})


def test_a_plain_roadmap_offers_everything(server, kiln):
    with server.admitted(kiln) as client:
        assert actions(page_of(client)) == {"add", "rename", "unpark", "remove"}
        assert in_drawer(client, "shelves") == {"move", "rename", "needs", "park", "remove", *TASKS}
        assert "order" in in_drawer(client, "cones")
        assert "add" not in actions(page_of(client, q="cones"))


def test_gsd_offers_no_order_or_tasks_and_nothing_for_what_has_shipped(client):
    assert in_drawer(client, "8") == {"move", "rename", "needs", "park", "remove"}
    assert "add" in actions(page_of(client)) and "data-ordered" not in page_of(client)
    assert in_drawer(client, "1") == set()
    assert actions(page_of(client, milestone="v1.0").partition('id="folds"')[0]) == set()


def test_feature_folders_offer_only_tasks(server, tmp_path):
    with server.admitted(shutil.copytree(FIXTURES / "layouts/speckit", tmp_path / "speckit")) as client:
        card = next(card["id"] for card in client.get("/api/board").json()["phases"] if card["plans"])
        assert actions(page_of(client, phase=card)) == TASKS


def test_a_snapshot_and_the_shared_page_offer_nothing(client, sample, kiln, run):
    run("board", "--html", "--project", kiln, "-o", kiln / "board.html")
    assert not re.search("<button|<form", (kiln / "board.html").read_text(encoding="utf-8"))
    run("board", "--snapshot", "--project", sample)
    shutil.rmtree(sample / ".planning")
    assert actions(page_of(client, phase="8")) == set()


def test_without_writeback_nothing_is_offered_or_taken(start, kiln, tmp_path):
    server = start()
    with server.admitted(kiln) as client:
        assert actions(page_of(client, phase="shelves")) == set()
        assert client.post("/api/board/edit", json={"action": "remove", "card": "cones"}).status_code == 403
    assert (kiln / "ROADMAP.md").read_text() == TO_EDIT
    with server.admitted(write(tmp_path / "shed", {".git/HEAD": ""})) as client:
        assert actions(page_of(client)) == set() and "stickies card add" in page_of(client)


def test_a_file_with_no_card_takes_the_first(server, tmp_path):
    with server.admitted(write(tmp_path / "shed", {"ROADMAP.md": "# Shed\n"})) as client:
        assert "The first card goes into ROADMAP.md" in page_of(client)
        card = client.post("/api/board/edit", json={"action": "add", "title": "Floor"}).json()["card"]
        assert client.post("/api/board/edit", json={"action": "remove", "card": card}).json()["card"] is None
        client.post("/api/board/undo").raise_for_status()
        assert client.get("/api/board").json()["counts"]["todo"] == 1


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({}, 400, "action"),
        ({"action": "paint"}, 400, "Choose one of: add"),
        ({"action": "rename", "card": "cones", "title": ["Vents"]}, 400, "as text"),
        ({"action": "remove", "card": "cones", "dry_run": True}, 400, "no use for dry_run"),
        ({"action": "remove", "card": "cones", "revision": "old"}, 409, "has changed"),
        ({"action": "park", "card": "log"}, 409, "is Done"),
    ],
)
def test_a_bad_edit_is_refused_with_its_cause(server, kiln, body, status, cause):
    with server.admitted(kiln) as client:
        answer = client.post("/api/board/edit", json=body)
    assert answer.status_code == status and cause in answer.json()["error"]
    assert (kiln / "ROADMAP.md").read_text() == TO_EDIT
