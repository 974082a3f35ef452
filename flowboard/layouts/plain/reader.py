"""A plain roadmap in, a board out."""

from dataclasses import replace
from typing import NamedTuple

from flowboard.checklists.dialect import DIALECT
from flowboard.errors import NoPlan, NoRoadmap, StickiesError
from flowboard.files.contents import encoding_problems, file_bytes, revision_of
from flowboard.files.encoding import Source, decode
from flowboard.files.listing import Files, path_of
from flowboard.layouts.lookalikes import is_generated
from flowboard.layouts.plain.accounts import account_for, footer_of
from flowboard.layouts.plain.arrangement import Arrangement
from flowboard.layouts.plain.board_title import board_title
from flowboard.layouts.plain.card_ids import by_id
from flowboard.layouts.plain.checks import card_problems, numbers_used_twice
from flowboard.layouts.plain.comments import comment
from flowboard.layouts.plain.descriptions import Describer
from flowboard.layouts.plain.facts import CardFacts, facts_of, parked_because
from flowboard.layouts.plain.groups import Group, named_groups, open_groups
from flowboard.layouts.plain.guesses import guesses
from flowboard.layouts.plain.needs import Needs
from flowboard.layouts.plain.outline import outline_of
from flowboard.layouts.plain.phases import parked_phase, phase_of
from flowboard.layouts.plain.sections import Sections
from flowboard.layouts.plain.traits import TRAITS
from flowboard.markdown.tree import Node
from flowboard.memo import Memo
from flowboard.model import Board, Phase, Problem
from flowboard.rules.dependencies import connected
from flowboard.rules.tasks import cycle_problems


class PlainReading(NamedTuple):
    """A board, with what an edit needs: the file's text, sections and groups, and the facts of each card by its id."""

    board: Board
    source: Source
    sections: Sections
    arrangement: Arrangement
    groups: dict[Node, Group]
    facts: dict[str, CardFacts]
    needs: Needs


def read(files: Files, memo: Memo) -> PlainReading:
    """Read the one file among `files`, which must have a card."""
    reading = _read(_source(files), files.base, memo)
    if not reading.facts:
        raise _no_cards(reading.board)
    return reading


def read_for_editing(files: Files, memo: Memo, usual_name: str) -> PlainReading:
    """The file may have no card yet, or be absent. It then has the usual name, and an empty revision."""
    if files.names() or files.skipped:
        return _read(_source(files), files.base, memo)
    reading = _read(decode(b"", path_of(files, usual_name)), files.base, memo)
    return reading._replace(board=replace(reading.board, has_roadmap=False, revision=""))


def _read(source: Source, folder: str, memo: Memo) -> PlainReading:
    path = source.name
    sections, arrangement = outline_of(source.readable(), path)
    faults = [*encoding_problems(source), *_faults(sections, path)]
    apart = _apart(arrangement, sections)
    facts = by_id(facts_of(arrangement.cards, sections, apart), sections.marks)
    describer = Describer(sections, apart.union(*(each.uncounted for each in facts.values())))
    reasons = {card_id: reason for card_id, each in facts.items() if (reason := parked_because(each))}
    groups = named_groups(arrangement, sections)
    needs = Needs(facts, reasons, path)
    phases, problems = _phases(facts, needs, groups, describer, memo)
    problems += [*numbers_used_twice(phases, facts), *guesses(phases, facts, sections), *faults]
    account = account_for(facts, phases, arrangement.groups, sections, path)
    introduction = describer.of(account.introduction)
    board = Board(
        title=board_title(sections.title),
        phases=phases,
        traits=TRAITS,
        folder=folder,
        roadmap=path,
        parked=tuple(parked_phase(card_id, facts[card_id], reason, describer) for card_id, reason in reasons.items()),
        problems=tuple(sorted(problems, key=lambda problem: problem.line)),
        revision=revision_of(source.data),
        description=introduction.text,
        links=introduction.distinct_links(),
        groups=open_groups(groups, phases),
        parts=tuple(account.parts),
        left_out=tuple(account.left_out),
    )
    return PlainReading(board, source, sections, arrangement, groups, facts, needs)


def _apart(arrangement: Arrangement, sections: Sections) -> set[Node]:
    """The nodes that belong to no card above them."""
    named = (node for card in arrangement.cards for node in (card.node, *card.twins))
    ignored = (node for node, settings in sections.comments.settings().items() if settings.ignore)
    groups = (node for node in arrangement.groups if node.children or node.kind == "heading")
    return {*named, *ignored, *groups, *footer_of(sections)}


def _phases(
    facts: dict[str, CardFacts], needs: Needs, groups: dict[Node, Group], describer: Describer, memo: Memo
) -> tuple[tuple[Phase, ...], list[Problem]]:
    """The cards that are in the columns, with their groups and dependencies, and what is wrong with them."""
    absent = needs.absent()
    phases, stated, problems = [], {}, []
    for card_id, each in facts.items():
        if card_id in absent.parked:
            continue
        own = needs.of(card_id)
        phase = phase_of(card_id, each, own, describer, needs.path)
        group = next((groups[node] for node in reversed(each.card.within.groups) if node in groups), None)
        phases.append(replace(phase, group=group.name) if group else phase)
        problems += [*card_problems(phase, each), *cycle_problems(phase), *own.problems]
        if own.stated:
            stated[card_id] = own.stated
    linked, faults = connected(phases, stated, absent, DIALECT, memo)
    return linked, faults + problems


def _faults(sections: Sections, path: str) -> list[Problem]:
    return [problem.in_file(path) for problem in (*sections.tree.problems, *sections.comments.problems)]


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


def _no_cards(board: Board) -> NoPlan:
    causes = "".join(f"\n{it.file}:{it.line}: {it.message}. {it.fix}" for it in board.problems[:3])
    return NoPlan(
        f"{board.roadmap} has no cards. Looked for phases, milestones or versions, such as `## Phase 1: Name`, for "
        "sections such as `## Done` and `## Next`, and for lists.",
        f"Add one with `stickies card add TITLE`. If it holds work already, put `{comment('cards=headings')}`, "
        f"`cards=items` or `cards=rows` under the heading above that.{causes}",
    )
