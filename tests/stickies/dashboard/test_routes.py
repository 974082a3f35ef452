"""What the running server's routes answer."""

import json
import shutil

import pytest


def test_the_board_is_the_commands_board(client, run, sample):
    served, printed = client.get("/api/board").json(), json.loads(run("board", "--json", "--project", sample).stdout)
    assert {key: served[key] for key in printed} == printed
    assert served["counts"] == {"todo": 3, "doing": 2, "done": 2}


def test_the_board_is_never_older_than_the_file(client, roadmap):
    text = roadmap.read_text()
    for number in range(5):
        roadmap.write_text(text.replace("Harbour", f"Port {number}"))
        assert client.get("/api/board").json()["title"] == f"Port {number}"


@pytest.mark.parametrize("phase", [8, "8", "phase-8"])
def test_a_move_is_the_commands_move_and_can_be_undone(client, run, sample, roadmap, phase):
    before, twin = roadmap.read_bytes(), shutil.copytree(sample, sample.with_name("twin"))
    run("move", "8", "doing", "--project", twin)
    answer = client.post("/api/board/status", json={"phase": phase, "column": "doing"}).json()
    assert before != roadmap.read_bytes() == (twin / ".planning/ROADMAP.md").read_bytes()
    assert all(line["after"] in roadmap.read_text() for line in answer["lines"]) and answer["lines"]
    assert client.post("/api/board/undo", json={"operation": answer["operation"]}).json()["ok"]
    assert roadmap.read_bytes() == before


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ({"phase": "6", "column": "done"}, 409, "while plans are open"),
        ({"phase": "8", "column": "doing", "revision": "old"}, 409, "has changed since you saw it"),
        ({"phase": "80", "column": "doing"}, 400, "has no phase"),
        ({"phase": "8", "column": "later"}, 400, "no column"),
        ({"phase": ["8"], "column": "doing"}, 400, "Check phase"),
        ([], 400, "Check the body"),
    ],
)
def test_a_refused_move_says_why_and_writes_nothing(client, roadmap, body, status, words):
    before, answer = roadmap.read_bytes(), client.post("/api/board/status", json=body)
    assert (answer.status_code, answer.json()["ok"]) == (status, False)
    assert words in answer.json()["error"]
    assert roadmap.read_bytes() == before


def test_the_life_of_a_note(client):
    def listed():
        return [note for note in client.get("/api/stickies").json()["stickies"] if note["project_path"]]

    body = {"content": "Ask about phase 6", "category": "todo", "importance": "P1", "tags": ["a"], "due": "2d"}
    note = client.post("/api/create", json=body).json()["sticky"]
    assert (note["origin"], listed()[0]["phases"]) == ("dashboard", [{"id": "6", "title": "Offline charts"}])
    edited = client.post("/api/edit", json={"id": note["id"], "content": "Asked"}).json()["sticky"]
    assert (edited["content"], edited["due_at"], edited["tags"]) == ("Asked", note["due_at"], ["a"])
    closed = client.post("/api/dismiss", json={"id": note["id"], "reason": "Answered"}).json()["sticky"]
    assert (closed["dismiss_reason"], listed()) == ("Answered", [])
    assert "Answered" in client.get("/", params={"show": "closed"}).text
    client.post("/api/restore", json={"ids": [note["id"]]})
    assert client.post("/api/dismiss-bulk", json={"ids": [note["id"], "no-such-note"]}).status_code == 400
    assert [found["id"] for found in listed()] == [note["id"]]


@pytest.mark.parametrize("blank", [None, ""])
def test_blank_fields_of_a_new_note_take_their_defaults(client, sample, blank):
    body = {"content": "Plain", "category": blank, "importance": blank, "due": blank, "tags": None, "global": None}
    note = client.post("/api/create", json=body).json()["sticky"]
    assert (note["category"], note["importance"], note["project_path"]) == ("context", "P2", str(sample))


def test_undo_needs_no_body(client, roadmap):
    before = roadmap.read_bytes()
    client.post("/api/board/status", json={"phase": "8", "column": "doing"})
    assert client.post("/api/board/undo").json()["ok"] and roadmap.read_bytes() == before


@pytest.mark.parametrize("path", ["/api/projects", "/api/command", "/api/stickies", "/command"])
def test_an_unknown_project_is_refused_where_all_are_listed(client, tmp_path, path):
    assert client.get(path, params={"project": str(tmp_path / "unknown")}).status_code == 403


def test_an_unreadable_board_says_why(client, roadmap):
    roadmap.write_bytes(bytes(range(256)) * 8)
    assert "This board cannot be read" in client.get("/board").text


def test_an_unknown_address_is_told_plainly(client):
    assert "nothing at this address" in client.get("/boards").text


def test_a_global_note_has_no_project(client):
    note = client.post("/api/create", json={"content": "Everywhere", "global": True}).json()["sticky"]
    client.post("/api/dismiss", json={"id": note["id"]})
    assert note["project_path"] is None


@pytest.mark.parametrize(
    ("route", "content"),
    [
        ("create", b"not json"),
        ("create", b"[" * 100_000),
        ("create", b'{"content": " "}'),
        ("create", b'{"content": "\\ud800"}'),
        ("create", b'{"content": "x", "due": "someday"}'),
        ("dismiss-bulk", json.dumps({"ids": ["a"] * 501}).encode()),
    ],
    ids=["text", "deep", "blank", "surrogate", "due", "many"],
)
def test_a_bad_body_gets_a_message(client, route, content):
    answer = client.post(f"/api/{route}", content=content)
    assert answer.status_code == 400 and answer.json()["error"]


def test_a_project_with_a_note_is_known_and_summed_up(client, run, sample, make_project):
    other = make_project("### Phase 1: Begin\n")
    run("add", "Phase 1 has no budget", "-c", "blocker", "-p", other)
    found = {project["path"]: project for project in client.get("/api/command").json()["projects"]}
    assert found[str(other)]["needs_you"] == [{"phase": "1", "title": "Begin", "why": "Phase 1 has no budget"}]
    assert (found[str(sample)]["progress"]["percent"], found[str(sample)]["command"]) == (48, "/gsd-execute-phase 6")
    assert (str(other), "project") in [
        (it["path"], it["name"]) for it in client.get("/api/projects").json()["projects"]
    ]
    assert "no budget" not in client.get("/api/stickies").text
    assert "no budget" in client.get("/api/stickies", params={"all": "1"}).text
    assert "no budget" in client.get("/command").text


def test_the_plan_graph_leads_from_a_plan_to_those_that_need_it(client):
    graph = client.get("/api/plan-graph", params={"phase": "6"}).json()
    assert {"from": "6:06-01", "to": "6:06-03"} in graph["edges"]
    assert [node["status"] for node in graph["nodes"]] == ["done", "done", "ready", "ready", "blocked"]


def test_a_change_is_announced(client, sample, roadmap):
    with client.stream("GET", "/api/events") as events:
        roadmap.write_text(roadmap.read_text() + "\n")
        assert f"data: {json.dumps({'project': str(sample)})}" in events.iter_lines()


def test_a_mistaken_address_still_shows_the_board(client):
    for query in ({"phase": "80"}, {"milestone": "v9"}, {"plans": "80"}, {"doc": "x"}, {"phase": "5", "doc": "\0"}):
        for path in ("/board", "/graph"):
            assert "Sync engine" in client.get(path, params=query).text


def test_a_project_of_workstreams_asks_which_and_leaves_the_notes(server, make_project):
    streams = {f"workstreams/{name}/ROADMAP.md": f"### Phase 1: Only {name}\n" for name in ("api", "web")}
    project = make_project("", streams)
    (project / ".planning/ROADMAP.md").unlink()
    with server.admitted(project) as client:
        assert "Choose a workstream" in client.get("/board").text
        assert "Choose one of: api, web." in client.get("/api/board").json()["error"]
        assert "Write a note" in client.get("/").text
        assert "Only web" in client.get("/board", params={"workstream": "web"}).text
        assert client.get("/board", params={"workstream": "../web"}).status_code == 404


def test_a_snapshot_is_shown_but_not_moved(server, run, sample):
    run("board", "--snapshot", "--project", sample)
    shutil.rmtree(sample / ".planning")
    with server.admitted(sample) as client:
        page = client.get("/board", params={"phase": "6", "doc": ".planning/phases/06-offline-charts/06-03-PLAN.md"})
        assert "it cannot be changed here" in page.text
        assert "<code>stickies board --snapshot --documents</code>" in page.text
        assert client.post("/api/board/status", json={"phase": "8", "column": "doing"}).status_code == 409


def test_the_board_warns_of_a_lost_link(client, roadmap):
    text = roadmap.read_text()
    roadmap.write_text(f"{text}\n### Phase 40: Tide tables\n")
    client.post("/api/create", json={"content": "Mind the moon", "tags": ["phase-40"]}).raise_for_status()
    assert "has lost its link" not in client.get("/board").text
    roadmap.write_text(text)
    assert "has lost its link" in client.get("/board").text
