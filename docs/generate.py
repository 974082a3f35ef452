"""Write the manual's reference pages from the commands, settings and tools themselves. `make docs` runs this."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from unittest import mock

import anyio
import click
from mcp.types import Tool

from stickies import settings
from stickies.cli.main import SECTIONS, cli
from stickies.install.names import TOOL_GROUPS
from stickies.mcp.server import build

_MARK = "<!-- Written by `make docs`. -->"
_COMMANDS = """\
# Commands

`stickies COMMAND --help` says more. Success exits 0, and a failure or a usage error exits 1.

These flags are common to many:
"""
_SETTINGS = """\
# Settings

All are environment variables. "On" is `1`, `true`, `yes` or `on`, and "off" is `0`, `false`, `no` or `off`.
"""
_TOOLS = """\
# MCP tools

[`stickies init`](agents.md) connects an agent to `stickies-mcp`, whose schemas describe each field. Parameters in bold
are required, and the keys of the result follow the arrow.

All tools but Apple's take `project_path`, and the board's take `workstream`. Without a project, `stickies_write` makes
a global note and `stickies_read` lists every project's. A result has at most 48,000 bytes, and may
have `warnings`. A failure has `ok`, `error` and, from Apple's tools, a `code`. `board_tick`, `board_move` and
`board_edit` need `--writeback`.
"""
_COMMON = 6
_COMMON_PARAMETERS = ("project_path", "workstream")


def pages() -> dict[str, str]:
    """The text of each page, by its file's name."""
    parts = {"commands.md": _commands(), "settings.md": _settings(), "mcp.md": _tools()}
    return {name: "\n".join([_MARK, *lines, ""]) for name, lines in parts.items()}


def _commands() -> Iterator[str]:
    sections = {title: dict(_named(cli, names)) for title, names in SECTIONS.items()}
    uses = Counter(_entry(it) for section in sections.values() for each in section.values() for it in _options(each))
    common = [entry for entry, count in uses.most_common() if count >= _COMMON]
    yield _COMMANDS
    yield from common
    described = dict.fromkeys(common, "Common")
    for title, section in sections.items():
        yield f"\n## {title}"
        for name, command in section.items():
            yield from _command(name, command, described)


def _named(group: click.Group, names: Sequence[str]) -> Iterator[tuple[str, click.Command]]:
    """These commands of a group with those inside them, each under the words that run it."""
    for name in names:
        command = group.get_command(click.Context(group), name)
        assert command
        if not isinstance(command, click.Group):
            yield name, command
            continue
        if command.invoke_without_command:
            yield name, command
        inner = _named(command, command.list_commands(click.Context(command)))
        yield from ((f"{name} {word}", found) for word, found in inner)


def _command(name: str, command: click.Command, described: dict[str, str]) -> Iterator[str]:
    """A flag is described once. `described` says where, and gains those that are new."""
    arguments = [piece for param in command.params for piece in param.get_usage_pieces(click.Context(command))]
    yield f"\n### `{' '.join([name, *arguments])}`\n"
    yield command.get_short_help_str(120)
    known: dict[str, list[str]] = {}
    entries = []
    for option in _options(command):
        entry = _entry(option)
        if entry in described:
            known.setdefault(described[entry], []).append("/".join(option.opts))
        else:
            described[entry] = f"As `{name}`"
            entries.append(entry)
    yield from (f"{where}: `{' '.join(flags)}`." for where, flags in known.items())
    if entries:
        yield "\n".join(["", *entries])


def _options(command: click.Command) -> list[click.Option]:
    return [param for param in command.params if isinstance(param, click.Option)]


def _entry(option: click.Option) -> str:
    record = option.get_help_record(click.Context(cli))
    assert record
    return f"- `{record[0]}` {' '.join(record[1].split())}"


def _settings() -> Iterator[str]:
    """Variables with one meaning share an entry."""
    yield _SETTINGS
    names: dict[str, list[str]] = {}
    for variable in settings.ALL:
        names.setdefault(variable.meaning, []).append(f"`{variable.name}`")
    yield from (f"- {', '.join(alike)}: {meaning}" for meaning, alike in names.items())


def _tools() -> Iterator[str]:
    yield _TOOLS.rstrip()
    for group in TOOL_GROUPS:
        yield f"\n## {group}\n"
        with mock.patch.dict(os.environ, {settings.BOARD_WRITEBACK.name: "1"}):
            yield from map(_tool, anyio.run(build([group]).list_tools))


def _tool(tool: Tool) -> str:
    required = tool.input_schema.get("required", ())
    taken = [name for name in tool.input_schema["properties"] if name not in _COMMON_PARAMETERS]
    given = [name for name in (tool.output_schema or {})["properties"] if name != "warnings"]
    parameters = ", ".join(f"**{name}**" if name in required else name for name in taken)
    purpose = (tool.description or "").partition(". ")[0].removesuffix(".")
    return f"- `{tool.name}`({parameters}): {purpose} → `{' '.join(given)}`"


if __name__ == "__main__":
    for file, text in pages().items():
        Path(__file__).with_name(file).write_text(text, encoding="utf-8", newline="\n")
