"""`stickies task`."""

from __future__ import annotations

import click

from flowboard.edit.task_operations import AddTask, RemoveTask, RenameTask
from stickies.cli.board_options import phase_ids
from stickies.cli.edits import edit_command


@click.group()
def command() -> None:
    """Add, rename or remove a card's task.

    A task's ID is CARD/TASK, as `stickies why CARD` shows it, or the task alone if no other card has one of that name.
    """


@command.command()
@click.argument("card", shell_complete=phase_ids)
@click.argument("text")
@edit_command
def add(card: str, text: str) -> AddTask:
    """Give a card one more task, numbered like its others."""
    return AddTask(card, text)


@command.command()
@click.argument("task", metavar="ID")
@click.argument("text")
@edit_command
def rename(task: str, text: str) -> RenameTask:
    """Give a task another title. Its number and its mark stay."""
    return RenameTask(task, text)


@command.command()
@click.argument("task", metavar="ID")
@edit_command
def remove(task: str) -> RemoveTask:
    """Take a task out, with what is written under it."""
    return RemoveTask(task)
