"""Snapshots written by Stickies 0.14.2, read into our model. Their columns are kept as that program gave them."""

import re
from collections import defaultdict
from typing import Any, NamedTuple

from flowboard.ids import order, typed_phase_id
from flowboard.layouts.gsd.places import PLANNING, ROADMAP
from flowboard.layouts.gsd.traits import SNAPSHOT_TRAITS, TRAITS
from flowboard.model import COLUMNS, Board, Column, Document, Evidence, Phase, Plan, Verdict
from flowboard.text import words

_FOLDER = re.compile(r".*?/(?:milestones/[^/]+-)?phases/[^/]+", re.IGNORECASE)
_SPANS = {"strong": "**{}**", "em": "*{}*", "code": "`{}`"}


class _PlanGraph(NamedTuple):
    """The plans in its `graph.json` by their ids: each one's record, needs and phase, and each phase's plans."""

    nodes: dict[str, Any]
    needs: dict[str, list[str]]
    owners: dict[str, str]
    by_phase: dict[str, list[str]]


def node_board(board: Any, graph: Any, docs: Any) -> Board:
    """The board in the Node program's `board.json`, `graph.json` and `docs.json`."""
    cards = [(column, card) for column in COLUMNS for card in board["columns"][column]]
    nodes = {str(node["id"]): node for node in graph.get("nodes", [])}
    needs: dict[str, list[str]] = {name: [] for name in nodes}
    for edge in graph.get("edges", []):
        if edge["from"] in nodes and edge["to"] in nodes:
            needs[edge["to"]].append(edge["from"])
    unfinished = {typed_phase_id(card["id"]) for column, card in cards if column != "done"}
    owners = {name: typed_phase_id(str(node["phase"])) for name, node in nodes.items()}
    by_phase: dict[str, list[str]] = defaultdict(list)
    for name, owner in owners.items():
        by_phase[owner].append(name)
    plans = _PlanGraph(nodes, needs, owners, by_phase)
    phases = [_phase(column, card, plans, docs, unfinished) for column, card in cards]
    return Board(
        title="",
        phases=tuple(sorted(phases, key=lambda phase: order(phase.id))),
        traits=SNAPSHOT_TRAITS,
        folder=PLANNING,
        roadmap=f"{PLANNING}/{ROADMAP}",
        from_snapshot=True,
    )


def phase_folder(documents: list[str]) -> str:
    """The folder that a phase's documents lie in, which no snapshot stores."""
    found = _FOLDER.match(documents[0]) if documents else None
    return found[0] if found else ""


def node_documents(docs: Any) -> dict[str, str]:
    """The documents in its `docs.json` as Markdown, by their paths."""
    return {f".planning/{path}": "\n\n".join(map(_block, doc["blocks"])) + "\n" for path, doc in docs.items()}


def _phase(column: Column, card: Any, graph: _PlanGraph, docs: Any, unfinished: set[str]) -> Phase:
    number = typed_phase_id(card["id"])
    documents = card.get("docs") or []
    paths = {(doc["kind"], doc.get("plan")): str(doc["path"]) for doc in documents}
    plans = tuple(_plan(name, graph.nodes, graph.needs[name], paths, docs) for name in graph.by_phase[number])
    needed = dict.fromkeys(graph.owners[need] for plan in plans for need in plan.depends_on)
    depends_on = tuple(other for other in needed if other != number)
    waiting_on = tuple(other for other in depends_on if other in unfinished and column != "done")
    progress = card.get("progress") or {"done": sum(plan.done for plan in plans), "total": len(plans)}
    metadata = card.get("metadata") or {}
    evidence = Evidence(file=".flow/board.json", line=1, says=f"Its status was “{card.get('statusText') or ''}”")
    return Phase(
        id=number,
        title=words(str(card.get("title") or "")),
        verdict=Verdict(column=column, rule=0, reason="Stickies 0.14.2 put it in this column", evidence=(evidence,)),
        traits=TRAITS,
        folder=phase_folder([f".planning/{doc['path']}" for doc in documents]),
        requirements=tuple(map(str, metadata.get("requirementIds") or ())),
        plans=plans,
        plans_done=int(progress["done"]),
        plans_total=int(progress["total"]),
        depends_on=depends_on,
        waiting_on=waiting_on,
        blocked=bool(waiting_on),
        documents=tuple(Document(kind=str(doc["kind"]), path=f".planning/{doc['path']}") for doc in documents),
    )


def _plan(name: str, nodes: dict[str, Any], needs: list[str], paths: dict[tuple[str, str], str], docs: Any) -> Plan:
    file, summary = paths.get(("PLAN", name)), paths.get(("SUMMARY", name))
    headings = [block for block in docs.get(file, {}).get("blocks", []) if block["type"] == "heading"]
    wave = nodes[name].get("wave")
    return Plan(
        id=name,
        title=_text(headings[0]["spans"]) if headings else "",
        done=nodes[name]["status"] == "done",
        wave=None if wave is None else int(wave),
        depends_on=tuple(needs),
        waiting_on=tuple(need for need in needs if nodes[need]["status"] != "done"),
        file=file and f".planning/{file}",
        summary=summary and f".planning/{summary}",
    )


def _text(spans: Any) -> str:
    if isinstance(spans, str):
        return spans
    return "".join(_SPANS.get(span["t"], "{}").format(span["text"]) for span in spans)


def _block(block: Any) -> str:
    kind = block["type"]
    if kind == "heading":
        return f"{'#' * min(6, int(block['level']))} {_text(block['spans'])}"
    if kind == "list":
        boxes = {True: "[x] ", False: "[ ] ", None: ""}
        marker = "1." if block.get("ordered") else "-"
        return "\n".join(f"{marker} {boxes[item.get('checked')]}{_text(item['spans'])}" for item in block["items"])
    if kind == "code":
        return f"````{block.get('lang') or ''}\n{block.get('text') or block.get('code') or ''}\n````"
    if kind == "table":
        head = block.get("header") or block.get("head") or block.get("headers") or []
        rows = [list(map(_text, row)) for row in [head, ["---"] * len(head), *block.get("rows", [])]]
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)
    return "---" if kind == "hr" else _text(block.get("spans", ""))
