import json
from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sticky_links.portable.errors import Refused
from sticky_links.portable.merge import winner
from sticky_links.portable.note import FIELDS, Note, read_record
from sticky_links.portable.rules import expiry

DAYS = [f"2027-01-{day:02}T00:00:00.000Z" for day in (1, 2, 3, 20)]
ORIGINAL = Note(id="n", content="a", created_at=DAYS[0], expires_at=expiry("context", DAYS[0]))
versions = st.builds(
    ORIGINAL.replace,
    content=st.sampled_from("ab"),
    status=st.sampled_from(["active", "stale", "dismissed"]),
    updated_at=st.sampled_from(DAYS),
    expires_at=st.sampled_from([None, *(expiry("context", day) for day in DAYS)]),
)


@given(st.lists(versions, min_size=1, max_size=6), st.data())
def test_merging_is_independent_of_order_and_repeats(notes, data):
    assert reduce(winner, notes) == reduce(winner, data.draw(st.permutations(notes + notes[:2])))


@given(st.sampled_from(DAYS), st.sampled_from(DAYS))
def test_an_expiry_never_undoes_a_dismissal(dismissed_at, swept_at):
    dismissed = ORIGINAL.replace(status="dismissed", updated_at=dismissed_at)
    stale = ORIGINAL.replace(status="stale", updated_at=swept_at)
    assert winner(stale, dismissed) == winner(dismissed, stale) == dismissed


def test_a_change_wins_even_on_a_slow_clock(now):
    dismissed = ORIGINAL.changed(now, status="dismissed")
    restored = dismissed.renewed(now)
    assert winner(ORIGINAL, dismissed) == dismissed
    assert winner(dismissed, restored) == restored


@given(st.sampled_from(FIELDS), st.one_of(st.none(), st.text(), st.integers(), st.lists(st.text(min_size=38))))
def test_any_record_is_refused_or_reads_back_the_same(field, value):
    try:
        note = read_record({**ORIGINAL.record(), field: value})
    except Refused:
        return
    assert read_record(note.record()) == note


def test_export_is_byte_for_byte_the_node_programs(run, node_store, node_files):
    assert run("export", "-f", "-").stdout.strip() == (node_files / "export.json").read_text("utf-8").strip()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_import_then_export_loses_nothing(run, node_files, home, encoding):
    text = (node_files / "export.json").read_text("utf-8")
    assert "17 added" in run("import", "-f", "-", input=text.encode(encoding)).stdout
    run("export")
    assert json.loads((home / ".stickies/sync/stickies.json").read_bytes()) == json.loads(text)
    assert "0 added, 0 updated, 17 unchanged" in run("import").stdout


def test_bad_records_are_skipped_and_named(run):
    good = ORIGINAL.record()
    records = [{**good, "id": "odd", "category": "idea"}, 7, {**good, "content": "token=abcdef", "status": "new"}]
    result = run("import", "-f", "-", input=json.dumps({"stickies": records}))
    assert "1 added, 0 updated, 0 unchanged, 2 skipped" in result.stdout
    assert "record 1 of stickies (id odd): There is no category 'idea'" in result.stderr
    assert "record 2" in result.stderr
    assert json.loads(run("export", "-f", "-").stdout)["stickies"] == [{**good, "content": "token=[REDACTED]"}]


@pytest.mark.parametrize("text", ["# Read me", "[]", "[" * 100_000, '{"meta": {"schema_version": 2}, "stickies": []}'])
@pytest.mark.parametrize("command", ["import", "export"])
def test_other_files_are_refused_and_left_alone(run, tmp_path, command, text):
    (tmp_path / "file").write_text(text)
    assert run(command, "-f", tmp_path / "file").exit_code == 1
    assert (tmp_path / "file").read_text() == text


def test_a_missing_file_is_an_error_only_when_it_was_named(run):
    assert (run("import").exit_code, run("import", "-f", "typo.json").exit_code) == (0, 1)


def test_a_corrupt_store_does_not_empty_the_last_export(run, node_store, home):
    run("export")
    node_store.write_bytes(b"junk" * 1000)
    assert "damaged" in run("export").stderr
    assert "17 added" in run("import").stdout
