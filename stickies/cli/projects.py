"""`stickies projects`."""

from __future__ import annotations

import shutil
import time
from functools import partial
from typing import TYPE_CHECKING

import click

from flowboard.errors import StickiesError
from renderers.projects import Overview
from renderers.terminal.projects import projects_text
from renderers.text import counted, plain
from stickies.cli.output import print_json, say, warn, warning_lines
from stickies.services.projects import known, registry
from stickies.services.projects.overview import overview

if TYPE_CHECKING:
    from stickies.services.live.lookout import Lookout

_NARROWEST, _WIDEST = 20, 160


@click.command()
@click.argument("folders", metavar="[FOLDER]...", nargs=-1, type=click.Path(readable=False))
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--watch", is_flag=True, help="Keep the list current, until Ctrl-C.")
@click.option("--forget", is_flag=True, help="Take the projects in these folders off the list.")
def command(folders: tuple[str, ...], as_json: bool, watch: bool, forget: bool) -> None:
    """List all your projects, those that need you first.

    The projects in and just below each FOLDER are remembered, so name it once. Those that have notes, and the one
    that you are in, are listed too.
    """
    if forget:
        if as_json or watch or not folders:
            raise click.UsageError("--forget takes one or more folders, and no other option.")
        _forget(folders)
        return
    found = [root for folder in folders for root in _found_in(folder)]
    _remember(found)
    if watch:
        from stickies.cli.pane import keep_drawn

        keep_drawn(partial(_draw, found, as_json), as_lines=as_json)
    elif as_json:
        from renderers.records.projects import projects_record

        print_json(projects_record(_overview(found)))
    else:
        seen = _overview(found)
        warn(seen.warnings)
        say(_text(seen, shutil.get_terminal_size((100, 24)).columns))


def _overview(found: list[str]) -> Overview:
    return overview(sorted({*known.known_roots(), *found}, key=registry.by_name))


def _text(seen: Overview, width: int) -> str:
    return projects_text(seen, max(_NARROWEST, min(width, _WIDEST)), time.time())


def _draw(found: list[str], as_json: bool, lookout: Lookout, width: int) -> str:
    import json

    from renderers.records.projects import projects_record
    from stickies.services.live.lookout import Followed

    seen = _overview(found)
    lookout.follow([Followed(it.root) for it in sorted(seen.briefs, key=lambda it: -(it.last_activity or 0))])
    if as_json:
        return json.dumps(projects_record(seen))
    return "\n".join([*warning_lines(seen.warnings), _text(seen, width)])


def _found_in(folder: str) -> list[str]:
    if not (roots := known.found_in(folder)):
        warn([f"There is no plan in {folder}, or in a folder just below it."])
    return roots


def _remember(roots: list[str]) -> None:
    try:
        if left := registry.remember(roots):
            full = f"The list is full at {registry.MOST_PROJECTS}, and does not keep {counted(len(left), 'project')}."
            warn([f"{full} Make room with `stickies projects --forget FOLDER`."])
    except (StickiesError, OSError) as error:
        warn([f"The projects are not remembered. {error}"])


def _forget(folders: tuple[str, ...]) -> None:
    for folder in folders:
        roots = known.forget(folder)
        for root in roots:
            stays = " It is shown for as long as it has open notes." if root in registry.noted() else ""
            click.echo(plain(f"Forgot {root}.{stays}"))
        if not roots:
            raise StickiesError(
                f"The list has no project in {folder}, or just below it.",
                "One that has open notes is shown without being on it. `stickies projects --json` gives the paths.",
            )
