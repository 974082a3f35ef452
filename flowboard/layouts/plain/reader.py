"""A plain roadmap in, a board out."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from flowboard.checklists.dialect import DIALECT
from flowboard.checklists.marks import Marks
from flowboard.checklists.names import ids_for
from flowboard.checklists.needs import CardNames, needs_field
from flowboard.checklists.titles import tidy, title_of
from flowboard.checklists.units import BARE, DATE, MILESTONE, STEP, VERSION
from flowboard.errors import NoRoadmap, StickiesError
from flowboard.files.contents import encoding_problems, file_bytes, revision_of
from flowboard.files.encoding import Source, decode
from flowboard.files.limits import MOST_CARDS
from flowboard.files.listing import Files, path_of
from flowboard.layouts.example import SMALLEST_ROADMAP
from flowboard.layouts.lookalikes import is_generated
from flowboard.layouts.plain.cards import CardLine
from flowboard.layouts.plain.checks import card_problems, work_outside
from flowboard.layouts.plain.columns import deciding_mark, is_unread, merged_into
from flowboard.layouts.plain.facts import CardFacts, card_facts, parked_because, phase_of
from flowboard.layouts.plain.shapes import Arrangement, find_cards
from flowboard.layouts.plain.traits import TRAITS
from flowboard.markdown.tree import Node, Tree, read_tree
from flowboard.memo import Memo
from flowboard.model import Board, ParkedPhase, Phase, Problem
from flowboard.patterns import verbose
from flowboard.rules.dependencies import Absent, connected
from flowboard.rules.numbers import number_used_twice

_KIND = "(?:project|produ[ck]t|development|feature|technical|implementation)"
_CALLED_ROADMAP = verbose(
    rf"""^ (?:{_KIND}[ -])? roadmap \b (?=\s*(?:[:—–-]|$))      # Roadmap: Kiln Diary
    | \b (?:{_KIND}[ -])? roadmap $                             # Kiln Diary Development Roadmap
    """,
    re.IGNORECASE,
)


class PlainReading(NamedTuple):
    """A board, with what an edit needs: the file's text and shape, and the facts of each card by its id."""

    board: Board
    source: Source
    tree: Tree
    marks: Marks
    arrangement: Arrangement
    facts: dict[str, CardFacts]


def read(files: Files, memo: Memo) -> PlainReading:
    """Read the one file among `files`."""
    source = _source(files)
    path = source.name
    tree = read_tree(source.readable(), path)
    marks = Marks(tree)
    arrangement = find_cards(tree, marks)
    if not arrangement.cards:
        raise _no_cards(source, tree)
    if len(arrangement.cards) > MOST_CARDS:
        raise StickiesError(f"{path} has over {MOST_CARDS:,} cards.", "Move what is finished to another file.")
    owned = {node for card in arrangement.cards for node in (card.node, *card.twins)}
    found = [card_facts(card, tree, marks, owned) for card in arrangement.cards]
    ids = ids_for([each.title for each in found], _own_ids(arrangement.cards))
    facts = dict(zip(ids, found, strict=True))
    parked = tuple(_parked(facts))
    phases, problems = _connected(facts, frozenset(card.id for card in parked), path, memo)
    problems += [problem for phase in phases for problem in card_problems(phase, facts[phase.id].own)]
    problems += [*_numbers_used_twice(phases, facts), *work_outside(tree, marks, owned, path)]
    problems += [*encoding_problems(source), *(problem.in_file(path) for problem in tree.problems)]
    if phases and not any(phase.has_status or any(map(is_unread, facts[phase.id].own)) for phase in phases):
        message = "There is no status recorded for any card, so all are shown as To-Do"
        problems.append(Problem(file=path, line=1, message=message, fix="Record one with `stickies move`."))
    board = Board(
        title=_board_title(tree),
        phases=phases,
        traits=TRAITS,
        folder=files.base,
        roadmap=path,
        parked=parked,
        problems=tuple(sorted(problems, key=lambda problem: problem.line)),
        revision=revision_of(source.data),
    )
    return PlainReading(board, source, tree, marks, arrangement, facts)


def _source(files: Files) -> Source:
    for name in files.names():
        data, path = file_bytes(files, name), path_of(files, name)
        if is_generated(data):
            raise NoRoadmap(
                f"{path} is a board that `stickies board` wrote.", "Name the roadmap that it was made from."
            )
        return decode(data, path)
    for name, why in files.skipped.items():
        raise StickiesError(f"{path_of(files, name)} {why}.", "Put a readable roadmap there.")
    raise NoRoadmap("The roadmap is gone.", "Put it back, or name another with --roadmap.")


def _no_cards(source: Source, tree: Tree) -> NoRoadmap:
    problems = [*encoding_problems(source), *(problem.in_file(source.name) for problem in tree.problems)]
    causes = "".join(f"\n{problem.file}:{problem.line}: {problem.message}. {problem.fix}" for problem in problems[:3])
    return NoRoadmap(
        f"{source.name} has no cards. Looked for phases, milestones or versions, such as `## Phase 1: Name`, for "
        "sections such as `## Done` and `## Next`, and for lists.",
        f"The smallest roadmap that works is:\n{SMALLEST_ROADMAP}{causes}",
    )


def _own_ids(cards: list[CardLine]) -> list[str | None]:
    """A unit's number. Where Phase 2 and Milestone 2 share one, the rarer kind has its word too."""
    units = [card.unit for card in cards if card.unit]
    main = next((family for family, _ in Counter(unit.family for unit in units).most_common()), STEP)
    taken = {unit.id for unit in units if unit.family == main}

    def own_id(card: CardLine) -> str | None:
        if not card.unit:
            return None
        is_taken = card.unit.family != main and card.unit.id in taken
        return f"{card.unit.family}-{card.unit.id}" if is_taken else card.unit.id

    return [own_id(card) for card in cards]


def _parked(facts: dict[str, CardFacts]) -> Iterator[ParkedPhase]:
    for card_id, each in facts.items():
        if reason := parked_because(each):
            yield ParkedPhase(id=card_id, title=each.title, reason=reason, line=each.card.node.line)


def _connected(
    facts: dict[str, CardFacts], parked: frozenset[str], path: str, memo: Memo
) -> tuple[tuple[Phase, ...], list[Problem]]:
    """The cards that are in the columns, with their dependencies."""
    live = {card_id: each for card_id, each in facts.items() if card_id not in parked}
    set_aside = {card_id: each for card_id, each in facts.items() if card_id in parked}
    names = CardNames(list(facts), _names(set_aside) | _names(live), parked)
    stated = {}
    for card_id, each in live.items():
        if field := next(filter(None, map(needs_field, (each.card.node, *each.card.twins))), None):
            stated[card_id] = names.stated(card_id, field, path)
    merged = {}
    for card_id, each in set_aside.items():
        if (mark := deciding_mark(each.own)) and (number := merged_into(mark)):
            merged[card_id] = names.named(number) or number
    phases = [phase_of(card_id, each, path) for card_id, each in live.items()]
    return connected(phases, stated, Absent(parked, merged, names.is_earlier_work), DIALECT, memo)


def _names(facts: dict[str, CardFacts]) -> dict[str, str]:
    """Each way to name a card, in lower case: its title, its unit's name and its id."""
    names = {each.title.casefold(): card_id for card_id, each in facts.items() if each.title}
    for card_id, each in reversed(facts.items()):
        if unit := each.card.unit:
            family, number = unit.key
            names |= {unit.name.casefold(): card_id, f"{family}{number}": card_id}
            if family == MILESTONE:
                names[f"milestone {number}"] = card_id
    return names | {card_id.casefold(): card_id for card_id in facts}


def _numbers_used_twice(phases: tuple[Phase, ...], facts: dict[str, CardFacts]) -> Iterator[Problem]:
    """The cards that share a number under one heading. A date or a version may rightly have several."""
    firsts: dict[tuple[Node | None, tuple[str, str]], Phase] = {}
    for phase in phases:
        card = facts[phase.id].card
        if card.unit and card.unit.family not in (DATE, VERSION, BARE):
            first = firsts.setdefault((card.node.parent, card.unit.key), phase)
            if first is not phase:
                yield number_used_twice(first, card.unit.id, phase.title, phase.line)


def _board_title(tree: Tree) -> str:
    title = title_of(tree.title, []) if tree.title else ""
    return tidy(_CALLED_ROADMAP.sub("", title))
