"""`stickies doctor`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import click

from renderers.records.board import dumps
from renderers.text import counted
from stickies.cli import board_options
from stickies.cli.output import say

_MARKS = {"ok": ("✓", "green"), "warn": ("!", "yellow"), "bad": ("✗", "red"), "unknown": ("?", "yellow")}
_NOUNS = {"bad": "fault", "warn": "warning", "unknown": "unfinished check"}


@click.command()
@board_options.folder_and_workstream
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--raw", is_flag=True, help="Print the home folder in full, not as ~.")
def command(folder: str | None, workstream: str | None, as_json: bool, raw: bool) -> None:
    """Check the whole set-up, and say how to fix what is wrong.

    It changes nothing and contacts nothing. A fault exits 1, and a warning does not.
    """
    from stickies.doctor.run import examine  # It loads tomlkit, which `--help` must not wait for.

    report = examine(folder or ".", workstream, raw=raw)
    say(dumps(report) if as_json else "\n".join(_lines(report)))
    if not report["ok"]:
        raise SystemExit(1)


def _lines(report: dict[str, Any]) -> Iterator[str]:
    width = max(len(check["name"]) for check in report["checks"])
    yield click.style(f"Stickies in {report['project']}", bold=True) + "\n"
    for check in report["checks"]:
        mark, colour = _MARKS[check["status"]]
        yield f"{click.style(mark, fg=colour)} {check['name']:{width}}  {check['detail']}"
        if "fix" in check:
            yield f"  {'':{width}}  {click.style('→ ' + check['fix'], fg='cyan')}"
    found = [counted(count, noun) for status, noun in _NOUNS.items() if (count := report["counts"][status])]
    yield f"\n{', '.join(found) or 'All is well'}."
