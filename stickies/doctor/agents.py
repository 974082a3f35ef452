"""Checks of what `stickies init` wired into each host."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator
from datetime import UTC, datetime

from flowboard.errors import StickiesError
from stickies import settings
from stickies.doctor.finding import Finding, bad, explained, ok, warn
from stickies.install import programs, writeback
from stickies.install.parts import MARKETPLACE_PLUGIN, Request, WiredPart
from stickies.install.wiring import Survey, Wired, install
from stickies.mcp.groups import chosen_groups, named_groups
from stickies.version import VERSION


def program() -> Iterator[Finding]:
    """Check the installed program."""
    found = shutil.which(programs.CLI)
    if found is None:
        yield warn("`stickies` is not on your PATH.", "Install it with pipx or `uv tool install`.")
    elif is_node(found):
        yield warn(f"The `stickies` on your PATH, {found}, is the Node program.", "Remove it with `npm uninstall -g`.")
    else:
        yield ok(f"This is version {VERSION}, and your PATH leads to {found}.")


def is_node(command: str) -> bool:
    """Whether a command starts a Node script. On Windows, npm makes a .cmd file for it."""
    path = shutil.which(os.path.expanduser(command))
    if path is None:
        return False
    with open(path, "rb") as file:
        first = file.readline(200)
    return path.lower().endswith(".cmd") or (first.startswith(b"#!") and b"node" in first.replace(b"/", b" ").split())


def hosts(surveys: list[Survey], has_plugin: bool) -> Iterator[Finding]:
    """Check each host's wiring. One that is not wired is no fault while another is."""
    unwired = []
    for survey in surveys:
        for error in survey.errors:
            yield explained("warn", error, "Correct the file.", f"{survey.host.title}: ")
        if survey.errors:
            continue
        by_plugin = survey.host.name == "claude" and has_plugin
        if wired := [it for it in survey.wired if it.entry.kind != MARKETPLACE_PLUGIN]:
            yield _host(survey, wired, by_plugin)
        elif by_plugin:
            yield ok(f"{survey.host.title}: the plugin. {_writes(survey)}")
        else:
            unwired.append(survey.host)
    none_is_wired = len(unwired) == len(surveys)
    if found := [host for host in unwired if host.folder.is_dir()]:
        detail = f"Not set up: {', '.join(host.title for host in found)}."
        command = f"`stickies init {' '.join(f'--{host.name}' for host in found)}`"
        yield warn(detail, f"Run {command}.") if none_is_wired else ok(f"{detail} To add: {command}.")
    elif none_is_wired:
        yield ok("No coding agent was found. `stickies init --help` lists those that can be set up.")


def _host(survey: Survey, wired: list[Wired], by_plugin: bool) -> Finding:
    title, again = survey.host.title, f"Run `stickies init --{survey.host.name}`."
    for path, entry, runnable in wired:
        if not runnable:
            return bad(f"{title}: the {entry.kind} in {path} starts {entry.program}, which is gone.", again)
        if entry.program and is_node(entry.program):
            return warn(f"{title}: the {entry.kind} in {path} starts the Node program.", again)
    if not by_plugin and (missing := _missing(survey)):
        return warn(f"{title} has no {', no '.join(missing)}.", again)
    kinds = dict.fromkeys("hooks" if it.entry.kind == "hook" else it.entry.kind for it in wired)
    kinds.pop(writeback.KIND, None)
    trust = " It runs hooks only once you have trusted them, with /hooks." if survey.host.name == "codex" else ""
    return ok(f"{title}: {', '.join(['the plugin', *kinds] if by_plugin else kinds)}.{trust} {_writes(survey)}")


def _writes(survey: Survey) -> str:
    """Whether the host's agent may change the plan."""
    is_on = writeback.state(it.entry for it in survey.wired)
    if is_on:
        return "Board writes are on."
    if is_on is None and settings.BOARD_WRITEBACK.on():
        return f"Board writes are on only where it is given this shell's {writeback.NAME}."
    return f"Board writes are off: `stickies init --{survey.host.name} --writeback` turns them on."


def _missing(survey: Survey) -> list[str]:
    """What a dry run of `init` would add, apart from the statusline, which has a check of its own."""
    request = Request(programs.Programs(programs.CLI, programs.SERVER))
    [outcomes] = install([survey.host], request, datetime.now(UTC), dry_run=True).values()
    present = {_name(it.entry) for it in survey.wired} | {"statusline"}
    return [name for outcome in outcomes for name in map(_name, outcome.entries) if name not in present]


def _name(entry: WiredPart) -> str:
    return f"{entry.detail} hook" if entry.kind == "hook" else entry.kind


def tools(surveys: list[Survey]) -> Iterator[Finding]:
    """Check which tool groups the MCP server offers."""
    try:
        yield ok(f"The MCP server offers: {', '.join(chosen_groups())}.")
    except StickiesError as error:
        yield explained("bad", error, "Unset it.")
    for survey in surveys:
        for path, entry, _ in survey.wired:
            try:
                if entry.kind == "server" and "$" not in entry.detail and (groups := named_groups(entry.detail)):
                    yield ok(f"In {survey.host.title} it offers: {', '.join(groups)}.")
            except StickiesError as error:
                yield explained("bad", error, "Unset it.", f"In {path}, ")
