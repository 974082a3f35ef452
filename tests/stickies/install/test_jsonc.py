import codecs
import json

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from flowboard.errors import StickiesError
from stickies.install import jsonc

keys = st.sampled_from(["a", "b", "", "//", "é", '"/*'])
values = st.recursive(
    st.none() | st.integers(2, 5) | st.sampled_from(["http://x", "/* no */", ",]", "\\"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3),
    max_leaves=8,
)
objects = st.dictionaries(keys, values, max_size=4)


@st.composite
def documents(draw):
    """An object, written with stray spaces, comments and trailing commas, and the comments that were used."""
    comments = []

    def gap():
        shape = draw(st.sampled_from(["", "", " ", "\n  ", "\n", ' // "{}",\n', "/* {}, */", "\n/* {}\n*/ "]))
        if "{}" in shape:
            comments.append(f"note{len(comments)}.")
        return shape.format(*comments[-1:])

    def write(value):
        if isinstance(value, dict):
            items = [gap() + json.dumps(key) + gap() + ":" + gap() + write(item) + gap() for key, item in value.items()]
        elif isinstance(value, list):
            items = [gap() + write(item) + gap() for item in value]
        else:
            return json.dumps(value)
        body = ",".join(items) + ("," if items and draw(st.booleans()) else "") + gap()
        return f"{{{body}}}" if isinstance(value, dict) else f"[{body}]"

    value = draw(objects)
    return (gap() + write(value) + gap()).encode(), value, comments


def put(data, **members):
    return jsonc.edited(data, lambda old: {**old, **members}, "f")


def drop(data, key):
    return jsonc.edited(data, lambda old: {name: value for name, value in old.items() if name != key}, "f")


@given(documents(), objects)
def test_any_document_can_become_any_other(document, new):
    data, value, _ = document
    assert jsonc.read(data, "f") == value
    assert jsonc.read(jsonc.edited(data, lambda _: new, "f"), "f") == new


@given(documents(), values, keys)
def test_adding_and_removing_members_loses_no_comment(document, value, key):
    data, _, comments = document
    result = drop(put(data, added=value), key).decode()
    assert [comment for comment in comments if comment not in result] == []


@given(documents(), values)
@example((b'{"a":null \n}', {"a": None}, []), None)
def test_removing_what_was_added_gives_back_the_bytes(document, value):
    data, old, _ = document
    if old:
        assert drop(put(data, added=value), "added") == data


def test_a_new_member_follows_the_files_style():
    before = b'// mine\r\n{\r\n\t"a": 1.50 // why\r\n}'
    after = b'// mine\r\n{\r\n\t"a": 1.50, // why\r\n\t"b": {\r\n\t\t"c": 2\r\n\t}\r\n}'
    assert put(before, b={"c": 2}) == after


@pytest.mark.parametrize(
    ("bom", "encoding"), [(codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_LE, "utf-16-le"), (b"", "cp1252")]
)
def test_the_encoding_is_kept(bom, encoding):
    assert put(bom + '{"é": 1}'.encode(encoding), b="雪") == bom + '{"é": 1, "b": "\\u96ea"}'.encode(encoding)


@pytest.mark.parametrize(("before", "kept"), [(b"", b""), (b"// later", b"// later\n")])
def test_a_file_without_a_value_is_an_empty_object(before, kept):
    assert put(before, a=2) == kept + b'{\n  "a": 2\n}\n'


def test_the_last_of_a_repeated_key_is_the_one_changed():
    assert put(b'{"a": 1, "a": 2}', a=3) == b'{"a": 1, "a": 3}'


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{\n"a": 1\n"b": 2}', "line 3 column 1"),
        ('{"a": 1} /* open', "line 1 column 10"),
        ('{"a": [,]}', "not valid JSON"),
        ('{"a": NaN}', "NaN"),
        ("[]", "one JSON object"),
        pytest.param('{"a":' * 100_000, "levels deep", id="deep"),
        pytest.param('{"a":' * 700 + "1" + "}" * 700, "levels deep", id="deep and valid"),
    ],
)
def test_a_broken_file_is_refused_with_the_cause(text, cause):
    with pytest.raises(StickiesError, match=cause):
        put(text.encode(), b=2)
