"""The source for open work outside the plans: pauses, concerns, todos, debug sessions, deferrals and quick tasks."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator

from flowboard.files.inputs import Inputs
from flowboard.files.listing import Files
from flowboard.items import ItemKind, OpenItem
from flowboard.layouts.gsd import places
from flowboard.layouts.gsd.documents.headers import Header, read_header
from flowboard.layouts.gsd.documents.loose_ends import deferred_entries, is_closed, next_action, open_bullets
from flowboard.layouts.gsd.documents.reports import LONGEST_TEXT, document_lines, section
from flowboard.layouts.gsd.facts.phase_folders import readings
from flowboard.layouts.gsd.facts.project import PhaseFacts, ProjectFacts
from flowboard.model import Problem
from flowboard.text import DATE, words

_UNFINISHED = ("incomplete", "blocked", "halted", "paused", "partial", "failed", "in_progress", "checkpoint")


def read(files: Files, names: list[str], project: ProjectFacts) -> None:
    """Note every item that its own file leaves open. Whether its phase has outlived it is decided later."""
    reader = _LooseEnds(files, project)
    kinds = (
        (places.PAUSES, reader.pause),
        (places.STATE, reader.concerns),
        (places.TODOS, reader.todo),
        (places.DEBUG_SESSIONS, reader.debug_session),
        (places.DEFERRALS, reader.deferrals),
    )
    for patterns, items_in in kinds:
        project.open_items += [item for name in Inputs(*patterns).among(names) for item in items_in(name)]
    project.open_items += reader.quick_tasks(Inputs(*places.QUICK_TASKS).among(names))


class _LooseEnds:
    """Reads each kind of file into the items that it leaves open."""

    def __init__(self, files: Files, project: ProjectFacts) -> None:
        self._files, self._project = files, project
        self._owners = {facts.work.folder.path: facts.entry.id for facts in project.phases if facts.work.folder}

    def pause(self, name: str) -> Iterator[OpenItem]:
        """A pause, unless its phase has left the roadmap, its plan has been run, or STATE.md is of a later day."""
        said = self._handoff(name) if name.lower().endswith(".json") else self._continuation(name)
        if said is None or is_closed(said.get("status", "")):
            return
        by_id = {facts.entry.id: facts for facts in self._project.phases}
        written = name.split("/")[1] if "/" in name else said.get("phase", "")
        named = (number for number, _ in readings(written) if number in by_id)
        phase = self._owner(name) or next(named, None)
        if not phase and written[:1].isdecimal():
            return
        if phase and _has_run(by_id[phase], said.get("plan", "")):
            return
        if not self._has_activity_after(said.get("timestamp", "")):
            yield self._item("paused", said.get("next_action") or "Work was paused here", name, phase=phase)

    def concerns(self, name: str) -> Iterator[OpenItem]:
        lines = document_lines(self._files, name)
        found = section(lines, r"(?:(?:open|active|known|current)[ ])?(?:blockers?|concerns?)\b(?!.*resolved)")
        for line, text in open_bullets(*found) if found else ():
            yield self._item("concern", text, name, line)

    def todo(self, name: str) -> Iterator[OpenItem]:
        header = read_header(self._files, name)
        if _is_open(header):
            yield self._item("todo", _value(header, "title") or self._heading(name), name, header.line_of("title"))

    def debug_session(self, name: str) -> Iterator[OpenItem]:
        header = read_header(self._files, name)
        if _is_open(header) and _stem(name).lower() not in ("knowledge-base", "readme"):
            text = _value(header, "trigger") or self._heading(name)
            yield self._item("debug", text, name, header.line_of("status"), detail=header.written_status)

    def deferrals(self, name: str) -> Iterator[OpenItem]:
        if "/" not in name or self._owner(name):  # A folder that no phase claims is earlier work.
            for line, text in deferred_entries(self._lines(name)):
                yield self._item("deferred", text, name, line, self._owner(name))

    def quick_tasks(self, names: list[str]) -> Iterator[OpenItem]:
        """A task with no summary, or one that says it is unfinished. Older summaries have no status at all."""
        tasks: dict[str, str] = {}
        for name in sorted(names, key=lambda name: name.lower().endswith("summary.md")):
            tasks[name.split("/")[1]] = name
        for task, name in tasks.items():
            header = read_header(self._files, name)
            has_run = name.lower().endswith("summary.md")
            if _is_open(header) and (not has_run or header.status.startswith(_UNFINISHED)):
                title = re.sub(r"^\d{6,8}-[a-z\d]{3}-|^\d+-", "", task).replace("-", " ")
                yield self._item("quick", title, name, detail=header.status if has_run else "no summary")

    def _has_activity_after(self, timestamp: str) -> bool:
        day = DATE.search(timestamp.replace("T", " "))
        position = self._project.position
        return bool(day and position and position.last_activity and position.last_activity > day[0])

    def _handoff(self, name: str) -> dict[str, str] | None:
        """The fields of a pause that is written as JSON."""
        lines = document_lines(self._files, name)
        try:
            return {key: str(value) for key, value in json.loads("\n".join(lines)).items() if value is not None}
        except (ValueError, AttributeError, RecursionError):
            message, fix = "It is not a JSON object, so the pause is not shown", "Repair or remove it."
            self._project.problems.append(Problem(file=f"{self._files.base}/{name}", line=1, message=message, fix=fix))
            return None

    def _continuation(self, name: str) -> dict[str, str] | None:
        """The fields of a pause that is written as Markdown."""
        lines = self._lines(name)
        header = read_header(self._files, name)
        said = {key: _value(header, key) for key in ("phase", "plan", "status")}
        said |= {"timestamp": _value(header, "last_updated"), "next_action": next_action(lines)}
        return said if any(lines) and _is_open(header) else None

    def _lines(self, name: str) -> list[str]:
        """The lines of a file that no other source reads. One that cannot be read is reported."""
        lines = document_lines(self._files, name)
        for line, message in () if lines else read_header(self._files, name).problems:
            file = f"{self._files.base}/{name}"
            self._project.problems.append(Problem(file=file, line=line, message=message, fix="Repair or remove it."))
        return lines

    def _owner(self, name: str) -> str | None:
        return self._owners.get(name.rpartition("/")[0])

    def _heading(self, name: str) -> str:
        titles = (words(line[2:]) for line in document_lines(self._files, name) if line.startswith("# "))
        return next(titles, "") or _stem(name).replace("-", " ")

    def _item(
        self, kind: ItemKind, text: str, name: str, line: int = 1, phase: str | None = None, detail: str = ""
    ) -> OpenItem:
        text, file = words(text[:LONGEST_TEXT]), f"{self._files.base}/{name}"
        return OpenItem(kind=kind, text=text, file=file, line=line, phase=phase, detail=detail[:80].replace("_", " "))


def _has_run(facts: PhaseFacts, written_plan: str) -> bool:
    """Whether the plan that is written as `03-02` or `2` has a summary that shows it as done."""
    number = re.split(r"\D", written_plan.rpartition("-")[2])[0].lstrip("0")
    return bool(number) and any(plan.executed and plan.key.lstrip("0") == number for plan in facts.work.plans)


def _is_open(header: Header) -> bool:
    return not header.entry("audit_acknowledged") and not is_closed(header.written_status)


def _value(header: Header, key: str) -> str:
    entry = header.entry(key)
    return words(entry.text[:LONGEST_TEXT].strip().lstrip("|>").strip().strip("\"'")) if entry else ""


def _stem(name: str) -> str:
    return name.rpartition("/")[2][: -len(".md")]
