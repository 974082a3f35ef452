"""Run one hook: read the host's JSON, take the hook's steps and reply. A hook that is known always exits with 0."""

from __future__ import annotations

import json
import os
import sys

from stickies import settings
from stickies.hooks import events
from stickies.hooks.host_input import is_codex, read_host_json
from stickies.hooks.reply import Reply

TYPE_CHECKING = False  # Every hook loads this, and importing typing would slow them down.
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TextIO

    from stickies.hooks.host_input import Event

    Handler = Callable[[Event, str, Reply], None]

# A host writes its input at once. This is for one that never does, and leaves room in SessionEnd's 1.5 s.
_WAIT_SECONDS = 1.0

# With each handler, the host's name for its event. None: the host ignores the reply, so problems go to its log.
EVENTS: dict[str, tuple[Handler, str | None]] = {
    "session-start": (events.session_start, "SessionStart"),
    "prompt": (events.prompt, "UserPromptSubmit"),
    "stop": (events.stop, "Stop"),
    "stop-failure": (events.stop_failure, None),
    "session-end": (events.session_end, None),
}


def main(argv: list[str]) -> None:
    """Run `hook EVENT`, `checkpoint REASON` or `log-commit`."""
    match argv:
        case ["hook", name] if name in EVENTS:
            _run(*EVENTS[name])
        case ["checkpoint", reason]:
            _run(lambda event, folder, reply: events.checkpoint(folder, reason, reply), None)
        case ["log-commit"]:
            _run(events.log_commit, "PostToolUse")
        case [command, *_]:
            usage = {"hook": f"hook {'|'.join(EVENTS)}", "checkpoint": "checkpoint REASON"}.get(command, command)
            # The status is 1, which blocks nothing.
            sys.exit(f"Usage: stickies {usage}\nTry 'stickies {command} --help' for help.")


def _run(handler: Handler, host_event: str | None) -> None:
    reply = Reply()

    def handle() -> None:
        event = read_host_json(_WAIT_SECONDS)
        handler(event, _folder(event), reply)

    reply.attempt("run the hook", handle)
    if host_event and (record := reply.record(host_event)):
        _say(sys.stdout, json.dumps(record))
    elif reply.problems:
        _say(sys.stderr, reply.message())


def _folder(event: Event) -> str:
    """The session's project. The event's `cwd` follows the agent about, so Claude Code's own word comes first."""
    named = (None if is_codex(event) else settings.CLAUDE_PROJECT_DIR.path(), events.text(event, "cwd"))
    return next((folder for folder in named if folder and os.path.isdir(folder)), None) or os.getcwd()


def _say(stream: TextIO, line: str) -> None:
    try:
        print(line, file=stream, flush=True)
    except OSError:  # The host has gone. Without this, Python's last flush would fail too and set the exit status.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
