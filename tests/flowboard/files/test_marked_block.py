import pytest
from hypothesis import given
from hypothesis import strategies as st

from flowboard.errors import StickiesError
from flowboard.files.marked_block import Block

BLOCK = Block("<!-- x:start -->", "<!-- x:end -->")


@given(
    st.lists(st.sampled_from(["# Título", "", "  ", "```", "text"]), max_size=6),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_put_is_idempotent_and_remove_gives_back_the_bytes(lines, newline, encoding):
    data = newline.join(lines).encode(encoding)
    once = BLOCK.put(data, "one\ntwo\n", "f")
    assert BLOCK.read(once, "f") == "one\ntwo"
    assert BLOCK.put(once, "one\ntwo\n", "f") == once
    assert BLOCK.remove(once, "f") == data


def test_a_block_is_renewed_where_it_stands_and_a_second_one_goes():
    data = b"a\n<!--X:start--> \nold\n<!-- x:end -->\nb\n\n<!-- x:start -->\n<!-- x:end -->\n"
    assert BLOCK.put(data, "new", "f") == b"a\n<!-- x:start -->\nnew\n<!-- x:end -->\nb\n"


def test_removing_a_block_does_not_join_two_paragraphs():
    assert BLOCK.remove(BLOCK.put(b"a\n", "new", "f") + b"b\n", "f") == b"a\n\nb\n"


def test_markers_in_a_code_fence_are_the_users_text():
    data = b"```\n<!-- x:start -->\nexample\n<!-- x:end -->\n```\n"
    assert BLOCK.read(data, "f") is None
    assert BLOCK.put(data, "new", "f").startswith(data)


@pytest.mark.parametrize("marker", BLOCK)
def test_a_lone_marker_is_refused(marker):
    with pytest.raises(StickiesError, match="line 2"):
        BLOCK.put(f"a\n{marker}\nmine\n".encode(), "new", "f")
