"""A plain roadmap in, a board out."""

from __future__ import annotations

import re
from collections import Counter
from typing import NamedTuple

from flowboard.checklists.marks import Mark, Marks
from flowboard.checklists.names import ids_for
from flowboard.checklists.needs import connected, stated_needs
from flowboard.checklists.roles import set_aside_by
from flowboard.checklists.tasks import Task, named_tasks, work_under
from flowboard.checklists.titles import tidy, title_of
from flowboard.checklists.units import STEP, unit_in
from flowboard.errors import NoRoadmap, StickiesError
from flowboard.files.encoding import Source, decode
from flowboard.files.listing import Files, path_of
from flowboard.layouts.gsd.board.reader import MOST_PHASES, file_bytes, revision_of
from flowboard.layouts.lookalikes import is_generated
from flowboard.layouts.plain.cards import Card
from flowboard.layouts.plain.checks import card_problems, work_outside
from flowboard.layouts.plain.columns import NO_STATUS_RULE, decide, deciding_mark, describe, is_unread
from flowboard.layouts.plain.shapes import Layout, find_cards
from flowboard.markdown.tree import Node, Tree, read_tree
from flowboard.model import Board, Evidence, ParkedPhase, Phase, Problem
from flowboard.patterns import verbose
from flowboard.text import DATE, words
from flowboard.words.headings import RELEASE_LOGS
from flowboard.words.languages import field_name

NAME = "plain"
SMALLEST_ROADMAP = "  - [x] Something finished\n  - [ ] Something to do"

_KIND = "(?:project|produ[ck]t|development|feature|technical|implementation)"
_CALLED_ROADMAP = verbose(
    rf"""^ (?:{_KIND}[ -])? roadmap \b (?=\s*(?:[:—–-]|$))      # Roadmap: Kiln Diary
    | \b (?:{_KIND}[ -])? roadmap $                             # Kiln Diary Development Roadmap
    """,
    re.IGNORECASE,
)
_RELEASE_LOG = verbose(rf"[\W\d]* {RELEASE_LOGS} \W*", re.IGNORECASE)


class Entry(NamedTuple):
    """A card with all that was read about it."""

    card: Card
    title: str
    own: list[Mark]
    section: Mark | None
    tasks: list[Task]


class Reading(NamedTuple):
    """A board, with what writeback needs: the file's name and text, its shape, and each card by its id."""

    board: Board
    name: str
    source: Source
    tree: Tree
    marks: Marks
    layout: Layout
    entries: dict[str, Entry]


def read(files: Files) -> Reading:
    """Read the one file among `files`."""
    for name in files.names():
        path = path_of(files, name)
        return read_bytes(file_bytes(files, name), name, path)
    for name, why in files.skipped.items():
        raise StickiesError(f"{path_of(files, name)} {why}.", "Put a readable roadmap there.")
    raise NoRoadmap("The roadmap is gone.", "Put it back, or name another with --roadmap.")


def read_bytes(data: bytes, name: str, path: str) -> Reading:
    """Read a plain roadmap that is called `name` and lies at `path`."""
    if is_generated(data):
        raise NoRoadmap(f"{path} is a board that `stickies board` wrote.", "Name the roadmap that it was made from.")
    source = decode(data, path)
    tree = read_tree(source.readable(), path)
    marks = Marks(tree)
    layout = find_cards(tree, marks)
    if not layout.cards:
        raise _no_cards(path, tree)
    if len(layout.cards) > MOST_PHASES:
        raise StickiesError(f"{path} has over {MOST_PHASES:,} cards.", "Move what is finished to another file.")
    owned = {node for card in layout.cards for node in (card.node, *card.twins)}
    found = [_entry(card, tree, marks, owned) for card in layout.cards]
    entries = dict(zip(ids_for([entry.title for entry in found], _own_ids(layout.cards)), found, strict=True))
    reasons = {card_id: _parked_because(entry) for card_id, entry in entries.items()}
    live = {card_id: entry for card_id, entry in entries.items() if not reasons[card_id]}
    fields = {
        card_id: (path, field)
        for card_id, entry in live.items()
        if (field := next(filter(None, map(stated_needs, (entry.card.node, *entry.card.twins))), None))
    }
    phases, problems = connected([_phase(*pair, path) for pair in live.items()], fields, _names(live))
    problems += [problem for phase in phases for problem in card_problems(phase, live[phase.id].own)]
    problems += [*work_outside(tree, marks, owned, path), *markdown_problems(tree, path)]
    if phases and not any(phase.has_status or any(map(is_unread, live[phase.id].own)) for phase in phases):
        message = "There is no status recorded for any card, so all are shown as To-Do"
        problems.append(Problem(file=path, line=1, message=message, fix="Record one with `stickies move`."))
    board = Board(
        title=_board_title(tree),
        phases=phases,
        parked=tuple(
            ParkedPhase(id=card_id, title=entries[card_id].title, reason=reason, line=entries[card_id].card.node.line)
            for card_id, reason in reasons.items()
            if reason
        ),
        problems=tuple(sorted(problems, key=lambda problem: problem.line)),
        roadmap=path,
        revision=revision_of(data),
        layout=NAME,
    )
    return Reading(board, name, source, tree, marks, layout, entries)


def markdown_problems(tree: Tree, path: str) -> list[Problem]:
    """The faults that hide part of a file."""
    return [Problem(file=path, line=p.line, message=p.message, fix=p.fix, severity="error") for p in tree.problems]


def _no_cards(path: str, tree: Tree) -> NoRoadmap:
    causes = "".join(f"\n{path}:{problem.line}: {problem.message}. {problem.fix}" for problem in tree.problems[:3])
    return NoRoadmap(
        f"{path} has no cards. Looked for phases, milestones or versions, such as `## Phase 1: Name`, for sections "
        "such as `## Done` and `## Next`, and for lists.",
        f"The smallest roadmap that works is:\n{SMALLEST_ROADMAP}{causes}",
    )


def _entry(card: Card, tree: Tree, marks: Marks, owned: set[Node]) -> Entry:
    node = card.node
    work = work_under(node, marks, owned)
    own = [mark for named in (node, *card.twins) for mark in marks.of(named)]
    if any(task.box for task, _ in work) and all(state == "todo" for _, state in work) and node.kind == "heading":
        # Before a heading with no box ticked, a tick is decoration.
        own = [
            m
            for m in own
            if not (m.icon and m.icon[:2] == (node.line, node.start) and not m.words and m.state == "done")
        ]
    if (mark := deciding_mark(own)) and mark.state == "done":  # Its unmarked bullets are then notes, not open work.
        work = [(task, state) for task, state in work if state != "todo" or marks.of(task)]
    title = title_of(card.titled or node, marks.of(card.titled) if card.titled else own)
    if card.unit:
        named = unit_in(title) if node.kind != "row" else None
        title = tidy(named.title if named else card.unit.title if node.kind == "row" else title)
        if node.kind == "item":
            title = tidy(re.split(r" [—–] ", title)[0])
        title = title or (card.unit.name if card.unit.id.isdecimal() else "")
    return Entry(card, title, own, _section_status(card, tree, marks), named_tasks(work, marks))


def _section_status(card: Card, tree: Tree, marks: Marks) -> Mark | None:
    """The status of the nearest heading that has one: its own, where that is nothing but a status, or one above."""
    if not card.unit and (itself := marks.of_section(card.node)):
        return itself
    for above in card.node.above():
        if above is tree.title or above.kind not in ("heading", "label"):
            continue
        if mark := marks.of_section(above):
            return mark
        own = deciding_mark([mark for mark in marks.of(above) if mark.place == "title"])
        if any(below.box for below in card.node.below()):
            continue
        if own and own.state != "doing":
            return Mark("section", own.state, above.line, words(above.content))
        if card.unit and _RELEASE_LOG.fullmatch(words(above.content[:100])):
            return Mark("section", "done", above.line, words(above.content))
    return None


def _own_ids(cards: list[Card]) -> list[str | None]:
    """A unit's number. Where Phase 2 and Milestone 2 share one, the rarer kind has its word too."""
    units = [card.unit for card in cards if card.unit]
    main = next((family for family, _ in Counter(unit.family for unit in units).most_common()), STEP)
    taken = {unit.id for unit in units if unit.family == main}
    return [
        None if not unit else f"{unit.family}-{unit.id}" if unit.family != main and unit.id in taken else unit.id
        for unit in (card.unit for card in cards)
    ]


def _names(live: dict[str, Entry]) -> dict[str, str]:
    names = {entry.title.casefold(): card_id for card_id, entry in live.items() if entry.title}
    for card_id, entry in reversed(live.items()):
        if unit := entry.card.unit:
            names |= {unit.name.casefold(): card_id, f"{unit.key[0]}{unit.key[1]}": card_id}
            names |= {f"milestone {unit.key[1]}": card_id} if unit.key[0] == "m" else {}
    return names | {card_id.casefold(): card_id for card_id in live}


def _parked_because(entry: Entry) -> str | None:
    if (mark := deciding_mark(entry.own)) and mark.state != "todo":
        return mark.text.lower()[:80] if mark.state == "parked" else None
    if any(task.state in ("done", "doing") for task in entry.tasks):
        return None
    if heading := set_aside_by(entry.card.node):
        return title_of(heading, []).lower()[:80]
    return entry.section.text.lower()[:80] if entry.section and entry.section.state == "parked" else None


def _phase(card_id: str, entry: Entry, path: str) -> Phase:
    node, said = entry.card.node, [*entry.own, *filter(None, [entry.section])]
    evidence = [Evidence(file=path, line=mark.line, says=describe(mark), kind="mark") for mark in said if mark.text]
    evidence = evidence or [Evidence(file=path, line=node.line, says="It is named here, with no status mark")]
    evidence += [task.evidence(card_id, path) for task in entry.tasks]
    verdict = decide(entry.own, entry.section, entry.tasks, tuple(evidence))
    plans = tuple(task.plan(card_id, path) for task in entry.tasks if task.counts)
    stamp = DATE.search(" ".join(mark.text for mark in entry.own if mark.state == "done"))
    return Phase(
        id=card_id,
        title=entry.title,
        verdict=verdict,
        file=path,
        line=node.line,
        layout=NAME,
        has_status=verdict.rule != NO_STATUS_RULE,
        goal=_goal(node),
        plans=plans,
        plans_done=sum(plan.done for plan in plans),
        plans_total=len(plans),
        blocked=verdict.column != "done" and any(mark.state == "blocked" for mark in said),
        completed=stamp[0] if stamp and verdict.column == "done" else None,
    )


def _goal(node: Node) -> str:
    for child in node.children[:10]:
        name, colon, value = words(child.content[:1000]).partition(":")
        if colon and len(name) < 20 and field_name(name) == "goal":
            return value.strip()
    return ""


def _board_title(tree: Tree) -> str:
    title = title_of(tree.title, []) if tree.title else ""
    return tidy(_CALLED_ROADMAP.sub("", title))
