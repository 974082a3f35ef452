"""The source for open work outside the plans: pauses, concerns, todos, debug sessions, deferrals and quick tasks."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from flowboard.files.inputs import Inputs
from flowboard.files.listing import Files
from flowboard.ids import canonical
from flowboard.items import ItemKind, OpenItem, digest
from flowboard.layouts.gsd import places
from flowboard.layouts.gsd.documents.headers import Header, read_header
from flowboard.layouts.gsd.documents.loose_ends import (
    Listed,
    concerns_section,
    deferred_entries,
    is_closed,
    next_action,
    open_bullets,
)
from flowboard.layouts.gsd.documents.reports import LONGEST_TEXT, cut_short, document_lines
from flowboard.layouts.gsd.documents.waits import stated_waits
from flowboard.layouts.gsd.facts.outcomes import summary_outcome
from flowboard.layouts.gsd.facts.phase_folders import readings
from flowboard.layouts.gsd.facts.project import PhaseFacts, ProjectFacts
from flowboard.layouts.gsd.quick_tasks import status_of
from flowboard.model import Problem
from flowboard.text import DATE, words

_QUICK_ID = r"^(?P<day>\d{6,8})-[a-z\d]{3}(?=-)|^\d+(?=-)"
_PHASES = r"(?i)\bphases? (\d+(?:\.\d+)*(?:(?:, ?| and | ?[/&+] ?)\d+(?:\.\d+)*)*)\b(?![-–]\d)"


def read(files: Files, names: list[str], project: ProjectFacts) -> None:
    """Note every item that its own file leaves open. Whether its phase has outlived it is decided later."""
    reader = _LooseEnds(files, project)
    kinds = (
        (places.PAUSES, reader.pause),
        (places.STATE, reader.wait),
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
            item = self._file_item("paused", said.get("next_action") or "Work was paused here", name)
            yield replace(item, phase=phase, actions=())

    def wait(self, name: str) -> Iterator[OpenItem]:
        """That STATE.md waits for a person, unless a later phase has been run since."""
        position, phases = self._project.position, self._project.phases
        at = next((at for at, facts in enumerate(phases) if position and facts.entry.id == position.phase), None)
        facts = None if at is None else phases[at]
        if at is not None and (phases[at].shipped or any(later.work.has_summaries for later in phases[at + 1 :])):
            return
        stops = (position.stopped_at, position.other_stop) if position else ()
        file, phase = f"{self._files.base}/{name}", facts.entry.id if facts else None
        for found in stated_waits(document_lines(self._files, name), facts.entry.title if facts else "", stops):
            yield OpenItem(kind="halted", text=found.text, file=file, line=found.line, phase=phase)

    def concerns(self, name: str) -> Iterator[OpenItem]:
        lines = document_lines(self._files, name)
        self._project.problems += cut_short(self._files, name)
        found = concerns_section(lines)
        for item in self._listed("concern", open_bullets(*found) if found else (), name, lines):
            yield replace(item, about=_phases_in(" ".join(re.findall(_PHASES, item.text))))

    def todo(self, name: str) -> Iterator[OpenItem]:
        header = read_header(self._files, name)
        if _is_open(header):
            item = self._file_item(
                "todo", _value(header, "title") or self._heading(name), name, header.line_of("title")
            )
            dated = header.moment("created", "date") or _day_in(_stem(name))
            yield replace(item, dated=dated, about=_phases_in(_value(header, "resolves_phase")))

    def debug_session(self, name: str) -> Iterator[OpenItem]:
        header = read_header(self._files, name)
        if _is_open(header) and _stem(name).lower() not in ("knowledge-base", "readme"):
            text = _value(header, "trigger") or self._heading(name)
            item = self._file_item("debug", text, name, header.line_of("status"), header.written_status)
            phase = self._project.debug_sessions.get(_stem(name))
            hint = f"it diagnosed a gap in phase {phase}, which has been closed" if phase else ""
            yield replace(item, dated=header.moment("created"), hint=hint)

    def deferrals(self, name: str) -> Iterator[OpenItem]:
        if "/" not in name or self._owner(name):  # A folder that no phase claims is earlier work.
            lines = self._lines(name)
            yield from self._listed("deferred", deferred_entries(lines), name, lines)

    def quick_tasks(self, names: list[str]) -> Iterator[OpenItem]:
        """A task with no summary, or one that says it is unfinished. Older summaries have no status at all."""
        tasks: dict[str, str] = {}
        for name in sorted(names, key=lambda name: name.lower().endswith("summary.md")):
            tasks[name.split("/")[1]] = name
        for task, name in tasks.items():
            header = read_header(self._files, name)
            has_run = name.lower().endswith("summary.md")
            status = status_of(header) if header.text or header.title or not header.problems else "not readable"
            if _is_open(header) and (not has_run or summary_outcome(status) == "unfinished"):
                yield self._quick_task(task, name, status.lower() if has_run else "no summary")

    def _quick_task(self, task: str, name: str, status: str) -> OpenItem:
        numbered = re.match(_QUICK_ID, task)
        title = task[numbered.end() + 1 if numbered else 0 :].replace("-", " ")
        item = self._file_item("quick", title, name, detail=status)
        day = f"20{numbered['day'][-6:]}" if numbered and numbered["day"] else ""
        return replace(
            item,
            key=item.file.rpartition("/")[0],
            dated=day and f"{day[:4]}-{day[4:6]}-{day[6:]}",
            name=f"quick-{numbered[0]}" if numbered else task,
        )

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
        self._project.problems += cut_short(self._files, name)
        for line, message in () if lines else read_header(self._files, name).problems:
            file = f"{self._files.base}/{name}"
            self._project.problems.append(Problem(file=file, line=line, message=message, fix="Repair or remove it."))
        return lines

    def _owner(self, name: str) -> str | None:
        return self._owners.get(name.rpartition("/")[0])

    def _heading(self, name: str) -> str:
        titles = (words(line[2:]) for line in document_lines(self._files, name) if line.startswith("# "))
        return next(titles, "") or _stem(name).replace("-", " ")

    def _file_item(self, kind: ItemKind, text: str, name: str, line: int = 1, detail: str = "") -> OpenItem:
        """The item that a whole file is."""
        file = f"{self._files.base}/{name}"
        return OpenItem(
            kind=kind,
            text=words(text[:LONGEST_TEXT]),
            file=file,
            line=line,
            detail=detail[:80].replace("_", " "),
            key=file,
            rest=digest("\n".join(document_lines(self._files, name))),
            actions=("close",),
            name=re.sub(r"^[\d-]+", "", _stem(name)),
        )

    def _listed(self, kind: ItemKind, entries: Iterable[Listed], name: str, lines: list[str]) -> Iterator[OpenItem]:
        """The items of a list. Those that begin alike, open or not, are told apart by what is under them."""
        file = f"{self._files.base}/{name}"
        written_as = Counter(lines)
        for line, end, written in entries:
            text, rest = words(written), digest("\n".join(lines[line - 1 : end]))
            key = f"{file} {text} {rest}" if written_as[lines[line - 1]] > 1 else ""
            yield OpenItem(
                kind=kind,
                text=text,
                file=file,
                line=line,
                phase=self._owner(name),
                key=key,
                rest=rest,
                actions=("close",),
            )


def _phases_in(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(canonical, re.findall(r"\d+(?:\.\d+)*", text))))


def _day_in(text: str) -> str:
    return found[0] if (found := DATE.search(text)) else ""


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
