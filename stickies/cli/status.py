"""`stickies status`, as click knows it. An ordinary run takes the shortcut in `entry` and never loads this."""

from typing import Any

import click

from stickies.cli.status_flags import FLAGS, Flag
from stickies.statusline.run import print_status


def _option(typed_flag: str, flag: Flag) -> click.Option:
    if flag.metavar is None:
        return click.Option([typed_flag, flag.name], is_flag=True, help=flag.meaning)
    return click.Option([typed_flag, flag.name], type=flag.read, metavar=flag.metavar, help=flag.meaning)


@click.command("status", params=[_option(*entry) for entry in FLAGS.items()])
def command(**flags: Any) -> None:
    """Print notes and board on one line, for a statusline.

    \b
    🟨 2!·19    19 open notes, 2 of them P1
    ⏰1!        1 is overdue; without the !, due within a day
    📋 ▶2 ☐1 ✓2 phases in Doing, To-Do and Done
    👀1 ⛔1     what needs you, and phases that are blocked or come after an open one
    """
    print_status(**flags)
