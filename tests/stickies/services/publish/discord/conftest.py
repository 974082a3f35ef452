"""The stand-in for Discord as the user's webhook, and a small project that can be changed."""

import threading

import pytest

from stickies.services.publish.discord import client
from tests.support.discord import Discord


@pytest.fixture
def discord(monkeypatch):
    monkeypatch.setattr(client, "BACKOFF_SECONDS", (0.01, 0.01))
    with Discord() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("STICKIES_DISCORD_WEBHOOK", server.url)
        yield server
        server.closing.set()
        server.shutdown()
    assert all(request.payload["allowed_mentions"] == {"parse": []} for request in server.requests)


@pytest.fixture
def plan(make_project, monkeypatch):
    """Write the roadmap of the current folder, with so many of phase 1's three plans done."""

    def write(done=0, title="Catalogue", status="Not started"):
        plans = "".join(f"- [{'x' if n <= done else ' '}] 01-0{n}-PLAN.md — Step {n}\n" for n in (1, 2, 3))
        second = f"### Phase 2: Checkout\n**Status**: {status}\n"
        project = make_project(f"# Roadmap: Shop\n\n### Phase 1: {title}\nPlans:\n{plans}\n{second}", name="shop")
        monkeypatch.chdir(project)
        return project

    return write
