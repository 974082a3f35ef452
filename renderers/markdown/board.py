"""BOARD.md, from a Jinja template in which every value is escaped unless it says otherwise."""

from __future__ import annotations

import html
import re
from collections.abc import Hashable
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Protocol
from urllib.parse import quote

import jinja2

from flowboard.model import Milestone, Phase
from renderers.graphs.diagram import phase_diagram
from renderers.graphs.mermaid import MOST_PHASES, mermaid
from renderers.markdown.cards import MOST_PLANS, CardList
from renderers.markdown.escape import escaped
from renderers.text import MARK, counted, plain
from renderers.view import View
from renderers.wording import cards as card_words
from renderers.wording import left_out
from renderers.wording.groups import grouped

_Shipped = tuple[Milestone, list[Phase]]


class CompiledTemplates(Hashable, Protocol):
    """A place to keep the compiled template between runs, since compiling costs more than rendering."""

    def get(self, key: str) -> bytes | None: ...

    def set(self, key: str, value: bytes) -> None: ...


class _Raw(str):
    """Text that is Markdown already."""


def board_markdown(
    view: View,
    *,
    image: str | None = None,
    links: str | None = None,
    folder: str | None = "",
    embedded: bool = False,
    compiled: CompiledTemplates | None = None,
) -> str:
    """The board as Markdown.

    `image` replaces the Mermaid graph. `links` is the path to the project, where its files can be linked to.
    `folder` is where the board goes in the project, or None if that is outside it.
    An `embedded` board goes inside someone else's document, so its headings are one level deeper.
    """

    def link(text: str, path: str | None) -> _Raw:
        is_linked = path and links is not None
        return _Raw(f"[{escaped(text)}]({quote(f'{links}{path}')})" if is_linked else escaped(text))

    has_graph = view.has_graph
    text = _template(compiled).render(
        view=view,
        board=view.board,
        mark=None if embedded else MARK,
        h=_Raw("##" if embedded else "#"),
        link=link,
        cards=CardList(view, folder, links),
        image=_Raw(quote(image)) if image else None,
        graph=_Raw(mermaid(phase_diagram(view, most=MOST_PHASES))) if has_graph and not image else None,
    )
    return re.sub(r"\n{3,}", "\n\n", text).strip() + "\n"


def _runs(shipped: list[_Shipped]) -> list[tuple[bool, list[_Shipped]]]:
    """Neighbouring milestones that all have phases to list, or all have none, so that the newest stays first."""
    return [(is_listed, list(run)) for is_listed, run in groupby(shipped, lambda entry: bool(entry[1]))]


@cache
def _template(compiled: CompiledTemplates | None) -> jinja2.Template:
    prefix = f"jinja {jinja2.__version__} "
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        finalize=lambda value: value if isinstance(value, _Raw | int) else escaped(value),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        optimized=False,
        bytecode_cache=jinja2.MemcachedBytecodeCache(compiled, prefix) if compiled else None,  # type: ignore[arg-type]
    )
    environment.globals.update(
        words=card_words, counted=counted, most_plans=MOST_PLANS, grouped=grouped, left_out=left_out
    )
    environment.filters.update(html=lambda text: _Raw(html.escape(plain(text))), raw=_Raw, runs=_runs)
    return environment.get_template("board.md.jinja")
