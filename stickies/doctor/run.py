"""Run every check. None of them writes, and none contacts anything."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from flowboard.errors import StickiesError
from renderers.text import plain
from stickies.doctor import agents, claude, notes, project, services
from stickies.doctor.finding import STATUSES, Finding, explained
from stickies.install.wiring import survey
from sticky_links.portable.redaction import redact
from sticky_links.scope import find_scope

Check = Callable[[], Iterable[Finding]]


def examine(folder: str, workstream: str | None = None, *, raw: bool = False) -> dict[str, Any]:
    """The report, in the shape of `doctor --json`. Unless `raw`, it can be pasted without giving the user's name."""
    if not os.path.isdir(os.path.expanduser(folder)):
        raise StickiesError(f"There is no folder {folder}.", "Check the path given with --project.")
    root = find_scope(folder).root

    def shown(text: str) -> str:
        return plain(redact(text if raw else without_home(text)))

    checks = [
        {"name": name, **{key: shown(value) for key, value in finding._asdict().items() if value}}
        for name, check in _checks(root, workstream).items()
        for finding in _findings(check)
    ]
    counts = {status: sum(check["status"] == status for check in checks) for status in STATUSES}
    installation = str(Path(__file__).parents[2])
    return {
        "project": shown(root),
        "root": shown(installation),
        "checks": checks,
        "counts": counts,
        "ok": not counts["bad"],
    }


def without_home(text: str) -> str:
    """The text with `~` for the home folder, however it is spelled, but not for a folder that only starts alike."""
    home = os.path.expanduser("~")
    spellings = {it.rstrip("/\\") for path in (home, os.path.realpath(home)) for it in (path, path.replace("\\", "/"))}
    for spelling in sorted(filter(None, spellings), key=len, reverse=True):
        text = re.sub(rf"(?<![\w.~-]){re.escape(spelling)}(?![\w-]|\.\w)", "~", text)
    return text


def _checks(root: str, workstream: str | None) -> dict[str, Check]:
    surveys = survey()
    claude_code = next(found for found in surveys if found.host.name == "claude")
    return {
        "board": partial(project.board, root, workstream),
        "graphviz": services.graphviz,
        "dashboard": services.dashboard,
        "store": partial(notes.store, root),
        "sync": notes.sync,
        "discord": services.discord,
        "apple": services.apple_folder,
        "repo-mode": partial(project.committed_notes, root),
        "legacy block": partial(project.legacy_block, root),
        "program": agents.program,
        "agents": partial(agents.hosts, surveys, claude.has_plugin(root)),
        "tools": partial(agents.tools, surveys),
        "plugin": partial(claude.plugin, claude_code, root),
        "hooks": partial(claude.hooks, claude_code, root),
        "statusline": partial(claude.statusline, claude_code, root),
    }


def _findings(check: Check) -> Iterator[Finding]:
    """A check that cannot finish says so, and the others still run."""
    try:
        yield from check()
    except StickiesError as error:
        yield explained("unknown", error, "Put that right, and run this again.")
    except OSError as error:
        yield Finding("unknown", f"Cannot read {error.filename}: {error.strerror}.", "Check its permissions.")
