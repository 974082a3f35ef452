"""The options with which `board`, `watch` and `notify` post to Discord, and what those commands print about it."""

from __future__ import annotations

from functools import wraps
from typing import TYPE_CHECKING, Any, cast

import click

from stickies.cli.board_options import Command
from stickies.cli.output import print_json, warn

if TYPE_CHECKING:
    from stickies.services.publish.discord.board_card import Cards, Delivery
    from stickies.services.views import Showing

dry_run = click.option("--dry-run", is_flag=True, help="Print the Discord post as JSON, and send nothing.")


def card(command: Command) -> Command:
    """The card's options. Under --discord the command also prints no local path."""
    command = dry_run(_discreet(command))
    command = click.option("--graph", is_flag=True, help="Attach the graph to the Discord card, as a PNG.")(command)
    command = click.option("--update", is_flag=True, help="Edit the last Discord card in place.")(command)
    return click.option("--discord", is_flag=True, help="Post the board to STICKIES_DISCORD_WEBHOOK.")(command)


def _discreet(command: Command) -> Command:
    @wraps(command)
    def run(**options: Any) -> object:
        if not options["discord"]:
            return command(**options)
        from stickies.services.publish.discord.censor import discreetly

        with discreetly(options["folder"], prints_payload=options["dry_run"]):
            return command(**options)

    return cast("Command", run)


def open_cards(
    discord: bool, update: bool, graph: bool, dry_run: bool, notes: Showing | None, *, picture: bool = False
) -> Cards | None:
    """The poster of cards that the flags ask for. None without --discord."""
    if not discord:
        if update or graph or dry_run:
            raise click.UsageError("--update, --graph and --dry-run are about the Discord card. Add --discord.")
        return None
    from stickies.services.publish.discord.board_card import Cards

    return Cards(notes=notes or "committed", update=update, graph=graph, picture=picture, dry_run=dry_run)


def print_outcome(cards: Cards, outcome: Delivery, prefix: str = "") -> None:
    """Say what became of a card, or print it in a dry run."""
    warn(outcome.warnings)
    if cards.dry_run:
        print_json(outcome.payload)
    else:
        click.echo(prefix + outcome.said)
