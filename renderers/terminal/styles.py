"""The styles that the terminal's texts share."""

from __future__ import annotations

from collections.abc import Iterable

import click

from renderers.wording.cards import GLYPHS, State

COLOURS: dict[State, str | None] = {
    "done": "green",
    "doing": "blue",
    "needs-you": "yellow",
    "ready": "green",
    "later": None,
    "blocked": "red",
}


def dim(text: str) -> str:
    """The text in a faint style."""
    return click.style(text, dim=True) if text else ""


def glyph(kind: State) -> str:
    """A state's symbol, in its colour."""
    if kind == "later":
        return dim(GLYPHS[kind])
    return click.style(GLYPHS[kind], fg=COLOURS[kind], bold=kind != "done")


def section(title: str, lines: Iterable[str]) -> list[str]:
    """Indented lines under a heading, or nothing where there are none."""
    body = [f"  {line}" for line in lines]
    return ["", click.style(title, bold=True), *body] if body else []
