"""`stickies inbox review`: one item at a time, by single keys."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial

import click

from flowboard.errors import StickiesError
from flowboard.items import Action
from renderers.briefing import heading
from renderers.inbox import InboxLine
from renderers.terminal.inbox import entry_lines
from renderers.terminal.styles import dim
from renderers.text import plain
from renderers.view import View
from renderers.waiting import NOUNS, all_clear, doubt_lines, group_of, kind_counts
from renderers.wording.cards import label
from stickies.cli.output import say, terminal_width, warn
from stickies.services import editing
from stickies.services.inbox import Inbox, Settled

_QUESTIONS: dict[Action, str] = {"fail": "What happened instead?", "skip": "Why?"}
_NEXT_KEYS = ("n", " ", "\r", "\n", "\x1b[C", "\x1b[B")
_QUIT_KEYS = ("q", "\x1b", "")


class Review:
    """Each step is written at once, so leaving at any point loses nothing."""

    def __init__(self, inbox: Inbox) -> None:
        self._inbox = inbox
        self._at = 0
        self._steps: list[tuple[int, Callable[[], object]]] = []

    def run(self) -> None:
        if not sys.stdin.isatty():
            raise StickiesError("`review` needs a terminal.", "Settle items by their ids: `stickies inbox --help`.")
        view, groups = self._inbox.view(), list(NOUNS)
        say("\n".join([click.style(heading(view), bold=True), *doubt_lines(view)]))
        ids = [entry.item.id for entry in sorted(view.inbox(), key=lambda entry: groups.index(group_of(entry)))]
        try:
            while self._at < len(ids):
                view = self._inbox.view()
                entries = view.dated([entry for entry in view.inbox() if entry.item.id == ids[self._at]])
                if not entries:
                    self._at += 1
                elif not self._ask(view, entries[0], len(ids)):
                    break
        except (KeyboardInterrupt, EOFError, click.Abort):
            click.echo()
        view = self._inbox.view()
        left = view.inbox()
        say(f"\nLeft: {kind_counts(left)}." if left else f"\n{all_clear(view) or 'No item is left.'}")

    def _ask(self, view: View, entry: InboxLine, total: int) -> bool:
        """Show an entry and act on a key. False means that the person has had enough."""
        phase = view.by_id.get(entry.item.phase or "")
        head = [f"{self._at + 1}/{total}", NOUNS[group_of(entry)][1], *([label(phase, 50)] if phase else [])]
        command = [f"  {click.style(plain(entry.command), fg='cyan')}"] if entry.command and not entry.note else []
        keys = {action[0]: action for action in entry.item.actions}
        offered = {**keys, "z": "snooze", "n": "next", **({"u": "undo"} if self._steps else {}), "q": "quit"}
        legend = "  ".join(f"{click.style(key, bold=True)} {dim(word)}" for key, word in offered.items())
        lines = [click.style(" · ".join(head), bold=True), *entry_lines(view, entry, terminal_width() - 2, 8)]
        say("\n".join(["", *lines, *command, legend]))
        while (key := click.getchar()) not in (*offered, *_NEXT_KEYS, *_QUIT_KEYS):
            pass
        try:
            if key in keys:
                self._settle(entry, keys[key])
            elif key == "z":
                self._snooze(entry)
            elif key == "u":
                self._undo()
            else:
                self._at += 1
        except StickiesError as error:
            warn([str(error)])
        return key not in _QUIT_KEYS

    def _settle(self, entry: InboxLine, action: Action) -> None:
        question = _QUESTIONS.get(action)
        message = click.prompt(question, default="", show_default=False, prompt_suffix=" ") if question else ""
        settled = self._inbox.settle(action, [entry], message)
        say("\n".join([click.style(plain(settled.written.summary), fg="green"), *settled.what_follows]))
        warn(settled.written.warnings)
        self._go_on(partial(self._take_back, settled))

    def _take_back(self, settled: Settled) -> None:
        if self._inbox.project and settled.written.operation:
            editing.undo(self._inbox.project, settled.written.operation)
        for note in settled.notes:
            self._inbox.book.restore(note)

    def _snooze(self, entry: InboxLine) -> None:
        say(self._inbox.snooze([entry]))
        self._go_on(lambda: self._inbox.wake(self._inbox.find([entry.item.id])))

    def _go_on(self, take_back: Callable[[], object]) -> None:
        self._steps.append((self._at, take_back))
        self._at += 1

    def _undo(self) -> None:
        at, take_back = self._steps.pop()
        take_back()
        self._at = at
        say("Taken back.")
