"""The `.flow/` snapshot: a board to commit where `.planning/` is not, in our format or the Node program's."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, is_dataclass
from typing import Any

from flowboard.errors import StickiesError
from flowboard.files.encoding import decode
from flowboard.files.listing import Files
from flowboard.layouts.gsd.places import FLOW, SNAPSHOTS, workstream_of
from flowboard.layouts.gsd.snapshot.legacy import node_board, node_documents, phase_folder
from flowboard.layouts.gsd.traits import SNAPSHOT_TRAITS, TRAITS
from flowboard.model import Board

FILE, NODE_FILE = SNAPSHOTS
PATH = f"{FLOW}/{FILE}"
FORMAT = 1
LARGEST = 100 * 1024 * 1024

# The format: what is stored of each type. A name may be added, if its field has a default, and none may be removed.
# The other fields follow from these.
_STORED = {
    "Board": "title phases milestones milestone parked archived problems roadmap revision from_snapshot position "
    "open_items requirements skips_discussion verifies has_roadmap is_closed "
    "lifetime unlisted scope overview",
    "Lifetime": "plans_done plans_total phases_done phases_total milestones",
    "Requirement": "id text state file line phases plans unknown_phases",
    "Phase": "id title verdict line milestone shipped inserted goal requirements criteria plans plans_done plans_total "
    "depends_on waiting_on blocked verification needs_you completed documents file unlisted stage open_items "
    "says_blocked written_needs",
    "Plan": "id title done blocked wave depends_on waiting_on requirements file summary closes_gaps line other_needs",
    "Verdict": "column rule reason evidence",
    "Evidence": "file line says kind",
    "Document": "kind path",
    "Milestone": "id name shipped shipped_on awaits_closing",
    "ParkedPhase": "id title reason line",
    "ArchivedPhase": "milestone id plans_done plans_total",
    "Problem": "file line message severity fix fixable phase stale",
    "OpenItem": "kind text file line phase detail key rest dated can_wait about name hint",
    "Position": "file line phase status executing stopped_at last_activity other_stop",
}


@dataclass(frozen=True)
class Snapshot:
    """A board, and the bodies of its documents by path if they were asked for."""

    board: Board
    documents: Mapping[str, str] = field(default_factory=dict)


def snapshot_text(board: Board, documents: Mapping[str, str]) -> str:
    """The contents of `snapshot.json`."""
    record = {"version": FORMAT, "board": _record(board), "documents": dict(documents)}
    return json.dumps(record, indent=1, ensure_ascii=False) + "\n"


def roadmap_of(data: bytes) -> str | None:
    """The roadmap that a snapshot was taken of, or None if these bytes are no snapshot."""
    try:
        return str(json.loads(data)["board"]["roadmap"])
    except (ValueError, LookupError, TypeError, RecursionError):
        return None


def _record(value: object) -> object:
    if isinstance(value, tuple):
        return [_record(item) for item in value]
    if is_dataclass(value):
        return {name: _record(getattr(value, name)) for name in _STORED[type(value).__name__].split()}
    return value


def read_snapshot(files: Files) -> Snapshot:
    """Read the files of a `.flow/` folder."""
    names = files.names()
    name = FILE if FILE in names else NODE_FILE
    try:
        if name == FILE:
            return _own(_json(files, name))
        extras: list[Any] = [_json(files, extra) if extra in names else {} for extra in ("graph.json", "docs.json")]
        return Snapshot(node_board(_json(files, name), *extras), node_documents(extras[1]))
    except (ValueError, KeyError, TypeError, AttributeError, IndexError, RecursionError) as error:
        raise StickiesError(
            f"The snapshot {files.base}/{name} is damaged ({str(error).partition(chr(10))[0][:120]}).",
            "Restore it from git, or write it again with `stickies board --snapshot` where .planning/ is.",
        ) from error


def documents_in(files: Files) -> Mapping[str, str]:
    """The bodies that a snapshot holds, by their paths."""
    return read_snapshot(files).documents


def _json(files: Files, name: str) -> Any:
    data = files.read(name, LARGEST + 1)
    if len(data) > LARGEST:
        raise StickiesError(f"{files.base}/{name} is larger than 100 MB.", "Write it again without documents.")
    return json.loads(decode(data, name).readable())


def _own(record: Any) -> Snapshot:
    from pydantic import TypeAdapter

    if record["version"] > FORMAT:
        raise StickiesError(f"The snapshot has version {record['version']}, which is too new.", "Upgrade stickies.")
    board = record["board"]
    folder = board["roadmap"].rpartition("/")[0]
    for phase in (*board["phases"], *board.get("unlisted", ())):
        paths = [document["path"] for document in phase.get("documents", ())]
        phase |= {"traits": TRAITS, "folder": phase_folder(paths)}
    board |= {"traits": SNAPSHOT_TRAITS, "folder": folder, "workstream": workstream_of(folder), "from_snapshot": True}
    return TypeAdapter(Snapshot).validate_python(record)
