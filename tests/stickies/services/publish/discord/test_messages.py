"""Any board and any notes fit Discord's limits, and people's words stay words."""

import re
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flowboard.history.changes import changes
from flowboard.model import COLUMNS, Milestone, Verdict
from renderers.discord.board import board_card
from renderers.discord.message import text
from renderers.discord.notes import note_events, open_notes, session_report
from renderers.view import View
from stickies.services.publish.discord.censor import Censor
from sticky_links.portable.note import Note
from tests.support.boards import gsd_board, gsd_phase
from tests.support.discord import faults, length

NOW = datetime(2026, 12, 25, 5, tzinfo=UTC)

words = st.builds(
    lambda piece, times: piece * times,
    st.text(min_size=1, max_size=4) | st.sampled_from(["*", "\\", "😀", "e\u0301\u0301\u0301", "@here", "漢", " "]),
    st.sampled_from([1, 30, 600]),
)
sizes = st.sampled_from([0, 1, 10, 11, 60])


def notes_saying(word, size):
    fields = {"content": word, "tags": [word] * 20, "project_path": f"/{word}", "dismiss_reason": word}
    return [
        Note(id=str(n), importance=f"P{n % 3 + 1}", category=("blocker", "todo")[n % 2], **fields).replace(
            due_at="2026-12-24T00:00:00.000Z"
        )
        for n in range(size)
    ]


def board_saying(word, size, shift=0):
    phases = [
        gsd_phase(
            id=str(n),
            title=word,
            verdict=Verdict(column=COLUMNS[(n + shift) % 3], rule=1, reason=""),
            needs_you=word if n % 2 else None,
            blocked=n > 3,
            waiting_on=("0", "1", "2") if n > 3 else (),
        )
        for n in range(size)
    ]
    return gsd_board(title=word, phases=tuple(phases), milestone=Milestone(id=word))


@settings(max_examples=40)
@given(words, sizes)
def test_any_board_fits(word, size):
    board = board_saying(word, size)
    view = View(board, {phase.id: notes_saying(word, 4) for phase in board.phases})
    assert faults(board_card(view, changes(board_saying(word, size, shift=1), board))) == []


@settings(max_examples=40)
@given(words, sizes)
def test_any_notes_fit(word, size):
    notes = notes_saying(word, size)
    assert faults(open_notes(notes, word, NOW, everywhere=True)) == []
    assert faults(session_report(notes, notes, word)) == []
    for event in ("added", "dismissed") if notes else ():
        assert faults(note_events(event, notes, NOW)) == []


def test_what_is_left_out_is_counted():
    fields = {
        field["name"]: field["value"] for field in board_card(View(board_saying("x", 300)))["embeds"][0]["fields"]
    }
    assert fields["Doing"].splitlines()[10:] == ["+90 more"]
    for embed in open_notes(notes_saying("long " * 100, 300), "shop", NOW)["embeds"]:
        *entries, more = embed["description"].splitlines()
        assert entries
        assert more == f"+{100 - len(entries)} more"
    assert note_events("added", notes_saying("x", 13), NOW)["content"] == "+3 more added"


@given(words, st.integers(1, 50))
def test_cut_text_leaves_no_markup_open(word, room):
    shown = text(word, room)
    assert length(shown) <= room
    assert not re.search(r"[\\*_`~|<\[\n]|@here", re.sub(r"\\[^…]", "", shown))


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("@everyone <@&12>", "@\u200beveryone \\<@\u200b&12\\>"),
        ("[a](https://example.com)", r"\[a\](https\://example.com)"),
        ("# 1. big", r"\# 1. big"),
        ("1. first", r"1\. first"),
    ],
)
def test_markup_is_shown_as_typed(written, shown):
    assert text(written, 100) == shown


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ("see /srv/shop/app.py.", "see ./app.py."),
        ("in /srv/shop.", "in .."),
        ("/srv/shopping and example.com/srv/shop", "/srv/shopping and example.com/srv/shop"),
        ("(/home/dev/x) file:///Users/dev/y", "(~/x) file://~/y"),
        (r"c:\users\dev\z", r"~\z"),
        ("the /home/feed route", "the /home/feed route"),
        ("password=hunter22", "password=[REDACTED]"),
    ],
)
def test_local_folders_and_secrets_stay_here(written, sent):
    assert Censor("/srv/shop").text(written) == sent
