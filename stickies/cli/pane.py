"""`--watch`: keeping a screen current in a terminal, or printing each new one where there is none."""

from __future__ import annotations

import gc
import os
import shutil
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

import click

from renderers.terminal.pane import frame
from stickies import settings
from stickies.cli.output import say
from stickies.services.live.lookout import Lookout

# Windows has no signal for a new size, so the size is asked for this often everywhere.
SIZE_SECONDS = 0.25

# The second screen, with no cursor and no wrapping.
_ENTER, _LEAVE = "\x1b[?1049h\x1b[?25l\x1b[?7l", "\x1b[?7h\x1b[?25h\x1b[?1049l"

# Gives the text for a width, and tells the lookout which projects that is about.
Draw = Callable[[Lookout, int], str]


def keep_drawn(draw: Draw, *, as_lines: bool = False) -> None:
    """Draw until Ctrl-C. With `as_lines` each new text is printed below the last, even in a terminal."""
    gc.set_threshold(2000)  # The entry point all but turns collection off, which suits only a short run.
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        stack.enter_context(_handling("SIGTERM", signal.default_int_handler))
        lookout = stack.enter_context(Lookout())
        if sys.stdout.isatty() and not as_lines:
            _redraw(draw, lookout, stack)
        else:
            _print_each(draw, lookout, "" if as_lines else "\n")


def _print_each(draw: Draw, lookout: Lookout, gap: str) -> None:
    shown = None
    while True:
        if (text := draw(lookout, shutil.get_terminal_size((100, 24)).columns)) != shown:
            say(text if shown is None else gap + text)
            shown = text
        while not lookout.has_news(SIZE_SECONDS):
            pass


def _redraw(draw: Draw, lookout: Lookout, stack: ExitStack) -> None:
    screen = stack.enter_context(ExitStack())
    shown: tuple[os.terminal_size, str] | None = None

    def suspend(*_: object) -> None:
        nonlocal shown
        screen.close()
        if sys.platform != "win32":
            os.kill(os.getpid(), signal.SIGSTOP)
        screen.enter_context(_second_screen())
        shown = None

    screen.enter_context(_second_screen())
    stack.enter_context(_handling("SIGTSTP", suspend))
    while True:
        size = _size()
        text = draw(lookout, size.columns)
        painted = frame(click.unstyle(text) if settings.NO_COLOR.text() else text, size.columns, size.lines)
        if (size, painted) != shown:
            _write(painted)
            shown = size, painted
        while not lookout.has_news(SIZE_SECONDS) and shown and _size() == size:
            pass


def _size() -> os.terminal_size:
    """The terminal's own, since COLUMNS is that of the moment at which the command began."""
    size = os.get_terminal_size(sys.stdout.fileno())
    return os.terminal_size((size.columns or 80, size.lines or 24))


def _write(text: str) -> None:
    sys.stdout.write(text)
    sys.stdout.flush()


@contextmanager
def _handling(name: str, handler: Callable[..., object]) -> Iterator[None]:
    """Handle a signal within the block, if the system has it."""
    with ExitStack() as stack:
        if number := getattr(signal, name, None):
            stack.callback(signal.signal, number, signal.signal(number, handler))
        yield


@contextmanager
def _second_screen() -> Iterator[None]:
    with ExitStack() as stack:
        _prepare_terminal(stack)
        stack.callback(_write, _LEAVE)
        _write(_ENTER)
        yield


def _prepare_terminal(stack: ExitStack) -> None:
    """Have Windows understand escape sequences, and other systems keep typed keys off the screen."""
    number = sys.stdout.fileno()
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        console, handle, mode = ctypes.windll.kernel32, ctypes.c_void_p(msvcrt.get_osfhandle(number)), ctypes.c_ulong()
        if console.GetConsoleMode(handle, ctypes.byref(mode)):
            stack.callback(console.SetConsoleMode, handle, mode.value)
            console.SetConsoleMode(handle, mode.value | 0x4)  # ENABLE_VIRTUAL_TERMINAL_PROCESSING
    else:
        import termios

        modes = termios.tcgetattr(number)
        stack.callback(termios.tcsetattr, number, termios.TCSAFLUSH, termios.tcgetattr(number))
        modes[3] &= ~termios.ECHO
        termios.tcsetattr(number, termios.TCSANOW, modes)
