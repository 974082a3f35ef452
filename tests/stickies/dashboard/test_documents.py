"""Planning documents as HTML."""

from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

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
        assert set(element.attrib) <= {"class", "href", "target", "rel", "start", "data-heading"}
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


def test_the_inbox_opens_the_handoff_that_it_names(visit, server, sample):
    (sample / ".planning/HANDOFF.json").write_text('{\n  "phase": "6",\n  "next_action": "Fit the <b>door</b>"\n}\n')
    page = visit(server.link(sample).replace("/board", "/inbox", 1))
    page.get_by_role("link", name="HANDOFF.json").click()
    expect(page.locator(".drawer .source")).to_contain_text('"next_action": "Fit the <b>door</b>"')
    expect(page.get_by_role("link", name="Formatted")).to_have_count(0)


def test_a_folder_lists_its_documents_and_nothing_else_opens(visit, server, sample):
    (sample / ".planning/phases/06-offline-charts/keys.json").write_text("private words")
    (sample / "keys.json").write_text("private words")
    page = visit(server.link(sample) + "&doc=.planning/phases/06-offline-charts&line=1")
    expect(page.locator(".drawer")).not_to_contain_text("keys.json")
    page.get_by_role("link", name="06-03-PLAN.md", exact=True).click()
    expect(page.locator(".document .tag-objective")).to_be_visible()
    for path in ("keys.json", ".planning/../keys.json", ".planning/phases/06-offline-charts/keys.json"):
        page.goto(server.link(sample) + f"&doc={path}")
        expect(page.locator(".drawer .body")).to_contain_text("is not among the planning documents")


def test_a_tools_settings_do_not_open(visit, server, sample):
    (sample / ".planning/config.json").write_text('{"brave_search": "private words"}')
    page = visit(server.link(sample) + "&doc=.planning")
    expect(page.locator(".drawer .files")).to_contain_text("ROADMAP.md")
    expect(page.locator(".drawer .files")).not_to_contain_text("config.json")
    for path in (".planning/config.json", "config.json"):
        page.goto(server.link(sample) + f"&doc={path}")
        expect(page.locator(".drawer .body")).to_contain_text("is not among the planning documents")


def test_a_line_past_the_end_is_told(visit, server, sample, roadmap):
    last = len(roadmap.read_text().splitlines())
    page = visit(server.link(sample) + f"&doc=.planning/ROADMAP.md&line={last + 1}")
    expect(page.locator(".drawer .notice")).to_contain_text(f"has no line {last + 1}")
    roadmap.write_text(roadmap.read_text() + "One more\n")
    expect(page.locator(".source .marked")).to_have_text("One more")
    expect(page.locator(".drawer .notice")).to_have_count(0)


def table(columns, cell):
    return "\n".join("|" + f"{text}|" * columns for text in ("Heading", "---", cell)) + "\n\n"


@pytest.mark.parametrize("width", [1280, 390])
def test_nothing_in_a_document_is_cut_at_the_edge(visit, server, sample, width):
    path = "src/" + "a_long_folder/" * 12
    text = table(2, f"`{path}`") + table(5, "Some ordinary wording") + table(14, "Extraordinary")
    (sample / ".planning/phases/06-offline-charts/06-RESEARCH.md").write_text(f"{text}```\n{path * 2}\n```\n\n{path}\n")
    query = "&doc=.planning/phases/06-offline-charts/06-RESEARCH.md"
    page = visit(server.link(sample) + query, viewport={"width": width, "height": 800})
    expect(page.locator(".document td")).to_have_count(21)
    cut = "all => all.filter(it => it.scrollWidth > it.clientWidth + 1).map(it => it.tagName)"
    assert page.locator(".drawer .body, .document :is(table, pre, p)").evaluate_all(cut) == []
