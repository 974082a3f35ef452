"""`board --discord` and `watch --discord`."""

import json
import shutil
import subprocess
import sys

import pytest

from flowboard.errors import StickiesError
from stickies.services.project.project import find_project, load_board
from stickies.services.publish.discord.board_card import Cards
from stickies.services.publish.discord.last_card import LastCard
from tests.support.discord import TOKEN
from tests.support.paths import FIXTURES

FROZEN = FIXTURES / "discord-card-1" / "card.json"


def fields(payload):
    return {field["name"]: field["value"] for field in payload["embeds"][0]["fields"]}


def news(cards):
    project = find_project()
    return cards.post_news(project, load_board(project))


def test_a_dry_run_needs_no_webhook_and_writes_nothing(run, sample, home):
    card = json.loads(run("board", "--project", sample, "--discord", "--dry-run").stdout)
    assert card["embeds"][0]["title"] == "Harbour v1.1 · 48%"
    assert card["embeds"][0]["description"].endswith("▶ 2 Doing · ☐ 3 To-Do · ✓ 2 Done")
    assert list(fields(card)) == ["Needs you", "Doing", "Next"]
    assert not (sample / "BOARD.md").exists()
    assert not (home / ".stickies").exists()


def test_the_card_says_what_changed_since_the_last_post(run, plan, discord):
    plan()
    run("board", "--discord")
    assert "Changed" not in fields(discord.last)
    plan(done=1)
    preview = json.loads(run("board", "--discord", "--dry-run").stdout)
    discord.script = [(400, {})]
    assert run("board", "--discord").exit_code == 1
    assert run("board", "--discord").output == "Posted the board to Discord.\n"
    assert discord.last == preview
    assert fields(preview)["Changed"] == "**1 Catalogue**: To-Do → Doing · finished 01-01 (1/3)"
    run("board", "--discord")
    assert "Changed" not in fields(discord.last)


def test_update_edits_in_place_until_the_card_is_deleted(run, plan, discord, monkeypatch):
    monkeypatch.setenv("STICKIES_DISCORD_WEBHOOK", discord.url + "?thread_id=7")
    for done in (0, 1):
        plan(done)
        run("board", "--discord", "--update")
    assert list(discord.messages.values()) == [discord.last]
    discord.messages.clear()
    assert "a new one was posted" in run("board", "--discord", "--update").output
    assert "Updated" in run("board", "--discord", "--update").output
    assert [request.method for request in discord.requests] == ["POST", "PATCH", "PATCH", "POST", "PATCH"]
    assert {request.query["thread_id"] for request in discord.requests} == {"7"}


def test_update_posts_a_new_card_once_the_thread_is_archived(run, plan, discord, monkeypatch):
    monkeypatch.setenv("STICKIES_DISCORD_WEBHOOK", discord.url + "?thread_id=7")
    plan()
    run("board", "--discord", "--update")
    discord.script.append((400, {"code": 50083, "message": "Thread is archived"}, {}))
    assert "a new one was posted" in run("board", "--discord", "--update").output
    assert "Updated" in run("board", "--discord", "--update").output
    assert [request.method for request in discord.requests] == ["POST", "PATCH", "POST", "PATCH"]


def test_each_thread_has_its_own_last_card(run, plan, discord, monkeypatch):
    plan()
    for thread in (7, 8, 7):
        monkeypatch.setenv("STICKIES_DISCORD_WEBHOOK", f"{discord.url}?thread_id={thread}")
        run("board", "--discord", "--update")
    assert [request.method for request in discord.requests] == ["POST", "POST", "PATCH"]


def test_simultaneous_updates_make_one_card(plan, discord, script):
    plan()
    processes = [subprocess.Popen([script, "board", "--discord", "--update"]) for _ in range(3)]
    assert [process.wait(120) for process in processes] == [0, 0, 0]
    assert len(discord.messages) == 1


def test_the_picture_is_attached_before_the_graph_and_no_file_is_written(run, plan, discord):
    project = plan()
    assert run("board", "--discord", "--picture", "--graph").exit_code == 0
    assert [data[:4] for data in discord.files["1000"].values()] == [b"\x89PNG"] * 2
    images = [embed["image"]["url"] for embed in discord.last["embeds"]]
    assert images == ["attachment://board.png", "attachment://graph.png"]
    assert not list(project.glob("BOARD*"))


@pytest.mark.parametrize(
    "text",
    [
        "## Milestone v1: Swap `{0}` out\n### Phase 1: Till\n**Goal**: Use `{0}`\n",
        "## Milestones\n- ✅ **v1.0 Swap `{0}` out** (shipped 2026-01-05)\n- ✅ **v1.1 Till** (shipped 2026-02-09)\n",
    ],
)
def test_the_attached_picture_is_drawn_from_censored_text(run, make_project, discord, text):
    for name, secret in (("one", TOKEN), ("other", "ghp_" + "a1B2" * 9), ("plain", "coins")):
        roadmap = "# Roadmap: Shop\n" + text.format(secret)
        run("board", "--discord", "--picture", "--project", make_project(roadmap, name=name))
    one, other, plain = (files["board.png"] for files in discord.files.values())
    assert one == other != plain


def test_where_no_png_can_be_made_the_card_goes_without(run, plan, discord, monkeypatch):
    plan()
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    result = run("board", "--discord", "--picture")
    assert (result.exit_code, discord.last["attachments"]) == (0, [])
    assert "The card has no picture" in result.stderr
    assert "`png` extra" in result.stderr


def test_the_graph_is_attached_and_leaves_with_an_update_without_it(run, plan, discord):
    plan()
    assert run("board", "--discord", "--graph").exit_code == 0
    assert discord.files["1000"]["graph.png"].startswith(b"\x89PNG")
    run("board", "--discord", "--update")
    assert discord.files == {"1000": {}}


@pytest.mark.parametrize(
    ("flags", "marked", "quoted"),
    [((), False, False), (("--notes", "counts"), True, False), (("--notes", "text"), True, True)],
)
def test_private_notes_appear_only_when_asked_for(run, plan, discord, flags, marked, quoted):
    project = plan()
    run("add", "Waiting for the bank", "-c", "blocker", "--phase", "2")
    run("board", "--discord", *flags)
    assert ("Needs you" in fields(discord.last), "the bank" in str(discord.last)) == (marked, quoted)
    assert not (project / "BOARD.md").exists()


def test_neither_token_nor_folder_is_posted_or_stored(run, plan, discord, home):
    project = plan()
    plan(title=f"Move {project}/src to {home}/lib {TOKEN}")
    output = run("board", "--discord").output
    assert "Move ./src to \\~/lib" in fields(discord.last)["Next"]
    stored = [f"{file.name} {file.read_text()}" for file in (home / ".stickies" / "discord").iterdir()]
    assert not any(private in str([output, discord.last, stored]) for private in (TOKEN, str(project), str(home)))


def test_the_first_format_of_the_last_card_opens(run, plan):
    plan(done=2)
    file = LastCard(find_project()).file
    file.parent.mkdir(parents=True)
    shutil.copy(FROZEN, file)
    card = json.loads(run("board", "--discord", "--dry-run").stdout)
    assert fields(card)["Changed"] == "**1 Catalogue**: finished 01-02 (2/3)"


@pytest.mark.parametrize("damage", ["", "[]", '{"version": 1, "cards": {"a": {"message": 5}}}'])
def test_a_damaged_record_does_not_stop_the_post(run, plan, discord, damage):
    plan()
    run("board", "--discord")
    LastCard(find_project()).file.write_text(damage)
    assert "counts as the first" in run("board", "--discord", "--update").stderr
    assert run("board", "--discord", "--update").output == "Updated the board on Discord.\n"


def test_a_record_from_a_later_release_is_left_alone(run, plan, discord):
    plan()
    run("board", "--discord")
    file = LastCard(find_project()).file
    file.write_text('{"version": 2}')
    assert "Upgrade" in run("board", "--discord").output
    assert (file.read_text(), len(discord.requests)) == ('{"version": 2}', 1)


def test_an_unusable_state_folder_does_not_stop_the_post(run, plan, discord, home):
    plan()
    (home / ".stickies").write_text("in the way")
    result = run("board", "--discord")
    assert (result.exit_code, len(discord.messages)) == (0, 1)
    assert "cannot be remembered" in result.stderr
    assert str(home) not in result.output


@pytest.mark.parametrize("flags", ["--dry-run", "--update", "--discord --json", "--discord --dry-run --svg"])
def test_flags_that_do_not_go_together_do_nothing(run, plan, discord, flags):
    project = plan()
    assert run("board", *flags.split()).exit_code == 1
    assert (discord.requests, list(project.glob("BOARD.*"))) == ([], [])


def test_only_news_is_posted_and_it_brings_the_lesser_changes_along(run, plan, discord):
    plan(done=1)
    cards = Cards(notes="text")
    assert news(cards) is None
    plan(done=2, title="Catalog")
    assert news(cards) is None
    plan(done=2, status="Blocked")
    assert fields(news(cards).payload)["Changed"] == "**1 Catalogue**: finished 01-02 (2/3)\n**2 Checkout**: blocked"
    plan(done=2)
    assert news(cards) is None
    run("add", "No photos yet", "-c", "blocker", "--phase", "1")
    assert "No photos yet" in fields(news(cards).payload)["Needs you"]
    folder = plan(done=3) / ".planning" / "phases" / "01-catalogue"
    folder.mkdir(parents=True)
    (folder / "01-VERIFICATION.md").write_text("---\nstatus: human_needed\n---\n")
    assert "human check" in fields(news(cards).payload)["Changed"]
    assert len(discord.messages) == 3


def test_news_that_failed_goes_with_the_next_change(plan, discord):
    plan()
    cards = Cards()
    news(cards)
    plan(done=1)
    discord.script = ["hang up"]
    with pytest.raises(StickiesError):
        news(cards)
    assert news(cards) is None
    plan(done=2)
    assert "To-Do → Doing" in fields(news(cards).payload)["Changed"]


def test_watch_posts_and_outlives_its_webhook(plan, discord, script):
    plan()
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen([script, "watch", "--discord"], **options) as watch:

        def wait_for(words):
            assert any(words in line for line in watch.stdout)

        try:
            wait_for("Watching")
            plan(done=1)
            wait_for("Posted the board")
            discord.deleted = True
            plan(done=3)
            wait_for("Nothing more is posted")
            for status, column in (("In progress", "Doing"), ("Complete", "Done")):
                plan(done=3, status=status)
                wait_for(f"→ {column}")
        finally:
            watch.terminate()
    assert len(discord.requests) == 2
