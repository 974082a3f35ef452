"""`stickies handoff`."""

import os
import shutil

import click

from renderers.terminal.handoff import card
from stickies.cli import note_options
from stickies.cli.option_types import Folder
from stickies.cli.output import say
from stickies.services.handoff.resumption import resume
from stickies.services.handoff.saving import hand_off
from stickies.services.handoff.store import HandoffStore
from stickies.services.notes.after_write import auto_sync

_AGENTS = ("claude", "codex", "opencode", "cursor")
_WIDEST = 100


@click.command("handoff")
@click.option("-m", "--message", default="", metavar="TEXT", help="Leave a note for whoever takes over.")
@click.option("--to", type=click.Choice(_AGENTS, case_sensitive=False), help="Say how to resume in this agent.")
@click.option(
    "-p",
    "--project",
    type=Folder(exists=True, file_okay=False),
    metavar="FOLDER",
    help="Use the project that this folder is in (default: the current folder).",
)
def command(message: str, to: str | None, project: str | None) -> None:
    """Save where the work stands, and print a card to resume from.

    It keeps all that an agent saved, and starts no other program.

    \b
    stickies handoff -m "The tile test is flaky, not broken" --to codex
    """
    folder = os.path.abspath(project or ".")
    with note_options.notebook(folder) as book:
        handoffs = HandoffStore(book)
        hand_off(handoffs, folder, note=message, to=to)
        width = min(shutil.get_terminal_size((_WIDEST, 0)).columns, _WIDEST)
        if found := resume(handoffs, folder, to):
            say(card(found, to, handoffs.scope.root, book.now, width))
        book.problems += auto_sync()
