"""What a graph shows, before it is written as DOT or Mermaid: nodes, arrows, groups and rows."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from flowboard import graph
from flowboard.ids import order, plain_id
from flowboard.memo import Memo
from flowboard.model import Phase, Plan
from flowboard.text import first_few
from renderers.text import cells, counted, fit, plain
from renderers.view import View
from renderers.wording.cards import GLYPHS, State, fraction, label, plan_label

FOLD_FROM = 4
# Three nodes of this many cells are still legible at 360 pixels.
ABREAST = 3
LINE_CELLS = 20
# A node that has a row to itself.
WIDE_CELLS = 34


class Colours(NamedTuple):
    fill: str
    border: str
    text: str


# Nodes bring their own background, and lines are a grey that shows on both white and near-black pages.
PALETTE: dict[State, Colours] = {
    "done": Colours("#d8dde3", "#a8b1bb", "#48515b"),
    "doing": Colours("#0b62d0", "#0b62d0", "#ffffff"),
    "needs-you": Colours("#ffdf7e", "#b88700", "#3b2a00"),
    "ready": Colours("#d3f8df", "#1f9246", "#0b3d1c"),
    "later": Colours("#f3f5f7", "#6e7781", "#32383f"),
    "blocked": Colours("#ffe3e0", "#b3261e", "#5c110c"),
}
LINE = "#7d8590"
CYCLE = "#e5484d"


class GraphNode(NamedTuple):
    """A box in a graph: a phase, a plan, or a fold, which stands for several finished phases.

    `key` is the phase's id, `PHASE:PLAN` for a plan, or `done` for a fold. `name` is the whole title.
    A fold `holds` the ids of its phases.
    """

    key: str
    name: str
    lines: tuple[str, ...]
    detail: str
    state: State
    group: str = ""
    holds: tuple[str, ...] = ()


class Band(GraphNode):
    """A box that fills a row. One for a group of tasks has the key `PHASE:#NAME`, and `holds` their ids."""

    __slots__ = ()


class Arrow(NamedTuple):
    need: str
    node: str
    bold: bool = False
    cycle: bool = False


class Diagram(NamedTuple):
    """A graph's nodes and arrows.

    `below` holds (upper, lower) pairs and `beside` (left, right) ones, which shape the layout and are not drawn.
    """

    title: str
    nodes: list[GraphNode]
    arrows: list[Arrow]
    below: list[tuple[str, str]]
    beside: Sequence[tuple[str, str]] = ()

    @property
    def is_an_outline(self) -> bool:
        """Whether it shows groups in their order."""
        return any(isinstance(node, Band) for node in self.nodes)


def phase_diagram(view: View, phases: Sequence[Phase] | None = None, *, fold: bool = True, most: int = 0) -> Diagram:
    """The current phases, or the given ones. With `most`, phases past that many become one last node."""
    shown = list(view.phases if phases is None else phases)
    needs = graph.phase_needs(shown)
    folded = _finished_start(shown, needs) if fold else []
    stand_in = {phase.id: "done" for phase in folded}
    kept = [phase for phase in shown if phase.id not in stand_in]
    limit = most or len(kept)
    kept, left_out = kept[:limit], kept[limit:]
    nodes = [phase_node(view, phase) for phase in kept]
    edges = {phase.id: [stand_in.get(need, need) for need in needs[phase.id]] for phase in kept}
    if folded:
        nodes.insert(0, _fold_node(view, folded))
        edges = {"done": [], **edges}
    unfinished = {phase.id: edges[phase.id] for phase in kept if phase.column != "done"}
    below = _rows(edges, view.memo)
    if left_out:
        name = f"+{len(left_out)} more {view.nouns.phase}s"
        below.append((nodes[-1].key, "more"))
        nodes.append(GraphNode("more", name, (name,), "see stickies graph", "later"))
    return Diagram(f"{view.title}: {view.nouns.phase}s", nodes, arrows(edges, unfinished, view.memo), below)


def plan_diagram(view: View, phase: Phase | None = None) -> Diagram:
    """One phase's plans by wave, or the plans of all current phases grouped by phase."""
    phases = [phase] if phase else list(view.phases)
    edges = plan_edges(view, phases)
    nodes: list[GraphNode] = []
    below: list[tuple[str, str]] = []
    beside: list[tuple[str, str]] = []
    ends: dict[str, tuple[list[str], list[str]]] = {}
    for owner in phases:
        nodes += [_in_its_wave(view, owner, plan) for plan in _by_wave(owner)] or [phase_node(view, owner)]
        rows = _wave_rows(owner)
        below += stacked(rows, edges)
        for row in rows:
            beside += pairwise(row)
        ends[owner.id] = rows[0], rows[-1]
    # Phases follow one another down the page, so that the picture stays one phase wide.
    for (_, last_row), (first_row, _) in pairwise(ends.values()):
        below += stacked([last_row, first_row], {})
    unfinished = {node.key: edges[node.key] for node in nodes if node.state != "done"}
    title = f"{plain(phase.label)}: {view.nouns.plan}s by wave" if phase else f"{view.title}: {view.nouns.plan}s"
    return Diagram(title, nodes, arrows(edges, unfinished, view.memo), below, beside)


def spans(some: Sequence[Phase], among: Sequence[Phase]) -> str:
    """`7 to 10, 15 and 16`. Where the numbers begin again, each milestone's stand apart: `v1.0: 1 to 4; v2.0: 1`."""
    if not all(phase.shows_id for phase in some):
        return first_few([label(phase, 2 * LINE_CELLS) for phase in some[:4]], 3)
    chosen = {phase.id for phase in some}
    if all(phase.id == plain_id(phase.id) for phase in some):
        return _ranges(chosen, [phase.id for phase in among if phase.id == plain_id(phase.id)])
    parts = []
    for milestone in dict.fromkeys(phase.milestone for phase in some):
        ranges = _ranges(chosen, [phase.id for phase in among if phase.milestone == milestone])
        parts.append(f"{plain(milestone)}: {ranges}" if milestone else ranges)
    return "; ".join(parts)


def _ranges(chosen: set[str], ids: list[str]) -> str:
    """A range stands only for numbers that follow one another, with none missing and none left out."""
    runs: list[list[str]] = []
    last = None
    for name in sorted(ids, key=lambda name: order(plain_id(name))):
        if name not in chosen:
            last = None
            continue
        if last is None or not _follows(last, plain_id(name)):
            runs.append([])
        last = plain_id(name)
        runs[-1].append(last)
    parts: list[str] = []
    for run in runs:
        parts += [f"{run[0]} to {run[-1]}"] if run[2:] else run
    return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))


def _follows(one: str, other: str) -> bool:
    """Whether no number lies between two, as with 3 and 3.1, 3.1 and 4, or M1 and M2."""
    for (is_word, number, word), (other_is_word, other_number, other_word) in zip(
        order(one), order(other), strict=False
    ):
        if (is_word, word) != (other_is_word, other_word):
            return False
        if number != other_number:
            return other_number == number + 1
    return True


def wrapped(text: str, width: int = LINE_CELLS) -> tuple[str, ...]:
    """The text on one or two lines, broken at a space where there is one."""
    text = text[: width * 6]
    if cells(text) <= width:
        return (text,)
    first = fit(text, width + 2)[:-1]
    at = (text[: len(first) + 1]).rfind(" ")
    at = at if at > width // 3 else len(first) - 1
    return text[:at].rstrip(), fit(text[at:].lstrip(), width)


def plan_owners(view: View) -> dict[str, list[Phase]]:
    """For each plan's id, the phases that have such a plan."""
    owners: dict[str, list[Phase]] = {}
    for phase in view.board.phases:
        for plan in phase.plans:
            owners.setdefault(plan.id, []).append(phase)
    return owners


def owner_meant(asking: Phase, owners: list[Phase]) -> Phase | None:
    """Whose plan is meant where phases share a number: the phase's own, else its milestone's. Never a guess."""
    own = [phase for phase in owners if phase.id == asking.id]
    near = own or [phase for phase in owners if phase.milestone == asking.milestone] or owners
    return near[0] if len(near) == 1 else None


def plan_key(phase: Phase, plan_id: str) -> str:
    """The key of a plan's node."""
    return f"{phase.id}:{plan_id}"


def _by_wave(phase: Phase) -> list[Plan]:
    return sorted(phase.plans, key=lambda plan: (plan.wave is None, plan.wave))


def plan_edges(view: View, phases: list[Phase]) -> dict[str, list[str]]:
    """What each plan needs, among the plans of these phases. A phase without plans stands for itself."""
    owners, drawn = plan_owners(view), {phase.id for phase in phases}
    edges: dict[str, list[str]] = {}
    for phase in phases:
        for plan in _by_wave(phase):
            needed = ((owner_meant(phase, owners.get(need, [])), need) for need in plan.depends_on)
            keys = [plan_key(owner, need) for owner, need in needed if owner and owner.id in drawn]
            edges[plan_key(phase, plan.id)] = keys
        if not phase.plans:
            edges[phase.id] = []
    return edges


def _wave_rows(phase: Phase) -> list[list[str]]:
    """The keys of a phase's nodes in rows. Each wave starts a new one."""
    if not phase.plans:
        return [[phase.id]]
    rows = []
    for _, wave in groupby(_by_wave(phase), key=lambda plan: plan.wave):
        keys = [plan_key(phase, plan.id) for plan in wave]
        rows += [keys[start : start + ABREAST] for start in range(0, len(keys), ABREAST)]
    return rows


def plan_node(view: View, phase: Phase, plan: Plan) -> GraphNode:
    """The box of a plan."""
    kind, name = view.plan_state(phase, plan), plan_label(plan, 200)
    status = view.plan_status(phase, plan)
    if plan.waiting_on and kind != "doing":
        status = "blocked" if kind == "blocked" else "waiting"
    return GraphNode(plan_key(phase, plan.id), name, wrapped(name), f"{GLYPHS[kind]} {status}", kind)


def _in_its_wave(view: View, phase: Phase, plan: Plan) -> GraphNode:
    node = plan_node(view, phase, plan)
    detail = node.detail if plan.wave is None else f"wave {plan.wave} · {node.detail}"
    return node._replace(detail=detail, group=fit(plain(phase.label), 2 * LINE_CELLS))


def _fold_node(view: View, folded: list[Phase]) -> GraphNode:
    """`Phases 7 to 13` or, where their numbers are too many to read, `12 finished phases`."""
    noun, span = view.nouns.phase, spans(folded, view.board.phases)
    title = f"{noun.capitalize()}s {span}"
    if cells(title) > LINE_CELLS + 6 or not all(phase.shows_id and phase.id == plain_id(phase.id) for phase in folded):
        title = counted(len(folded), f"finished {noun}")
    unchecked = sum(bool(phase.needs_you) for phase in folded)
    detail = f"✓ done · {unchecked} to check" if unchecked else "✓ done"
    ids = tuple(phase.id for phase in folded)
    return GraphNode("done", f"{counted(len(folded), noun)} done: {span}", (title,), detail, "done", holds=ids)


def phase_node(view: View, phase: Phase) -> GraphNode:
    """The box of a phase."""
    kind: State = "done" if phase.column == "done" else view.state(phase)
    name = plain(phase.label)
    count = [fraction(phase)] if phase.plans_total else []
    detail = " · ".join([f"{GLYPHS[kind]} {kind.replace('-', ' ')}", *count])
    if kind == "done" and phase.needs_you:
        detail += " · to check"
    if notes := view.notes(phase):
        detail += f" · {counted(len(notes), 'note')}"
        name = "\n".join([name, *filter(None, map(view.quote, notes))])
    return GraphNode(phase.id, name, wrapped(plain(phase.label)), detail, kind)


def _finished_start(phases: list[Phase], needs: graph.Needs) -> list[Phase]:
    """The done phases that need nothing unfinished, except the last one, which shows where the work has got to."""
    finished: dict[str, Phase] = {}
    for phase in phases:
        if phase.column == "done" and all(need in finished or need not in needs for need in needs[phase.id]):
            finished[phase.id] = phase
    return list(finished.values())[:-1] if len(finished) >= FOLD_FROM else []


def arrows(edges: graph.Needs, unfinished: graph.Needs, memo: Memo) -> list[Arrow]:
    """The edges that no others imply, with the longest unfinished chain in bold."""
    bold, looped = set(pairwise(graph.longest_chain(unfinished, memo))), graph.edges_in_cycles(edges, memo)
    return [Arrow(*edge, bold=edge in bold, cycle=edge in looped) for edge in graph.direct_edges(edges, memo)]


def _rows(edges: graph.Needs, memo: Memo) -> list[tuple[str, str]]:
    """Break up each level that is too wide for a phone. Where nothing needs anything, keep the roadmap's order."""
    levels: dict[int, list[str]] = {}
    for key, level in graph.waves(edges, dict.fromkeys(edges), memo).items():
        levels.setdefault(level, []).append(key)
    width = ABREAST if len(levels) > 1 else 1 + (len(edges) > 6)
    wide = [keys for keys in levels.values() if len(keys) > width]
    return [pair for keys in wide for pair in zip(keys, keys[min(width, 2) :], strict=False)]


def stacked(rows: list[list[str]], edges: graph.Needs) -> list[tuple[str, str]]:
    """Pairs that put each row below the one before, about centred, where arrows do not already."""
    pairs = []
    for upper, lower in pairwise(rows):
        count = max(len(upper), len(lower))
        held = {key for node in lower for need in edges.get(node, ()) if need in upper for key in (need, node)}
        spread = [(upper[at * len(upper) // count], lower[at * len(lower) // count]) for at in range(count)]
        pairs += [pair for pair in spread if not held.issuperset(pair)]
    return pairs
