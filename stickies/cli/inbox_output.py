"""How the inbox's commands tell what they did."""

from renderers.text import plain
from stickies.cli.output import report, say
from stickies.services.inbox import Settled


def report_settled(settled: Settled, *, dry_run: bool) -> None:
    """The changed lines, how to take them back, and what follows."""
    report(settled.written)
    if dry_run and not settled.written.lines:
        say("This was a dry run: nothing was written.")
    for note in () if dry_run else settled.notes:
        say(f"Bring the note back with `stickies restore {plain(note[:8])}`.")
    for line in settled.what_follows:
        say(line)
