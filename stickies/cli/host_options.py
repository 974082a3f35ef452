"""The flags that `init` and `uninstall` share."""

from __future__ import annotations

from collections.abc import Callable

import click

from stickies.install.names import TITLES


def host_options(function: Callable[..., None]) -> Callable[..., None]:
    """Add a flag for each host, passed by its name, with `--all` as `every` and `--dry-run`."""
    options = [
        *(click.option(f"--{name}", is_flag=True, help=f"Apply to {title}.") for name, title in TITLES.items()),
        click.option("--all", "every", is_flag=True, help="Apply to every supported agent."),
        click.option("--dry-run", is_flag=True, help="Show what would change, and write nothing."),
    ]
    for option in reversed(options):
        function = option(function)
    return function
