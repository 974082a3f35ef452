import pytest
from hypothesis import given
from hypothesis import strategies as st

from sticky_links.portable.errors import Refused
from sticky_links.transcripts.records import text_in
from sticky_links.triggers import matching
from sticky_links.triggers.checks import check_pattern
from sticky_links.triggers.note import Triggered

SECRET = "ghp_" + "Zq7" * 12
RUNAWAY = r"(a|aa)+$"


def note(pattern):
    return Triggered(id=pattern, content="text", context_regex=pattern)


def snippets(pattern, *texts):
    return [snippet for hit in matching.search([note(pattern)], texts).hits for snippet in hit.snippets]


def test_a_snippet_has_eighty_characters_either_side():
    assert snippets("HERE", "a" * 81 + "HERE" + "b" * 80) == ["…" + "a" * 80 + "HERE" + "b" * 80]
    assert snippets("HERE", "HERE" + "b" * 81) == ["HERE" + "b" * 80 + "…"]


def test_patterns_are_multiline_and_case_sensitive_and_see_one_entry_at_a_time():
    assert snippets("^two$", "one\ntwo\nthree") == ["one\ntwo\nthree"]
    assert snippets("TWO", "two") == snippets(r"one\s*two", "one", "two") == []


def test_the_latest_snippets_are_kept_in_order():
    assert snippets("line", *(f"line {n}" for n in range(30))) == [f"line {n}" for n in range(20, 30)]


@given(st.integers(0, 130), st.sampled_from(["HERE", "ghp_", "Zq7Zq7", "(?s).+"]), st.booleans())
def test_no_part_of_a_secret_is_quoted_wherever_the_cut_falls(gap, pattern, before):
    parts = [SECRET, "." * gap, "HERE"]
    [snippet] = snippets(pattern, " ".join(parts if before else reversed(parts)))
    assert "Zq" not in snippet


def test_a_match_inside_a_secret_quotes_that_place():
    text = f"{SECRET} {'x' * 200} login with password=hunter22"
    assert snippets("hunter", text)[0].endswith("login with password=[REDACTED]")


def test_a_tool_argument_that_is_named_as_a_secret_is_not_quoted():
    assert "hunter22" not in snippets("dev", text_in({"user": "dev", "password": "hunter22"}))[0]


def test_a_runaway_pattern_times_out_and_the_others_still_match(monkeypatch):
    monkeypatch.setattr(matching, "PATTERN_SECONDS", 0.2)
    found = matching.search([note(RUNAWAY), note("!")], ["a" * 90 + "!"])
    assert [hit.note.id for hit in found.hits] == ["!"]
    assert f"sticky {RUNAWAY} timed out" in found.problems[0]


def test_notes_that_there_was_no_time_for_do_not_count_as_missed(monkeypatch):
    monkeypatch.setattr(matching, "PATTERN_SECONDS", 0.3)
    monkeypatch.setattr(matching, "TOTAL_SECONDS", 0.2)
    found = matching.search([note(RUNAWAY), note("!")], ["a" * 90 + "!"])
    assert (found.hits, found.missed) == ([], [note(RUNAWAY)])
    assert "not tried" in found.problems[1]


@pytest.mark.parametrize(
    ("pattern", "reason"),
    [
        (" ", "empty"),
        ("(open", "missing \\)"),
        ("\ud800", "not a regular expression"),
        ("x" * 1001, "limit is 1000"),
        ("a{999999999}", "repeats"),
        ("((a{99}){99}){99}", "repeats"),
        ("(" * 30 + "a" + ")+" * 30, "repeats"),
        (SECRET, "secret"),
        (r"password\=hunter22", "secret"),
    ],
    ids=range(9),
)
def test_a_bad_pattern_is_refused(pattern, reason):
    with pytest.raises(Refused, match=reason):
        check_pattern(pattern)


@pytest.mark.parametrize(
    "pattern", [r"password=\S+", r"ghp_\w{20,}", "token: (expired)", r"\w{8}(-\w{4}){3}-\w{12}", " padded ", ".*"]
)
def test_a_sound_pattern_is_kept_as_written(pattern):
    assert check_pattern(pattern) == pattern
