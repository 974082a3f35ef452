"""The command group: it loads commands on demand and turns errors into plain messages."""

from __future__ import annotations

import errno
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import TYPE_CHECKING, Any

import click

from flowboard.errors import StickiesError
from renderers.text import plain
from stickies.version import VERSION

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

# Each name is a module of this package (with _ for -) that defines `command`. Together they are the public commands.
SECTIONS = {
    "See the board": (
        *("board", "show", "next", "inbox", "projects", "requirements"),
        *("why", "graph", "check", "dashboard", "watch"),
    ),
    "Change the roadmap": ("card", "task", "move", "tick", "undo", "backups", "use"),
    "Look back": ("diff", "history"),
    "Notes": ("list", "add", "edit", "dismiss", "restore", "search", "apple"),
    "Share notes": ("export", "import", "sync", "notify", "init-repo"),
    "Agents and set-up": ("init", "uninstall", "doctor", "handoff", "status", "completion"),
    "Run by hooks": ("hook", "checkpoint", "log-commit"),
}
FIRST = ("show", "next", "dashboard", "board", "add", "init")
# What only our own action.yml runs. It is not listed, and not promised.
_PRIVATE = ("action",)
_MODULES = {"import": "import_"}
_OWN_FLAGS = ("-h", "--help", "-V", "--version")


def _is_offered(name: str) -> bool:
    """Whether help, completion and suggestions name a command. It runs either way."""
    return name not in SECTIONS["Run by hooks"] and (name != "apple" or sys.platform == "darwin")


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except click.UsageError as error:
        error.exit_code = 1  # type: ignore[misc]  # Agents' hosts read 2 as "block the agent".
        raise
    except StickiesError as error:
        raise click.ClickException("\n".join(map(plain, str(error).split("\n")))) from error
    except OSError as error:
        if error.errno == errno.EPIPE:
            raise
        cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
        raise click.ClickException(f"{plain(cause)}. Check the path, its permissions and the free space.") from error


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        """Every public command, offered or not."""
        return [name for names in SECTIONS.values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in (*self.list_commands(ctx), *_PRIVATE):
            return None
        module = import_module(f"stickies.cli.{_MODULES.get(cmd_name, cmd_name.replace('-', '_'))}")
        command: click.Command = module.command
        return command

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] not in (*self.list_commands(ctx), *_PRIVATE) and not ctx.resilient_parsing:
            from difflib import get_close_matches

            offered = filter(_is_offered, self.list_commands(ctx))
            close = "".join(f" Did you mean `{name}`?" for name in get_close_matches(args[0], offered, 1))
            ctx.fail(f"There is no command {args[0]!r}.{close}")
        return super().resolve_command(ctx, args)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        return [item for item in super().shell_complete(ctx, incomplete) if _is_offered(item.value)]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args[:1] == ["help"] and not ctx.resilient_parsing:
            args = [*(word for word in args if word != "help"), "--help"]
        if not ctx.resilient_parsing and (not args or (args[0].startswith("-") and args[0] not in _OWN_FLAGS)):
            ctx.meta["is_bare"] = not args
            args = ["list", *args]
        with _plain_errors():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _plain_errors():
            return super().invoke(ctx)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """The commands come before the options."""
        self.format_commands(ctx, formatter)
        click.Command.format_options(self, ctx, formatter)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        first = [(name, self.get_command(ctx, name)) for name in FIRST]
        with formatter.section("Start here"):
            formatter.write_dl([(name, command.get_short_help_str(64)) for name, command in first if command])
        offered = {title: ", ".join(filter(_is_offered, names)) for title, names in SECTIONS.items()}
        with formatter.section("All commands"):
            formatter.write_dl([(title, names) for title, names in offered.items() if names])


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(VERSION, "-V", "--version", message="%(version)s")
def cli() -> None:
    """A board for your roadmap, linked to your sticky notes.

    With no command, your notes are listed. `stickies help COMMAND` explains any command.
    """
