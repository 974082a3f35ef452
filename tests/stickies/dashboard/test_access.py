"""Who the running server lets in."""

import os
import stat
import time

import pytest

from stickies.dashboard import pidfile

READS = ["/", "/board", "/graph", "/inbox", "/requirements", "/command"] + [
    f"/api/{name}" for name in ("stickies", "projects", "command", "board", "plan-graph", "phase-doc", "events")
]
WRITES = ["create", "edit", "dismiss", "dismiss-bulk", "restore"]
WRITES += ["board/status", "board/tick", "board/edit", "board/undo"]


def test_only_health_is_open(server):
    with server.client() as stranger:
        assert {stranger.get(path).status_code for path in READS} == {401}
        assert "stickies dashboard --open" in stranger.get("/board").text
        assert stranger.get("/api/health").json() == {
            "ok": True,
            "app": "stickies",
            "project": str(server.home),
            "port": server.port,
            "pid": server.process.pid,
        }


def test_the_key_reads_as_header_or_cookie(server):
    with server.client() as client:
        for headers in ({"x-stickies-key": server.key}, {"cookie": f"stickies_auth_{server.port}={server.key}"}):
            assert client.get("/api/projects", headers=headers).status_code == 200
        assert client.get("/api/projects", headers={"x-stickies-key": "é".encode() * 8}).status_code == 401


def test_a_link_sets_a_cookie_and_neither_holds_the_key(server, sample):
    with server.client() as client:
        answer = client.get(server.link(sample))
    cookie = answer.headers["set-cookie"]
    assert (answer.status_code, answer.headers["location"]) == (302, f"/board?project={sample}")
    assert all(part in cookie for part in (f"stickies_auth_{server.port}=", "HttpOnly", "SameSite=strict"))
    assert server.key not in cookie + server.link(sample)


@pytest.mark.parametrize(("age", "status"), [(290, 302), (601, 401)])
def test_a_link_lasts_five_to_ten_minutes(server, sample, age, status):
    token = pidfile.link_token(server.key, server.port, str(sample), time.time() - age)
    with server.client() as client:
        assert client.get("/board", params={"project": str(sample), "k": token}).status_code == status


def test_an_old_link_still_serves_a_browser_that_was_let_in(client):
    assert "Sync engine" in client.get("/board", params={"k": "old"}, follow_redirects=True).text


def test_a_link_introduces_its_own_project_and_no_other(server, sample, make_project):
    other = make_project("### Phase 1: Private\n", name="a b&ü")
    with server.client() as client:
        assert client.get(server.link(sample).replace("/sample&", "/elsewhere&")).status_code == 401
        client.get(server.link(sample))
        assert client.get("/api/board", params={"project": str(other)}).status_code == 403
        assert "Private" in client.get(server.link(other / ".planning"), follow_redirects=True).text


def test_a_foreign_host_is_refused_even_with_the_key(client, server):
    for path in ("/api/health", "/api/board", "/static/base.css"):
        assert client.get(path, headers={"host": f"elsewhere.invalid:{server.port}"}).status_code == 403
    assert client.get("/api/board", headers={"host": f"localhost:{server.port}"}).status_code == 200


@pytest.mark.parametrize(
    "headers", [{"x-stickies-token": ""}, {"origin": "http://elsewhere.invalid"}, {"origin": "null"}]
)
def test_writes_need_the_token_and_the_same_origin(client, headers):
    assert {client.post(f"/api/{route}", json={}, headers=headers).status_code for route in WRITES} == {403}


def test_the_token_alone_does_not_write(client):
    client.cookies.clear()
    assert client.post("/api/create", json={"content": "Hello"}).status_code == 401


def test_only_the_owner_stops_it(client):
    assert client.post("/api/stop", headers={"x-stickies-owner": "guess"}).status_code == 403
    assert client.post("/api/stop").status_code == 403


def test_an_oversized_body_is_refused_with_or_without_a_length(client):
    body = b'{"content": "' + b"x" * 270_000 + b'"}'
    assert client.post("/api/create", content=body).status_code == 413
    assert client.post("/api/create", content=iter([body[:200_000], body[200_000:]])).status_code == 413


def test_documents_come_only_from_planning(client, sample):
    secret = sample.parent / "secret.md"
    secret.write_text("private words")
    (sample / "README.md").write_text("private words")
    (sample / ".planning/phases/05-sync-engine/05-CONTEXT.md").symlink_to(secret)
    for path in (str(secret), "README.md", ".planning/../README.md", ".planning/phases/05-sync-engine/05-CONTEXT.md"):
        assert client.get("/api/phase-doc", params={"path": path}).status_code == 404
        assert "private words" not in client.get("/board", params={"phase": "5", "doc": path}).text
    assert "# Roadmap" in client.get("/api/phase-doc", params={"path": ".planning/ROADMAP.md"}).json()["text"]


def test_every_answer_carries_the_policy(client):
    for path in ("/board", "/api/board", "/missing", "/static/main.js"):
        policy = client.get(path).headers["content-security-policy"]
        assert policy.startswith("default-src 'none'; script-src 'self'") and "unsafe" not in policy


@pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits.")
def test_the_key_and_the_pidfile_are_private(server):
    for path in (pidfile.key_file(), pidfile.pid_file(server.port)):
        assert stat.S_IMODE(os.stat(path).st_mode) == 0o600


def test_open_reads_still_guard_writes_and_moves_are_off_by_default(start, sample, roadmap):
    server, before = start("--project", sample, STICKIES_DASHBOARD_AUTH="0"), roadmap.read_bytes()
    with server.client() as client:
        assert "stickies dashboard --writeback" in client.get("/board").text
        assert client.post("/api/create", json={"content": "Hello"}).status_code == 403
    with server.admitted(sample) as client:
        answer = client.post("/api/board/status", json={"phase": 8, "column": "doing"})
        assert (answer.status_code, client.post("/api/board/undo", json={}).status_code) == (403, 403)
    assert "STICKIES_BOARD_WRITEBACK=1" in answer.json()["error"]
    assert roadmap.read_bytes() == before
