"""`stickies status` as Claude Code runs it, with a usual number of notes and with 10,000."""

from __future__ import annotations

import json
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from benchmarks.generate import edit_a_summary, generate
from benchmarks.measure import Bench, Command, Result
from sticky_links import database, store
from sticky_links.portable.note import new_note
from sticky_links.portable.rules import CATEGORIES, IMPORTANCES


def run(bench: Bench) -> Iterator[Result]:
    for count in (20, 10_000):
        project = generate(bench.folder / f"status-{count}")
        file = _fill_store(bench, project, count)
        event = json.dumps({"cwd": str(project), "workspace": {"project_dir": str(project)}}).encode()
        for flags in ([], ["--verbose"]):
            command = Command(["status", *flags], bench.folder, event)
            yield bench.times(f"{' '.join(command.args)}, {count:,} notes, nothing changed", command, 3)
        status = Command(["status"], bench.folder, event)
        if count == 20:
            edited = status._replace(before=partial(edit_a_summary, project))
            yield bench.times("status, after an edit to the plan", edited, 11)
        yield bench.times(f"status, {count:,} notes, first run after a write", status._replace(before=file.touch))


def _fill_store(bench: Bench, project: Path, count: int) -> Path:
    file, now = bench.folder / f"notes-{count}.db", datetime.now(UTC)
    bench.env["STICKIES_DB"] = str(file)
    notes = (
        new_note(
            f"Note {number} — check the café's opening hours for phase {number % 10 + 1}",
            now,
            category=CATEGORIES[number % len(CATEGORIES)],
            importance=IMPORTANCES[number % len(IMPORTANCES)],
            due=None if number % 7 else f"{number + 1}h",
        ).replace(project_path=str(project))
        for number in range(count)
    )
    with database.writing(str(file), print) as db:
        store.save(db, notes)
    time.sleep(2.1)  # Counts from a store that was written just now are not kept for long.
    return file
