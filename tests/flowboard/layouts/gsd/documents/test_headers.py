from flowboard.layouts.gsd.documents.headers import parse_header
from flowboard.markdown.front_matter import split_front_matter

PLAN = b"""---
title: "Login: the form"  # shown on the card
status: in progress # until Friday
wave:
depends_on:
  # both of them
  - 01-01
  - '1.10'
requirements: [AUTH-01, "AUTH-02"]
gaps:
  - truth: It saves
    status: failed
---
# Body
"""


def test_ordinary_front_matter_is_read():
    values = {
        "title": ("Login: the form",),
        "status": ("in progress",),
        "wave": (),
        "depends_on": ("01-01", "1.10"),
        "requirements": ("AUTH-01", "AUTH-02"),
    }
    assert parse_header(PLAN).values == values


def test_any_top_level_key_has_its_text_and_line():
    header = parse_header(PLAN)
    assert header.entry("gaps") == ("gaps", "\n  - truth: It saves\n    status: failed", 10)
    assert header.entry("depends_on").values == ("01-01", "1.10")
    assert header.entry("truth") is None


def test_a_document_is_split_at_the_end_of_its_front_matter():
    assert split_front_matter("---\na: 1\n---\nBody") == ("---\na: 1", "\nBody", True, "")
    assert split_front_matter("Body\n---\n") == ("", "Body\n---\n", False, "")


def test_front_matter_may_stand_under_a_title():
    header = parse_header(b"# Glaze\n\n---\nstatus: partial\ndepends_on:\n# first\n- 01-01\n---\nText")
    assert (header.title, header.status, header.line_of("status")) == ("Glaze", "partial", 4)
    assert header.values["depends_on"] == ("01-01",)


def test_two_rules_under_a_title_are_no_front_matter():
    for text in (
        "# A\n---\nText\nstatus: done\n---\n",
        "# A\n---\nstatus: done\n## B\n---\n",
        "# A\n---\nstatus: done",
    ):
        header = parse_header(text.encode())
        assert (header.values, header.problems) == ({}, ())
