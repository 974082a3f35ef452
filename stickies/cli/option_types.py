"""The kinds of value that options and arguments take, where click's own do not fit."""

import os
from typing import Any

import click


class Folder(click.Path):
    """A path in which `~` is expanded, since no shell on Windows does that."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(os.path.expanduser(value), param, ctx)


class AnyCaseChoice(click.Choice[str]):
    """A choice that is typed in any letter case and shown in its own."""

    def normalize_choice(self, choice: object, ctx: click.Context | None) -> str:
        return next((known for known in self.choices if known.lower() == str(choice).strip().lower()), str(choice))
