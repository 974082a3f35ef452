"""Wire hosts, unwire them, or report what is wired. A file that cannot be changed never stops the others."""

import os
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from flowboard.errors import StickiesError
from flowboard.files.safe_write import make_folder, replace_file
from stickies import settings
from stickies.install import programs
from stickies.install.backups import Original, SettingsBackups
from stickies.install.hosts import HostProgram, hosts
from stickies.install.parts import MARKETPLACE_PLUGIN, Part, Request, WiredPart

MAX_BYTES = 50_000_000


class Outcome(NamedTuple):
    """What became of a file: created, updated, deleted, unchanged, absent or failed. Failure's cause is in `notes`."""

    path: Path
    action: str
    entries: tuple[WiredPart, ...] = ()
    notes: tuple[str, ...] = ()
    backup: Path | None = None
    error: StickiesError | None = None


Outcomes = dict[str, list[Outcome]]  # By the host's title.


class Wired(NamedTuple):
    """An entry in a host's file. `runnable` is false where the program that it starts has gone."""

    path: Path
    entry: WiredPart
    runnable: bool


class Survey(NamedTuple):
    """What is wired in a host, and why any of its files could not be read."""

    host: HostProgram
    wired: list[Wired]
    errors: list[StickiesError]


def backup_folder() -> Path:
    """Where hosts' settings are copied before they are changed."""
    return Path(settings.state_folder()) / "setup-backups"


def install(chosen: list[HostProgram], request: Request, now: datetime, *, dry_run: bool = False) -> Outcomes:
    """Wire the hosts. What is already as it should be is not written."""

    def wire(part: Part) -> Outcome:
        before = _read(part.path)
        after = part.wire(before or b"", request)
        if after == (before or b""):
            outcome = Outcome(part.path, "unchanged" if after else "absent")
        else:
            outcome = Outcome(part.path, "created" if before is None else "updated")
            if not dry_run:
                _record(part, before, after)
                outcome = outcome._replace(backup=_write(part.path, before, after, now))
        return outcome._replace(entries=_ours(part, after), notes=tuple(part.advice(after, request)))

    return {host.title: [_attempt(wire, part) for part in host.parts] for host in chosen}


def uninstall(chosen: list[HostProgram], now: datetime, *, dry_run: bool = False) -> Outcomes:
    """Unwire the hosts. A file that nobody else has changed goes back to its bytes, or goes if `init` made it."""
    made: list[Path] = []

    def unwire(part: Part) -> Outcome:
        before = _read(part.path)
        if before is None:
            return Outcome(part.path, "absent")
        notes = tuple(
            f"The plugin {entry.detail} stays enabled. Remove it with /plugin."
            for entry in part.entries(before)
            if entry.kind == MARKETPLACE_PLUGIN
        )
        unwired = part.unwire(before)
        if unwired == before:
            return Outcome(part.path, "unchanged", notes=notes)
        after, folders = SettingsBackups(backup_folder(), part.path).original(unwired) or (unwired, 0)
        backup = None if dry_run else _write(part.path, before, after, now)
        if not dry_run:
            made.extend(part.path.parents[:folders])
        return Outcome(part.path, "deleted" if after is None else "updated", _ours(part, before), notes, backup)

    outcomes = {host.title: [_attempt(unwire, part) for part in host.parts] for host in chosen}
    for folder in sorted(made, reverse=True):
        with suppress(OSError):  # A folder that `init` made stays if anything else is in it.
            folder.rmdir()
    return outcomes


def survey() -> list[Survey]:
    """What is wired in each host. Nothing is written."""
    surveys = [Survey(host, [], []) for host in hosts()]
    for host, wired, errors in surveys:
        for part in host.parts:
            outcome = _attempt(lambda it: Outcome(it.path, "unchanged", tuple(it.entries(_read(it.path) or b""))), part)
            wired += [Wired(part.path, it, it.program is None or programs.exists(it.program)) for it in outcome.entries]
            if outcome.error:
                errors.append(outcome.error)
    return surveys


def _attempt(step: Callable[[Part], Outcome], part: Part) -> Outcome:
    try:
        return step(part)
    except StickiesError as error:
        failure = error
    except OSError as error:
        failure = StickiesError(
            f"Cannot use {error.filename or part.path}: {error.strerror}.", "Check the path and its permissions."
        )
    return Outcome(part.path, "failed", notes=(str(failure),), error=failure)


def _ours(part: Part, data: bytes) -> tuple[WiredPart, ...]:
    return tuple(entry for entry in part.entries(data) if entry.kind != MARKETPLACE_PLUGIN)


def _read(path: Path) -> bytes | None:
    if not path.exists():
        return None
    if not path.is_file() or path.stat().st_size > MAX_BYTES:
        raise StickiesError(
            f"{path} should be a file of at most {MAX_BYTES // 10**6} MB.", "Move it away and try again."
        )
    return path.read_bytes()


def _record(part: Part, before: bytes | None, after: bytes) -> None:
    """Remember the file as the user had it. One that is already wired keeps the receipt that it has."""
    if not before or part.unwire(before) == before:
        missing = list(takewhile(lambda folder: not folder.exists(), part.path.parents))
        SettingsBackups(backup_folder(), part.path).record(Original(before, len(missing)), part.unwire(after))


def _write(path: Path, before: bytes | None, after: bytes | None, now: datetime) -> Path | None:
    """Back the file up, then change it. Returns the backup."""
    backup = None if before is None else SettingsBackups(backup_folder(), path).keep(before, now)
    if after is None:
        os.unlink(os.path.realpath(path))
    else:
        make_folder(path.parent)
        replace_file(path, after, expect=before, mode=0o600 if before is None else None)
    return backup
