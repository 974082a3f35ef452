"""`stickies completion`."""

import click
from click.shell_completion import BashComplete, FishComplete, ZshComplete


@click.command("completion")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"], case_sensitive=False))
@click.pass_context
def command(ctx: click.Context, shell: str) -> None:
    """Print the script that completes commands and note ids.

    \b
    bash, in ~/.bashrc:  eval "$(stickies completion bash)"
    zsh, in ~/.zshrc:    eval "$(stickies completion zsh)"
    fish, once:          stickies completion fish > ~/.config/fish/completions/stickies.fish
    """
    completer = {"bash": BashComplete, "zsh": ZshComplete, "fish": FishComplete}[shell]
    click.echo(completer(ctx.find_root().command, {}, "stickies", "_STICKIES_COMPLETE").source())
