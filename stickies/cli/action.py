"""`stickies action`, which action.yml runs. The Action's inputs arrive as environment variables."""

from __future__ import annotations

import shlex
from pathlib import Path

import click

from flowboard.errors import StickiesError
from stickies import settings
from stickies.cli import board, board_options
from stickies.install.github.setup import unwatched
from stickies.services.project.project import Project, find_project, real_folder
from stickies.services.publish.action import tasks
from stickies.services.publish.action.branch import Branch
from stickies.services.publish.action.files import Request
from stickies.services.publish.github.comment import comment_on_pull_request
from stickies.services.publish.github.log import for_a_log

TASKS = ("refresh", "check", "comment", "site")
# The flags of `board` that say which files to write. The others post, print, or choose the project.
_FLAGS = ("--out", "--svg", "--picture", "--badge", "--html", "--owner", "--force", "--notes", "--all", "--milestone")


@click.command(hidden=True)
def command() -> None:
    """Do one task of the GitHub Action."""
    try:
        _do(_input("task") or TASKS[0])
    except (StickiesError, OSError) as error:
        _annotate("error", str(error))
        raise SystemExit(1) from None


def _do(task: str) -> None:
    if task not in TASKS:
        raise StickiesError(f"There is no task {task!r}.", f"Choose one of {', '.join(TASKS)}.")
    if task == "comment":
        outcome = comment_on_pull_request(_input("project"), None, _input("roadmap"))
        click.echo(outcome.to_print + outcome.said)
        return
    request, server = _request(), settings.GITHUB_SERVER_URL.text()
    if task == "refresh":
        top = tasks.checked_out(real_folder(_input("project")))
        tasks.refresh(_project, request, Branch(top, server, settings.GITHUB_TOKEN.text()), _log)
        if paths := ", ".join(unwatched(_project())):
            _annotate("warning", f"A change of {paths} starts no run. Run `stickies init --github` again, and commit.")
    elif task == "check":
        tasks.check(_project(), request, _board_command(), _flags(), _log)
    else:
        repository = settings.GITHUB_REPOSITORY.text()
        url = f"{server}/{repository}" if server and repository else None
        tasks.build_site(_project(), request, Path(_input("site") or "_site"), url, _log)


def _input(name: str) -> str | None:
    return settings.ACTION_INPUTS[name].text()


def _log(text: str) -> None:
    click.echo(for_a_log(text))


def _annotate(level: str, text: str) -> None:
    click.echo(f"::{level}::{for_a_log(text).replace('%', '%25')}")


def _project() -> Project:
    return find_project(_input("project"), None, _input("roadmap"))


def _flags() -> list[str]:
    return shlex.split(_input("options") or "")


def _request() -> Request:
    params = [param for param in board.command.params if set(param.opts) & set(_FLAGS)]
    parser = click.Command("options", params=params, add_help_option=False)
    try:
        flags = parser.make_context("options", _flags()).params
        scope = board_options.wanted(None, flags.pop("everything"), flags.pop("milestone"))
        options = board.file_options(**flags)
    except (click.UsageError, ValueError) as error:
        reason = error.format_message() if isinstance(error, click.UsageError) else str(error)
        raise StickiesError(
            f"The input `options` cannot be used: {reason.rstrip('.')}.", f"It takes {', '.join(_FLAGS)}."
        ) from error
    if options.notes not in ("none", "committed"):
        raise StickiesError(f"`--notes {options.notes}` would publish private notes.", "Take it out of `options`.")
    if options.out == "-":
        raise StickiesError("`-o -` writes no file.", "Name one in `options`.")
    readme = _input("readme")
    return Request(options, scope, Path(readme) if readme else None)


def _board_command() -> list[str]:
    """How a person would ask for the same project's board."""
    words = ["stickies", "board"]
    for name in ("project", "roadmap"):
        if (value := _input(name)) and value != ".":
            words += [f"--{name}", value]
    return words
