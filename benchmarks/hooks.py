"""Every hook as Claude Code runs it, with a warm cache, 100 notes and a 100 MB transcript."""

from __future__ import annotations

import json
import subprocess
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.generate import generate
from benchmarks.measure import STICKIES, Bench, Command, Result
from sticky_links import database, store
from sticky_links.portable.note import new_note

TARGET = 5
NOTES = 100
TRANSCRIPT_BYTES = 100_000_000
TOOL_CALLS_PER_TURN = 20


def run(bench: Bench) -> Iterator[Result]:
    project = generate(bench.folder / "hooks")
    transcript = _write_transcript(bench.folder / "session.jsonl")
    _fill_store(bench, project)
    common = {"cwd": str(project), "session_id": "s-1", "transcript_path": str(transcript), "hook_event_name": "-"}

    def prepare(*argv: str) -> None:
        subprocess.run(argv, cwd=project, env=bench.env, stdout=subprocess.DEVNULL, check=True)

    def cost(command: str, case: str, **fields: object) -> Result:
        event = json.dumps(common | fields).encode()
        return bench.times(f"{command}, {case}", Command(command.split(), project, event), TARGET)

    prepare("git", "init", "--quiet")
    prepare("git", "-c", "user.name=bench", "-c", "user.email=", "commit", "--allow-empty", "--message", "Start")
    time.sleep(2.1)  # Files that were written just now are not cached.
    yield cost("hook session-start", f"{NOTES} notes")
    yield cost("hook prompt", "no triggered note", prompt="Go on")
    yield cost("hook stop", "no directive", last_assistant_message="Done.")
    yield cost("hook stop", "one directive", last_assistant_message="!!sticky decision :: Keep the cache")
    yield cost("log-commit", "another command", tool_input={"command": "ls"})
    yield cost("hook session-end", "no saved progress")

    prepare(STICKIES, "add", "Back up first", "--when", "alembic (up|down)grade")
    prepare(STICKIES, "handoff", "--message", "Half of area 6 is done")
    yield cost("hook session-start", "with saved progress")
    yield cost("hook prompt", "one triggered note", prompt="Go on")
    yield cost("log-commit", "a commit", tool_input={"command": "git commit -m Start"})
    yield cost("checkpoint pre_compact", "with saved progress")
    yield cost("hook session-end", "with saved progress")
    yield cost("hook stop-failure", "a rate limit", error="rate_limit")


def _fill_store(bench: Bench, project: Path) -> None:
    file = bench.env["STICKIES_DB"] = str(bench.folder / "hooks.db")
    text = "Note {}: the tile cache of phase {} keeps what was viewed in the last week"
    notes = [new_note(text.format(n, n % 10 + 1), datetime.now(UTC), importance=f"P{n % 3 + 1}") for n in range(NOTES)]
    with database.writing(file, print) as db:
        store.save(db, [note.replace(project_path=str(project)) for note in notes])


def _write_transcript(file: Path) -> Path:
    def line(role: str, block: dict[str, str]) -> str:
        return json.dumps({"type": role, "message": {"role": role, "content": [block]}}, separators=(",", ":")) + "\n"

    call = line("assistant", {"type": "text", "text": "I will read the next file. " * 8})
    call += line("user", {"type": "tool_result", "content": "def tile(): pass\n" * 500})
    turn = line("user", {"type": "text", "text": "Go on"}) + call * TOOL_CALLS_PER_TURN
    with file.open("w", encoding="utf-8") as out:
        out.writelines([turn] * (TRANSCRIPT_BYTES // len(turn) + 1))
    return file
