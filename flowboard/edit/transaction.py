"""Every write to a roadmap: lock, check the revision, back up, replace atomically, and undo."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from flowboard.edit.backups import Operation, RoadmapBackups
from flowboard.edit.written import Written, changed_lines
from flowboard.errors import StickiesError
from flowboard.files.disk import DiskFiles
from flowboard.files.encoding import Source, decode
from flowboard.files.listing import MemoryFiles, path_of
from flowboard.files.safe_write import Conflict, locked, replace_file
from flowboard.layouts.features.layout import FeatureFolders
from flowboard.layouts.gsd import layout as gsd
from flowboard.layouts.gsd.board.reader import Reading, file_bytes, read, revision_of, roadmap_file
from flowboard.layouts.gsd.commands import USUAL_PREFIX
from flowboard.layouts.gsd.lock import gsd_lock, wait_for_gsd
from flowboard.layouts.gsd.moves import MoveRefused, Rewritten, move_summary, moved, objection
from flowboard.layouts.gsd.own_view import gsd_disagreement
from flowboard.model import COLUMNS, Board, Column, column_named

if TYPE_CHECKING:
    from flowboard.layouts.registry import Layout


# Lists the planning files afresh.
ListFiles = Callable[[], DiskFiles]
_CONFLICT = re.compile(r"(?:<{7}|>{7})(?: |$)")
# From a fresh listing to one file's new bytes.
_Rewrite = Callable[[DiskFiles], Rewritten]


def move(
    list_files: ListFiles,
    typed: str,
    column: str,
    now: datetime,
    *,
    revision: str | None = None,
    dry_run: bool = False,
    prefix: str | None = None,
    layout: Layout = gsd,
) -> Written:
    """Put a phase in a column. With `revision`, only if the roadmap is still the one that the caller saw.

    `prefix` begins the GSD commands in its warnings.
    """
    if not (target := column_named(column)):
        raise StickiesError(f"There is no column {column!r}.", "Choose todo, doing or done.")

    def rewrite(files: DiskFiles) -> Rewritten:
        if layout is not gsd:
            from flowboard.layouts.plain import editor as task_edits

            if revision is not None:
                _check_revision(layout.read(files), revision)
            return task_edits.move(layout, files, typed, target)
        reading = _read_unconflicted(files)
        _check_revision(reading.board, revision)
        phase = reading.board.phase(typed)
        data, board = moved(reading, files, phase, target, now.date())
        warning = gsd_disagreement(reading.facts[phase.id], board, prefix or USUAL_PREFIX)
        return _of_roadmap(reading, data, move_summary(phase, target), *filter(None, [warning]))

    return _write(list_files, layout, rewrite, now, dry_run)


def tick(
    list_files: ListFiles,
    layout: Layout,
    typed: str,
    done: bool,
    now: datetime,
    *,
    revision: str | None = None,
    dry_run: bool = False,
) -> Written:
    """Set a task's box. With `revision`, only if the files are still those that the caller saw."""
    from flowboard.layouts.plain import editor as task_edits

    if layout is gsd:
        raise MoveRefused(
            "GSD's plans are finished by their summaries, and are not ticked by hand.",
            "Run the plan, or tick what the files already prove with `stickies check --fix`.",
        )

    def rewrite(files: DiskFiles) -> Rewritten:
        if revision is not None:
            _check_revision(layout.read(files), revision)
        return task_edits.tick(layout, files, typed, done)

    return _write(list_files, layout, rewrite, now, dry_run)


def fix(list_files: ListFiles, now: datetime, *, dry_run: bool = False, layout: Layout = gsd) -> tuple[Written, Board]:
    """Repair every stale mark as one operation. Also returns the board as it then reads."""
    if layout is not gsd:  # No other file proves which of two marks is right.
        board = layout.read(list_files())
        return Written(summary="0 stale marks repaired", roadmap=board.roadmap, revision=board.revision), board
    boards: list[Board] = []

    def rewrite(files: DiskFiles) -> Rewritten:
        reading = _read_unconflicted(files)
        stale = [finding for finding in reading.findings if finding.edits]
        data = reading.source.edited(edit for finding in stale for edit in finding.edits)
        boards.append(read(MemoryFiles({reading.name: data}, files)).board if stale else reading.board)
        if [(p.id, p.column) for p in boards[-1].phases] != [(p.id, p.column) for p in reading.board.phases]:
            raise MoveRefused("Repairing the stale marks would change a column.", "Correct them by hand.")
        return _of_roadmap(reading, data, f"{len(stale)} stale mark{'' if len(stale) == 1 else 's'} repaired")

    return _write(list_files, gsd, rewrite, now, dry_run), boards[-1]


def objections(list_files: ListFiles, layout: Layout = gsd) -> dict[str, dict[Column, str]]:
    """For each current phase, the columns that would refuse it and why."""
    if layout is not gsd:
        from flowboard.layouts.plain import editor as task_edits

        return {
            card.id: {column: why for column in COLUMNS if (why := task_edits.objection(card, column))}
            for card in layout.read(list_files()).current
        }
    reading = read(list_files())
    conflict = _conflict(reading.board.roadmap, reading.source)
    return {
        phase.id: {column: why for column in COLUMNS if (why := conflict or objection(reading, phase, column))}
        for phase in reading.board.current
    }


def undo(list_files: ListFiles, number: int | None = None, layout: Layout = gsd) -> Written:
    """Restore the bytes from before an operation: by default the newest one that still stands."""
    listing = list_files()
    root, base = listing.root, listing.base
    backups = RoadmapBackups(Path(root))
    if not backups.operations():
        raise StickiesError("There is nothing to undo: no move, tick or repair has been made in this project.")
    with _locks(backups, Path(root, base), layout):
        roadmap, current = _file_to_undo(list_files(), layout, backups.operations(), number)
        operation = _to_undo(backups.operations(), roadmap, revision_of(current), number)
        if revision_of(current) == operation.before:
            raise Conflict(
                f"{roadmap} does not hold operation {operation.number} ({operation.summary}), so nothing was undone.",
                "If it was made on another branch, switch to that. An earlier one can be undone by its number.",
            )
        if revision_of(current) != operation.after:
            raise Conflict(
                f"{roadmap} has changed since operation {operation.number} ({operation.summary}), so nothing was "
                f"undone.",
                f"Copy what you need from {operation.backup}.",
            )
        data = backups.bytes_before(operation)
        replace_file(Path(root, roadmap), data, expect=current)
        warnings = _note(lambda: backups.record(operation, "undone"))
    lines = changed_lines(current, data)
    return Written(
        summary=operation.summary,
        roadmap=roadmap,
        revision=_revision_now(list_files, layout, operation.before),
        lines=lines,
        warnings=warnings,
        operation=operation.number,
    )


def _write(list_files: ListFiles, layout: Layout, rewrite: _Rewrite, now: datetime, dry_run: bool) -> Written:
    listing = list_files()
    root, base = listing.root, listing.base
    written, before, after = (
        _preview(list_files, rewrite, Path(root, base)) if layout is gsd else _prepare(list_files, rewrite)
    )
    if dry_run or before == after:
        return written
    backups = RoadmapBackups(Path(root))
    with _locks(backups, Path(root, base), layout):
        written, before, after = _prepare(list_files, rewrite)
        if before == after:
            return written
        operation = backups.begin(written.roadmap, written.summary, before, after, now)
        try:
            replace_file(Path(root, written.roadmap), after, expect=before)
        except StickiesError:
            with suppress(OSError):  # Left behind, it stays pending and undo passes over it.
                backups.discard(operation.number)
            raise
        warnings = _note(lambda: backups.record(operation, "applied")) + _note(backups.prune)
        revision = _revision_now(list_files, layout, operation.after)
    return replace(written, revision=revision, operation=operation.number, warnings=written.warnings + warnings)


def _preview(list_files: ListFiles, rewrite: _Rewrite, planning: Path) -> tuple[Written, bytes, bytes]:
    """A first pass that holds no lock, so that a refusal or a dry run creates nothing."""
    wait_for_gsd(planning)
    try:
        return _prepare(list_files, rewrite)
    except StickiesError:  # GSD may have begun to write just now, and half a roadmap proves nothing.
        wait_for_gsd(planning)
        return _prepare(list_files, rewrite)


def _prepare(list_files: ListFiles, rewrite: _Rewrite) -> tuple[Written, bytes, bytes]:
    board, path, before, after, summary, warnings = rewrite(list_files())
    if conflict := _conflict(path, decode(before, path)):
        raise MoveRefused(conflict, "Resolve it first.")
    lines = changed_lines(before, after)
    return (
        Written(summary=summary, roadmap=path, revision=board.revision, lines=lines, warnings=warnings),
        before,
        after,
    )


def _read_unconflicted(files: DiskFiles) -> Reading:
    reading = read(files)
    if conflict := _conflict(reading.board.roadmap, reading.source):
        raise MoveRefused(conflict, "Resolve it first.")
    return reading


def _of_roadmap(reading: Reading, data: bytes, summary: str, *warnings: str) -> Rewritten:
    return Rewritten(reading.board, reading.board.roadmap, reading.source.edited([]), data, summary, warnings)


def _check_revision(board: Board, revision: str | None) -> None:
    if revision is not None and revision != board.revision:
        raise Conflict(f"{board.roadmap} has changed since you saw it.", "Look again, and repeat the move.")


def _conflict(path: str, source: Source) -> str | None:
    """Marker lines count even inside a code fence, since git puts them wherever the two sides differ."""
    for number, line in enumerate(source.lines(), 1):
        if _CONFLICT.match(line.rstrip()):
            return f"{path}:{number} is in a merge conflict, so nothing was changed."
    return None


@contextmanager
def _locks(backups: RoadmapBackups, planning: Path, layout: Layout) -> Iterator[None]:
    backups.prepare()
    with locked(backups.folder / "lock"), gsd_lock(planning) if layout is gsd else nullcontext():
        yield


def _file_to_undo(
    files: DiskFiles, layout: Layout, operations: list[Operation], number: int | None
) -> tuple[str, bytes]:
    """The path and bytes of the roadmap or, among a layout's several files, of the one that the operation changed."""
    if layout is gsd:
        return roadmap_file(files)[1:]
    names = {path_of(files, name): name for name in files.names()}
    own = (op for op in operations if op.roadmap in names and (op.number == number if number else op.state != "undone"))
    if not (operation := next(own, None)):
        cause = f"Operation {number} is not on this roadmap." if number else "There is nothing left to undo."
        raise StickiesError(cause, "`stickies backups` lists what was done.")
    return operation.roadmap, file_bytes(files, names[operation.roadmap])


def _revision_now(list_files: ListFiles, layout: Layout, of_the_file: str) -> str:
    """The board's revision after a write, which for feature folders covers every task list."""
    with suppress(StickiesError, OSError):
        if isinstance(layout, FeatureFolders):
            return layout.read(list_files()).revision
    return of_the_file


def _note(bookkeeping: Callable[[], object]) -> tuple[str, ...]:
    """The roadmap is written by now, so a failure here is only worth a warning."""
    try:
        bookkeeping()
    except (StickiesError, OSError) as error:
        return (f"The roadmap was written, but the list of backups was not updated: {error.__cause__ or error}",)
    return ()


def _to_undo(operations: list[Operation], roadmap: str, revision: str, number: int | None) -> Operation:
    own = [operation for operation in operations if operation.roadmap == roadmap]
    standing = [op for op in own if op.state == "applied" or (op.state == "pending" and op.after == revision)]
    if standing and number in (None, standing[0].number):
        return standing[0]
    if found := next((operation for operation in standing if operation.number == number), None):
        if found.after == revision != standing[0].after:  # The later ones are absent, as on another branch.
            return found
        raise Conflict(
            f"{roadmap} has changed since operation {number}, by operation {standing[0].number}.",
            f"Undo that first, or copy what you need from {found.backup}.",
        )
    if number is None:
        raise StickiesError(f"There is nothing left to undo in {roadmap}.", "`stickies backups` lists what was done.")
    state = "is already undone" if any(op.number == number for op in own) else f"is not an operation on {roadmap}"
    raise StickiesError(f"Operation {number} {state}.", "`stickies backups` lists them.")
