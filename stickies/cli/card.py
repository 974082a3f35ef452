"""`stickies card`."""

from __future__ import annotations

import click

from flowboard.edit.card_operations import Add, Needs, Order, Park, Remove, Rename, Unpark
from stickies.cli.board_options import phase_ids
from stickies.cli.edits import edit_command

_card = click.argument("card", metavar="ID", shell_complete=phase_ids)


@click.group()
def command() -> None:
    """Add, rename, link, park, order or remove a card.

    Each edits the roadmap itself, prints the lines that changed, and is one step for `stickies undo`.
    """


@command.command()
@click.argument("title")
@click.option("--description", metavar="TEXT", default="", help="Write this under the card, in GSD as its goal.")
@click.option("--after", metavar="ID", shell_complete=phase_ids, help="Put it directly after this card.")
@click.option("--needs", metavar="ID", multiple=True, shell_complete=phase_ids, help="Make it depend on this card.")
@click.option(
    "--to", metavar="COLUMN-OR-GROUP", help="Put it in this column or group, such as doing or later (default: todo)."
)
@edit_command
def add(title: str, description: str, after: str | None, needs: tuple[str, ...], to: str | None) -> Add:
    """Add a card, written in the style of its neighbours.

    Where there is no plan yet, this starts a ROADMAP.md.
    """
    return Add(title, description, after, needs, to)


@command.command()
@_card
@click.argument("title")
@edit_command
def rename(card: str, title: str) -> Rename:
    """Give a card another title. Its notes and dependencies follow."""
    return Rename(card, title)


@command.command()
@_card
@click.argument("others", metavar="OTHER...", nargs=-1, required=True, shell_complete=phase_ids)
@click.option("--remove", is_flag=True, help="Remove these dependencies.")
@edit_command
def needs(card: str, others: tuple[str, ...], remove: bool) -> Needs:
    """Make a card depend on others."""
    return Needs(card, others, remove)


@command.command()
@_card
@click.option("--cancelled", is_flag=True, help="Mark it as cancelled, not deferred.")
@click.option("--reason", metavar="TEXT", default="", help="Record why, in a few words.")
@edit_command
def park(card: str, cancelled: bool, reason: str) -> Park:
    """Set a card aside. It is no longer counted, and nothing waits for it."""
    return Park(card, cancelled, reason)


@command.command()
@click.argument("card", metavar="ID")
@edit_command
def unpark(card: str) -> Unpark:
    """Bring a parked card back."""
    return Unpark(card)


@command.command()
@_card
@click.option("--before", metavar="OTHER", shell_complete=phase_ids, help="Put it directly before this card.")
@click.option("--after", metavar="OTHER", shell_complete=phase_ids, help="Put it directly after this card.")
@edit_command
def order(card: str, before: str | None, after: str | None) -> Order:
    """Put a card before or after another. Its column stays."""
    if (before is None) == (after is None):
        raise click.UsageError("Give either --before or --after.")
    return Order(card, before, after)


@command.command()
@_card
@edit_command
def remove(card: str) -> Remove:
    """Take a card out of the plan, unless another needs it."""
    return Remove(card)
