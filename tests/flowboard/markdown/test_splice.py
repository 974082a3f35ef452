import pytest
from hypothesis import given
from hypothesis import strategies as st

from flowboard.files.encoding import decode
from flowboard.markdown.splice import Splice
from flowboard.markdown.tree import read_tree

LINES = st.lists(st.tuples(st.sampled_from(["", "# A", "- b", "  c "]), st.sampled_from(["\n", "\r\n"])), min_size=1)


@given(LINES, st.booleans(), st.data())
def test_an_insertion_keeps_every_other_byte(lines, has_last_ending, data):
    text = "".join(map("".join, lines)) + ("" if has_last_ending else "end")
    splice = Splice(decode(text.encode()))
    splice.insert(data.draw(st.integers(0, len(lines))), ["NEW"])
    assert splice.saved().decode().replace(f"NEW{lines[0][1]}", "", 1) == text


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b"# A\n\n- b\n\n# C\n", b"# A\n\n# C\n- b\n"),
        (b"# A\n\n- b\r\n\n# C\n", b"# A\n\n# C\n- b\r\n"),
        (b"\xef\xbb\xbf# A\r\n\r\n- b\r\n\r\n# C", b"\xef\xbb\xbf# A\r\n\r\n# C\r\n- b"),
    ],
)
def test_a_block_that_is_moved_takes_one_blank_line_with_it_and_keeps_its_ending(before, after):
    splice = Splice(decode(before))
    splice.insert(5, splice.cut(3, 3))
    assert splice.saved() == after


def test_a_node_knows_its_last_line():
    tree = read_tree("## A\n- b\n  - c\n\n  ```\n  d\n  ```\n- e\n\n## F\ntext\n\n", "ROADMAP.md")
    spans = {node.content: (node.line, node.last_line) for node in tree.nodes}
    assert [spans[name] for name in "AbceF"] == [(1, 8), (2, 7), (3, 3), (8, 8), (10, 11)]
