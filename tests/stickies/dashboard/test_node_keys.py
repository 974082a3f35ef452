"""The Node program's JSON keys, beside ours."""

BASKET = "phases/02-checkout/02-01-PLAN.md"


def test_a_board_has_its_columns_of_cards(client, run, sample):
    run("add", "Phase 7 has no design", "-c", "blocker", "-p", sample)
    board = client.get("/api/board").json()
    assert (board["source"], board["sourcePath"]) == ("gsd", ".planning/ROADMAP.md")
    assert (board["rollup"], board["generatedAt"][-1]) == ({"done": 10, "total": 18, "pct": 56}, "Z")
    card = board["columns"]["todo"][0]
    assert (card["id"], card["phase"], card["progress"]) == ("phase-7", "Phase 7", {"done": 0, "total": 3})
    assert card["blocked"] == {"count": 1, "deps": ["Phase 5"]}
    assert card["relatedStickies"] == {"counts": {"blocker": 1}, "total": 1}
    doc = board["columns"]["doing"][1]["docs"][0]
    path = "phases/06-offline-charts/06-01-PLAN.md"
    assert doc == {"kind": "PLAN", "path": path, "label": "Plan 06-01", "plan": "06-01"}
    node = client.get("/api/plan-graph", params={"phase": "6"}).json()["nodes"][2]
    assert [node[key] for key in ("phase", "plan", "wave", "progress")] == ["06", "03", 2, {"done": 2, "total": 5}]


def test_a_document_has_its_kind_front_matter_and_summary(server, make_project):
    text = "---\nwave: 1\ndepends_on: [01-01]\n---\n# Basket\n\nAdd and remove items.\n"
    with server.admitted(make_project("### Phase 2: Checkout\n", {BASKET: text})) as client:
        doc = client.get("/api/phase-doc", params={**client.params, "path": BASKET}).json()
    assert (doc["kind"], doc["summary"]) == ("PLAN", "Add and remove items.")
    assert doc["frontmatter"] == {"wave": "1", "depends_on": ["01-01"]}


def test_notes_and_projects(client, server, sample):
    body = {"content": "Phase 6 is stuck", "category": "blocker", "importance": "P1"}
    note = client.post("/api/create", json=body).json()["sticky"]
    listed = client.get("/api/stickies").json()
    assert (note["redacted"], listed["scopeAll"]) == (False, False)
    assert listed["stickies"][0]["phase"] == {"id": "phase-6", "phase": "Phase 6", "title": "Offline charts"}
    known, brief = client.get("/api/projects").json(), client.get("/api/command").json()
    assert known["launchProject"] == str(server.home)
    own, summed = (
        next(it for it in answer["projects"] if it["project_path"] == str(sample)) for answer in (known, brief)
    )
    assert (own["current"], own["hasBoard"], summed["board"]["rollup"]["pct"]) == (False, True, 56)
    assert summed["stickies"] == {"total": 1, "p1": 1, "p2": 0, "p3": 0, "blockers": 1}
    assert summed["lastTouched"] == note["updated_at"]
    assert brief["totals"]["blockers"] == sum(it["stickies"]["blockers"] for it in brief["projects"])
    assert client.post("/api/dismiss-bulk", json={"ids": [note["id"]]}).json()["failed"] == []


def test_moves_and_refusals(client):
    first, again = (client.post("/api/board/status", json={"phase": "8", "column": "doing"}).json() for _ in "12")
    assert [first[key] for key in ("changed", "phase", "column")] == [True, "phase-8", "doing"]
    assert (first["backupDir"], again["changed"]) == (".flow/roadmap-backups", False)
    assert "plans are open" in client.post("/api/board/status", json={"phase": "6", "column": "done"}).json()["reason"]
    assert client.get("/api/board", params={"project": "/nowhere"}).json()["requested"] == "/nowhere"
