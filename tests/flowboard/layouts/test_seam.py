"""Nothing outside `layouts/` asks which layout it has."""

import re

import pytest

from flowboard.layouts.registry import LAYOUTS
from tests.support.paths import REPOSITORY

NAME = "[\"'](?:{})[\"']".format("|".join(layout.name for layout in LAYOUTS))
WHICH = r"(?:\blayout|\blayout\.name|\btraits\.name)\b(?![.(])"
COMPARISON = r"(?:[=!]=|\bis\b|\b(?:not )?in\b)"
ASKS = re.compile(rf"{WHICH} *{COMPARISON} *[^ A-Z]|[=!]= *{NAME}|{NAME} *[=!]=|\bin [(\[{{]{NAME}|\bcase {NAME}")


@pytest.mark.parametrize(
    "line", ['if board.layout == "gsd":', "{% if view.layout != 'kiro' %}", "name in ('gsd', 'plain')", "a.layout is b"]
)
def test_the_search_finds_a_comparison(line):
    assert ASKS.search(line)


def test_no_code_template_or_script_compares_a_layouts_name():
    packages = [REPOSITORY / name for name in ("flowboard", "renderers", "stickies", "sticky_links")]
    files = [file for package in packages for kind in ("py", "jinja", "js") for file in package.rglob(f"*.{kind}")]
    outside = [file for file in files if not file.is_relative_to(REPOSITORY / "flowboard" / "layouts")]
    lines = ((file.name, line.strip()) for file in outside for line in file.read_text("utf-8").splitlines())
    assert [found for found in lines if ASKS.search(found[1])] == []
