"""The `stickies` console script. What agents run many times a minute goes ahead of click, which is slow to load."""

import atexit
import gc
import os
import sys


class _QuickMistletoe:
    """Spares mistletoe a third of a cold run. On import it looks for punctuation in all 17 planes of Unicode.

    All of it lies in the first two, so the search may end there and finds the very same set. This changes a global
    for a moment, which only a program's own entry point may do, and only while it has one thread.
    """

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        """Import mistletoe just ahead of its only user, and leave every search to the usual finders."""
        if name != "flowboard.markdown.blocks":
            return
        import threading

        last = sys.maxunicode
        sys.maxunicode = 0x1FFFF if threading.active_count() == 1 else last
        try:
            import mistletoe  # noqa: F401
        finally:
            sys.maxunicode = last


class _QuickExit:
    """Ends the process last of all, and spares it the freeing of every module and object one by one."""

    code: "int | None" = None

    def __call__(self) -> None:
        if self.code is None:  # It ended in a way that Python has to report.
            return
        try:
            sys.stdout.flush()
            sys.stderr.flush()
        except (OSError, ValueError, AttributeError):
            return
        os._exit(self.code)


def main() -> None:
    """Run one command. Start-up is most of its cost, and collecting garbage among fresh imports finds none."""
    gc.set_threshold(1_000_000)
    sys.meta_path.insert(0, _QuickMistletoe())
    leave = _QuickExit()
    atexit.register(leave)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        _run(sys.argv[1:])
        leave.code = 0
    except SystemExit as end:
        leave.code = end.code if isinstance(end.code, int) else None
        raise
    finally:
        gc.freeze()


def _run(argv: list[str]) -> None:
    shortcut = _SHORTCUTS.get(argv[0]) if argv else None
    if not (shortcut and shortcut(argv)):
        from stickies.cli.main import cli

        # On Windows click would expand $NAME, %NAME%, ~ and * in every argument, a note's text included.
        cli(prog_name="stickies", windows_expand_args=False)


def _status(argv: list[str]) -> bool:
    from stickies.cli.status_flags import parse

    if (flags := parse(argv[1:])) is None:
        return False
    from stickies.statusline.run import print_status

    print_status(**flags)
    return True


def _hook(argv: list[str]) -> bool:
    if any(word.startswith("-") for word in argv):
        return False
    from stickies.hooks.run import main as run_hook

    run_hook(argv)
    return True


# Each returns whether it ran the command. Anything unusual, such as --help or a mistake, is left to click.
_SHORTCUTS = {"status": _status, "hook": _hook, "checkpoint": _hook, "log-commit": _hook}
