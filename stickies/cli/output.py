"""How commands print: styled text, warnings, JSON, and what became of a file or a roadmap."""

from __future__ import annotations

import shlex
from typing import TYPE_CHECKING

import click

from renderers.text import plain
from stickies import settings

if TYPE_CHECKING:
    from collections.abc import Iterable

    from flowboard.edit.written import Written
    from stickies.services.publish.outputs import Output


def say(text: str) -> None:
    """Print styled text, without its styles in a pipe or under NO_COLOR."""
    click.echo(text.removesuffix("\n"), color=False if settings.NO_COLOR.text() else None)


def terminal_width() -> int:
    """The width to fit lines of prose to. A pipe gets 100."""
    import shutil

    return max(40, min(shutil.get_terminal_size((100, 24)).columns, 160))


def warn(messages: Iterable[str]) -> None:
    """Print each distinct message on standard error."""
    for line in warning_lines(messages):
        click.echo(line, err=True)


def warning_lines(messages: Iterable[str]) -> list[str]:
    """A line for each distinct message."""
    return [f"Warning: {plain(message)}" for message in dict.fromkeys(messages)]


def finish(outputs: list[Output], *, check: bool = False, quiet: bool = False) -> None:
    """Write the outputs, or only compare them, and say what became of each."""
    from stickies.services.publish.outputs import shown_path

    for output in outputs:
        name = plain(shown_path(output.path))
        if check and output.stale:
            click.echo(f"{name} is {'stale' if output.old else 'missing'}. Run this again without --check.", err=True)
        else:
            click.echo(f"Wrote {name}" if output.write() else f"{name} is up to date", err=quiet)
    if check and any(output.stale for output in outputs):
        raise SystemExit(1)


def report(written: Written) -> None:
    """Print the lines that a write changed, and how to take it back."""
    from renderers.terminal.explanations import written_lines

    ending = "This was a dry run: nothing was written."
    if written.operation:
        ending = f"Take it back with `{plain(_undo_command())}`."
    lines = [*written_lines(written), ending] if written.lines else []
    say("\n".join([click.style(plain(written.summary), bold=True), *lines]))
    warn(written.warnings)


def print_json(value: object) -> None:
    """Print a value as indented JSON."""
    from renderers.records.board import dumps

    click.echo(dumps(value), nl=False)


def _undo_command() -> str:
    """`stickies undo`, with the flags by which this command chose its plan."""
    context = click.get_current_context()
    chosen = {
        "--project": context.params.get("folder"),
        "--workstream": context.params.get("workstream"),
        "--roadmap": context.meta.get("roadmap"),
    }
    flags = [word for flag, value in chosen.items() if value for word in (flag, str(value))]
    return shlex.join(["stickies", "undo", *flags])
