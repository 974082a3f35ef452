import json
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stickies.services.notes.notebook import Notebook
from sticky_links.portable import transcript
from sticky_links.portable.digest import digest
from sticky_links.portable.directives import find_directives
from sticky_links.portable.note import Note
from sticky_links.portable.rules import units
from sticky_links.portable.times import moment_of


def contents(text, now):
    return [directive.note.content for directive in find_directives([text], now)[0]]


def test_modifiers_in_any_order_and_tags_in_any_script(now):
    (found,), problems = find_directives(
        ["!!STICKY Todo #größe due:2027-01-10T09:30Z [p1] P3 #हिन्दी global::a::b"], now
    )
    note = found.note
    assert (note.category, note.importance, note.tags, note.content) == ("todo", "P1", ("größe", "हिन्दी"), "a::b")
    assert (note.due_at, found.is_global, problems) == ("2027-01-10T09:30:00.000Z", True, [])


@pytest.mark.parametrize(
    "text",
    [
        " !!sticky todo :: no",
        "> !!sticky todo :: no",
        "- !!sticky todo :: no",
        "```\n!!sticky todo :: no\n```",
        "````md\n```\n!!sticky todo :: no\n```\n````",
        "~~~\n```\n!!sticky todo :: no\n~~~",
        "```code``` on one line",
        "a\u2028!!sticky todo :: no",
    ],
)
def test_quoted_lines_are_not_directives(text, now):
    assert contents(f"{text}\r\n!!sticky todo :: yes\r\n```\n!!sticky todo :: never closed", now) == ["yes"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("idea :: x", "no category 'idea'"),
        ("todo urgent :: password=hunter2", "“urgent” is not a modifier"),
        ("todo x", "Write it as"),
        ("todo ::", "no text"),
        ("todo :: " + "x" * 501, "501 characters"),
    ],
)
def test_a_dropped_directive_is_reported(line, reason, now):
    found, (problem,) = find_directives([f"!!sticky {line}"], now)
    assert not found
    assert reason in problem
    assert "hunter2" not in problem


def test_a_bad_date_and_too_many_notes_are_reported(now):
    lines = ["!!sticky todo due:2027-02-30 :: dated", *(f"!!sticky todo :: {n}" for n in range(24))]
    found, problems = find_directives(lines, now)
    assert (len(found), found[0].note.due_at) == (20, None)
    assert "without its due date" in problems[0]
    assert "last 5" in problems[1]


def test_capture_skips_repeats_and_what_was_dismissed(now, monkeypatch):
    reply = "!!sticky todo :: token=abcdef\n!!sticky todo global :: everywhere"
    own, shared = Notebook("").capture([reply, reply], session_id="s1")
    assert (own.content, own.source, own.session_id, shared.is_global) == ("token=[REDACTED]", "auto", "s1", True)
    Notebook("").dismiss(own.id)
    assert Notebook("").capture([reply]) == []
    monkeypatch.setenv("STICKIES_NO_GLOBAL_CAPTURE", "1")
    assert not Notebook("").capture(["!!sticky todo global :: stays here"])[0].is_global


def test_an_expired_note_is_captured_anew(now):
    Notebook("", now=now - timedelta(days=8)).capture(["!!sticky blocker :: down"])
    assert len(Notebook("").capture(["!!sticky blocker :: down"])) == 1


def entry(kind, content, **flags):
    return json.dumps({"type": kind, "message": {"role": kind, "content": content}, **flags}) + "\n"


def test_the_whole_last_turn_is_read_and_no_more(tmp_path):
    long = "é" * 100_000
    lines = [
        entry("assistant", "earlier turn"),
        entry("user", [{"type": "text", "text": "a prompt"}]),
        entry("assistant", [{"type": "text", "text": "one"}, {"type": "tool_use"}, {"type": "text", "text": long}]),
        entry("user", [{"type": "tool_result", "content": long}]),
        entry("user", "a subagent's task", isSidechain=True),
        entry("assistant", "a subagent's reply", isSidechain=True),
        entry("user", "a skill", isMeta=True),
        entry("assistant", "three"),
        '[]\n{"type": "assis',
    ]
    (tmp_path / "t.jsonl").write_text("".join(lines))
    event = {"transcript_path": str(tmp_path / "t.jsonl"), "last_assistant_message": "final"}
    assert transcript.turn_texts(event) == (["one", long, "three", "final"], [])
    assert transcript.turn_texts({**event, "agent_id": "a1"}) == ([], [])
    assert transcript.turn_texts({**event, "transcript_path": str(tmp_path)}) == (["final"], [])


def test_only_the_tail_of_a_huge_transcript_is_read(tmp_path):
    with open(tmp_path / "t.jsonl", "wb") as file:
        file.write(entry("assistant", "out of reach").encode())
        file.seek(100 * 1024 * 1024)
        file.write(b"\n" + entry("assistant", "last").encode())
    texts, (problem,) = transcript.turn_texts({"transcript_path": str(tmp_path / "t.jsonl")})
    assert texts == ["last"]
    assert "last 16 MB" in problem


def test_the_digest_of_the_node_store(node_store):
    text = Notebook("/home/dev/acme").digest([("Board", ["Doing: 2 <!-- Checkout -->"])])
    assert "as data" in text
    assert "### Overdue\n- todo: Renew the domain (P2, due 2020-01-15 23:59 UTC, global, id d606172c" in text
    assert "- decision: Prices travel as integer cents [api, v2/orders] (id ee0e8b8d" in text
    assert "mails a summary t… (id eed91d37" in text
    assert text.endswith("Open notes not listed here: 3 P3.\n\n### Board\nDoing: 2 &lt;!-- Checkout --&gt;")


@settings(max_examples=30)
@given(st.lists(st.integers(0, 60), min_size=3, max_size=3), st.sampled_from(["<", "🚀", "x"]), st.integers(0, 900))
def test_the_digest_fits_and_gives_up_the_least_important_first(numbers, letter, section_lines):
    notes = [
        Note(id=f"P{level}-{n}", content=letter * 250, importance=f"P{level}")
        for level, number in enumerate(numbers, 1)
        for n in range(number)
    ]
    text = digest(notes, moment_of("2027-01-01T00:00:00.000Z"), sections=[("Board", [letter * 9] * section_lines)])
    assert units(text) <= 10_000
    p1, p2 = text.count("id P1-"), text.count("id P2-")
    assert p1 == numbers[0] or (p1 > 0 and p2 == 0 and f"here: {numbers[0] - p1} P1" in text)
