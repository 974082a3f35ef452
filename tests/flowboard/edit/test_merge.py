"""Taking an operation's lines out of a file that was edited since."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flowboard.edit import merge
from flowboard.edit.merge import without_change


def undone(before, after, now):
    """The files are written with `/` for a line break."""
    result = without_change(*(text.replace("/", "\n").encode() for text in (before, after, now)))
    return result if result is None else result.decode().replace("\n", "/")


@pytest.mark.parametrize(
    ("before", "after", "now", "expected"),
    [
        ("a/b/c/", "a/B/c/", "A/B/C/", "A/b/C/"),
        ("a/b/c/", "a/B/c/", "a/x/B/y/c/", "a/x/b/y/c/"),
        ("a/b/c/", "a/B/c/", "B/", "b/"),
        ("a/b/c/d/", "a/c/d/", "a/c/d/e/", "a/b/c/d/e/"),
        ("a/b/c/", "a/c/", "a/C/", "a/b/C/"),
        ("a/b/c/d/", "b/c/d/a/", "b/C/d/a/", "a/b/C/d/"),
        ("- a/", "- a/- b/", "- a/- b/- c/", "- a/- c/"),
        ("- a/", "- a/- b/", "- a/- b//## Notes/", "- a//## Notes/"),
        ("- a/", "- a/- b/", "- a/  why/- b/", "- a/  why/"),
        ("# A/x//# B/x/", "# A/y//# B/x/", "# A/y//# B/y/", "# A/x//# B/y/"),
        ("a/b", "a/b/c", "A/b/c", "A/b"),
        ("a/b", "a/B", "a/B/c/", "a/b/c/"),
        ("a/b/c/", "a/B/c/", "a\r/B\r/c\r/", "a\r/b\r/c\r/"),
        ("a\r/b/c\r/", "a\r/B/c\r/", "a\r/B/C/", "a\r/b/C/"),
    ],
)
def test_a_later_edit_stays(before, after, now, expected):
    assert undone(before, after, now) == expected


@pytest.mark.parametrize(
    ("before", "after", "now"),
    [
        ("a/b/c/", "a/B/c/", "a/B!/c/"),
        ("a/b/c/", "a/B/c/", "a/c/"),
        ("a/", "a/b/c/", "a/b/x/c/"),
        ("- a/", "- a/- b/", "- a/- b/  - part of b/"),
        ("## A/", "## A//## B/", "## A//## B//About B./"),
        ("## A/", "## A//## B/", "## A//## B//### Part of B/"),
        ("a/b/c/", "a/c/", "a/x/c/"),
        ("a/b/c/", "a/c/", "A/C/"),
        ("a/b/c/d/", "a/c/d/", "a/c/d/b/"),
        ("h/x/o/x/e/", "h/x/x/x/e/", "h/x/x/e/"),
        ("# A/1/2/o//# B/1/2/x/", "# A/1/2/x//# B/1/2/x/", "# B/1/2/x//# A/1/2/x/"),
    ],
)
def test_an_edit_in_its_lines_or_one_that_could_be_is_refused(before, after, now):
    assert undone(before, after, now) is None


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_keeps_its_encoding(encoding):
    before, after, now, expected = (
        f"{one}\r\né\r\n{other}".encode(encoding) for one, other in ("ab", "aB", "AB", "Ab")
    )
    assert without_change(before, after, now) == expected


@given(st.lists(st.sampled_from(["same", "ours", "theirs"]), min_size=1, max_size=12), st.data())
def test_edits_of_different_sections_are_told_apart_or_refused_and_never_mixed(owners, data):
    bodies = st.lists(st.sampled_from(["", "- [ ] Test", "- [x] Test", "Status: open"]), max_size=4)
    files = [""] * 4
    for number, owner in enumerate(owners):
        one, other = ("".join(f"{line}/" for line in [f"# {number}", *data.draw(bodies)]) for _ in range(2))
        states = {"same": [one] * 4, "ours": [one, other, other, one], "theirs": [one, one, other, other]}
        files = [file + state for file, state in zip(files, states[owner], strict=True)]
    assert undone(*files[:3]) in (None, files[3])


def test_a_large_file_of_few_different_lines_is_not_compared_line_by_line(monkeypatch):
    compared = []
    matcher = merge.SequenceMatcher
    monkeypatch.setattr(merge, "SequenceMatcher", lambda *given: compared.append(len(given[1])) or matcher(*given))
    lines = [f"- [ ] Task {number % 150}/" for number in range(30_000)]
    shuffled = "".join(sorted(lines))
    assert undone(f"a/#/{''.join(lines)}", f"b/#/{''.join(lines)}", f"b/#/{shuffled}") == f"a/#/{shuffled}"
    assert max(compared) == 1
