"""Planning documents as HTML."""

from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from renderers.html.document import document_html

OURS = {"div", "section", "small", "details", "summary", "p", "a", "em", "strong", "s", "code", "pre", "br", "hr"}
OURS |= {"h3", "h4", "h5", "h6", "ul", "ol", "li", "blockquote", "table", "thead", "tbody", "tr", "th", "td"}
PIECES = ["<task>", "</task>", '<name a="b&">', "</name>", "<script>", "</script>", "<img src=x>", "\n", "\n\n", "```"]
PIECES += [
    "[a](javascript:x)",
    "[a](https://example.invalid)",
    "![a](b)",
    "_",
    "*",
    "# ",
    "- ",
    "    ",
    "|a|\n|-:|",
    "x",
]


def tree(text):
    return ElementTree.fromstring(f"<div>{document_html(text)}</div>")


def test_tags_become_nested_sections():
    task = tree(
        '<task type="auto">\n  <name>Cache</name>\n  <action>\n    Do **this**:\n\n    - one\n  </action>\n'
        "  <verify><automated>make test</automated></verify>\n</task>\nAfter"
    )
    assert [heading.text.strip() for heading in task.iter("h3")] == ["Task", "Name", "Action", "Verify", "Automated"]
    assert task.findtext("section/h3/small") == "auto"
    assert task.findtext("section/section/p/strong") == "this"
    assert task.findtext("section/section/section/p") == "make test"
    assert task.findtext("p") == "After"


@pytest.mark.parametrize("text", ["```\n<task>\n</task>\n```", "<task> is never closed", "<script>go()</script>"])
def test_other_tags_stay_text(text):
    assert text.strip("`\n") in "".join(tree(text).itertext())


def test_underscores_in_names_survive():
    found = tree("See pkg/__init__.py, _private_/a_b.py and _this_.")
    assert "".join(found.itertext()).strip() == "See pkg/__init__.py, _private_/a_b.py and this."


def test_front_matter_is_folded_and_boxes_are_drawn():
    found = tree("---\nwave: <2>\n---\n- [x] Saved\n- [ ] Sent\n")
    assert found.findtext("details/pre") == "wave: <2>"
    assert [item.text for item in found.iter("li")] == ["☑ Saved", "☐ Sent"]


def test_a_huge_document_is_shown_whole_as_text():
    assert tree(text := "<a> *b* " * 50_000).findtext("pre") == text


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_document_is_well_formed_and_inert(text):
    for element in tree(text).iter():
        assert element.tag in OURS
        assert set(element.attrib) <= {"class", "href", "target", "rel", "start"}
        assert element.get("href", "https:").startswith("https:")


@pytest.mark.parametrize(
    ("row", "cells"),
    [
        ("| `a | b` | c |", ["a | b", "c"]),
        ("| `a \\| b` | c |", ["a | b", "c"]),
        ("`a || b` | ``c ` | d``", ["a || b", "c ` | d"]),
        ("| a | b | c |", ["a", "b | c"]),
        ("| `a | b` |", ["`a", "b`"]),
    ],
)
def test_no_part_of_a_table_row_is_dropped(row, cells):
    found = tree(f"| One | Two |\n|---|:-:|\n{row}\n\nAfter | it | all")
    assert ["".join(cell.itertext()) for cell in found.iter("td")] == cells
    assert found.findtext("p") == "After | it | all"


def test_front_matter_may_stand_below_the_title():
    found = tree("# Plan\n\n---\nwave: 2\n---\nText\n")
    assert [found.findtext(path) for path in ("details/pre", "h3", "p")] == ["wave: 2", "Plan", "Text"]
