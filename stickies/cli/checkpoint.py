"""`stickies checkpoint`."""

import click

from stickies.hooks import run


@click.command()
@click.argument("reason")
def command(reason: str) -> None:
    """Record a checkpoint in the saved progress, and erase none of it.

    REASON is a word for why, such as pre_compact. To save progress yourself, use `stickies handoff`.
    """
    run.main(["checkpoint", reason])
