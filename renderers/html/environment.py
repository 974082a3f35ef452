"""The HTML templates, in which every value is escaped, and the addresses that they link to."""

import re
import textwrap
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

import jinja2
from markupsafe import Markup, escape

from flowboard.ids import plain_id
from flowboard.layouts.example import SMALLEST_ROADMAP
from flowboard.model import COLUMN_NAMES
from renderers import briefing, upcoming, waiting
from renderers.html import board, editing, needs, notes
from renderers.html.relations import Relations
from renderers.text import counted, plain
from renderers.wording import cards as card_words
from renderers.wording import descriptions, groups, left_out, links
from renderers.wording.durations import ago, due
from sticky_links.apple.names import CATEGORY
from sticky_links.portable import rules

STATIC = Path(__file__).with_name("static")

_KEPT_BETWEEN_PAGES = ("project", "workstream")


class Address(NamedTuple):
    """Where a page is. All that a page shows follows from this, so any state can be bookmarked."""

    path: str
    query: Mapping[str, str]

    def to(self, **changes: str | int | None) -> str:
        """This page with some of its query changed. None removes a name."""
        query = {name: value for name, value in {**self.query, **changes}.items() if value}
        return f"{self.path}?{urlencode(query, safe='/', errors='replace')}".removesuffix("?")

    def page(self, path: str, **changes: str | None) -> str:
        """Another page of the same project."""
        return Address(path, {name: self.query.get(name, "") for name in _KEPT_BETWEEN_PAGES}).to(**changes)


def render(template: str, /, **values: object) -> str:
    """Fill in a template, named without its suffix."""
    # A folder's name need not be valid Unicode, but a page must be.
    return _environment().get_template(f"{template}.html.jinja").render(values).encode("utf-8", "replace").decode()


def with_code(message: str) -> Markup:
    """A message whose `commands` are set as code."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(message))))


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([Path(__file__).with_name("templates"), STATIC]),
        autoescape=True,
        auto_reload=False,
        finalize=lambda value: plain(value) if type(value) is str else value,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(words=card_words, cards=board, noting=notes, rules=rules, counted=counted)
    environment.globals.update(COLUMN_NAMES=COLUMN_NAMES, APPLE=CATEGORY, ago=ago, plain_id=plain_id)
    environment.globals.update(due=due, needing=needs, briefing=briefing, upcoming=upcoming, waiting=waiting)
    environment.globals.update(SMALLEST_ROADMAP=escape(textwrap.dedent(SMALLEST_ROADMAP)))
    environment.globals.update(
        descriptions=descriptions, groups=groups, left_out=left_out, linking=links, editing=editing, Relations=Relations
    )
    environment.filters.update(with_code=with_code)
    return environment
