"""`stickies notify`."""

import click

from renderers.discord.notes import greeting
from stickies.cli import discord_options, note_options
from stickies.cli.output import print_json
from stickies.services.publish.discord import posts
from stickies.services.publish.discord.censor import discreetly


@click.command("notify")
@note_options.project
@note_options.everywhere
@click.option("--test", is_flag=True, help="Post one line, to try the webhook.")
@discord_options.dry_run
def command(project: str | None, everywhere: bool, test: bool, dry_run: bool) -> None:
    """Post the open notes to Discord.

    STICKIES_DISCORD_WEBHOOK holds the webhook's URL.
    """
    with discreetly(project, prints_payload=dry_run), note_options.notebook(project) as book:
        payload = greeting() if test else posts.open_list(book, everywhere=everywhere)
        if dry_run:
            print_json(payload)
        elif book.problems and not payload["embeds"]:
            raise click.ClickException("The notes cannot be read, so nothing was sent.")
        else:
            posts.send(payload)
            click.echo(f"Posted {'a test message' if test else 'the open notes'} to Discord.")
