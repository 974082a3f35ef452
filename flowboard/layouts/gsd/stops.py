"""Which "Stopped at" of STATE.md still holds. Its front matter and its body each have one, and either can lag."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from flowboard.ids import PHASE_ID, VERSION, canonical, milestone_id, order
from flowboard.layouts.gsd.saves import first_saves, to_run
from flowboard.model import Board, Phase, Plan, Position, Save
from flowboard.patterns import verbose
from flowboard.text import DATE

_PHASE = verbose(rf"\b phase [ ] (?!v\d) (?P<id>{PHASE_ID})  # Phase 3, /gsd-plan-phase 3", re.IGNORECASE)
_PLAN = verbose(
    r"""(?<![\w.-]) (?P<phase> \d{1,3}[a-z]?(?:\.\d+)* )
    (?: - | (?:-[a-z][a-z\d]*)+ (?:-|[ ]plan[ ]) ) (?P<plan>\d{2,3}) (?!\d|-\d)   # 03-02, 03-glaze plan 02
    """,
    re.IGNORECASE,
)
_PLAN_NUMBER = verbose(r"\b plan [ ] (?P<plan>\d{1,3}) (?![\d-]|\.\d)  # Plan 2 of 4", re.IGNORECASE)
_WAVE = verbose(r"\b wave [ ] (\d{1,3}) \b", re.IGNORECASE)
_CLAUSE_END = verbose(r"[;,] | \.(?:[ ]|$) | [ ](?:[—–]|--?)[ ]")
_FINISHED = verbose(r"\b (?: complet | finish | done\b | executed | verified | shipped | archived )", re.IGNORECASE)
# A clause tells of one of GSD's steps only if it has no other words. In any other, "context" or "next" is just a word.
_STEP_WORD = verbose(
    r"""v?\d.* | milestone | roadmap\w* | requirements | project | phases? | plans? | plann(?:ed|ing) | context
    | ui | spec | research\w* | discuss\w* | execut\w+ | verif\w+ | gathered | captured | approved | cr[eé][aeé]\w*
    | written | defin\w+ | initiali\w+ | revised | started | complet\w+ | finished | done | shipped | archiv\w+ | closed
    | ready | next | new | all | not | yet | is | are | for | to | and | the | of | with | gsd | md
    """
)
_WORD = verbose(r"v?\d[\w.]* | \w+")
_ASIDE = verbose(r"\( [^()]* \)")
_ROADMAP = verbose(r"\b (?: roadmap | milestone | requirements | project | v\d )")
_CLOSED = verbose(r"\b (?: complet | finish | done | shipped | archiv | closed )")
_PLANNED = verbose(
    r"\b (?: planned | planning[ ](?:complete|done) | plans?[ ](?:ready|created|written) | (?:to|for)[ ]execut )",
    re.IGNORECASE,
)
_PREPARING = r"(?: context | discuss | research | ui-spec | planning )"
_UNPLANNED = verbose(rf"\b (?: {_PREPARING} | plan[ -]phase | to[ ]plan | ready[ ]for[ ]phase | next | not[ ]started )")
_PHASE_PREPARED = verbose(rf"\b phase [ ] {PHASE_ID} [ ] {_PREPARING} | plan-phase", re.IGNORECASE)
_UNDER_WAY = verbose(r"\b (?: executing | in[ ]progress | partial | mid-?(?:phase|way|execution) )", re.IGNORECASE)
_CHECKPOINT = verbose(r"\b checkpoint", re.IGNORECASE)
_FIXES = verbose(r"\b (?: gaps? | fix(?:es)? ) \b", re.IGNORECASE)
_BEFORE_VERIFYING = verbose(r"\b (?: (?:ready[ ](?:for|to)|running)[ ]verif | verifying )", re.IGNORECASE)
_ANY_TIME_ZONE = 14 * 3600
_FAR_FUTURE = 2**33


class _Work(NamedTuple):
    """What a stop is held against. `near` are the phases worked on last and now."""

    board: Board
    position: Position
    near: Sequence[Phase]
    saves: Sequence[Save]


def stopped_at(board: Board, near: Sequence[Phase], saves: Sequence[Save]) -> str | None:
    """The stop that the files bear out, else one that nothing shows the work to have passed."""
    if not (position := board.position):
        return None
    work = _Work(board, position, near, saves)
    holds = {text: _holds(text, work) for text in (position.stopped_at, position.other_stop) if text}
    borne_out = (text for text in holds if holds[text])
    unchecked = (text for text in holds if holds[text] is None and not _was_worked_since(text, work))
    return next(borne_out, None) or next(unchecked, None)


def _holds(text: str, work: _Work) -> bool | None:
    """Whether the files are where the text says. None where it says nothing that they can show."""
    board = work.board
    numbers, step = _numbers(text, board), _step(text)
    if _ROADMAP.search(step) and not _numbers(step, board):
        is_closed = _CLOSED.search(step) and re.search(r"milestone|\bv\d", step)
        if not is_closed:
            return not any(phase.documents or phase.column == "done" for phase in board.current)
        if not numbers:
            return _is_last_finished(step, board)
    if not (numbers or step or _PLAN_NUMBER.search(text) or _WAVE.search(text) or _CHECKPOINT.search(text)):
        return None
    number = max(numbers, key=order, default=work.position.phase)
    by_id = {phase.id: phase for phase in work.near}
    if board.between_milestones and numbers:
        return False
    if by_id and number and by_id.keys().isdisjoint([number, *numbers]):
        return None if _is_still_to_come(number, board) else False
    if phase := by_id.get(number or ""):
        return _holds_for(phase, text, work)
    return None


def _step(text: str) -> str:
    """The first clause in lower case, if it is all in the words that GSD has for its steps. Else nothing."""
    clause = _CLAUSE_END.split(_ASIDE.sub("", text))[0].lower()
    return clause if all(map(_STEP_WORD.fullmatch, _WORD.findall(clause))) else ""


def _is_last_finished(step: str, board: Board) -> bool:
    """Whether every phase is done, and none is of a later milestone than the one that is named."""
    named = [order(milestone_id(found[0])) for found in re.finditer(rf"\b{VERSION}", step)]
    versions = [phase.milestone for phase in board.current if re.fullmatch(VERSION, phase.milestone or "")]
    is_followed = named and any(order(milestone_id(str(version))) > max(named) for version in versions)
    return not is_followed and all(phase.column == "done" for phase in board.current)


def _numbers(text: str, board: Board) -> list[str]:
    """The phases that a text names, by themselves or by a plan."""
    known = {phase.id for phase in board.phases}
    named = [canonical(found["id"]) for found in _PHASE.finditer(text)]
    plans = [found for found in _PLAN.finditer(text) if canonical(found["phase"]) in known or _is_plan_file(found)]
    owners = [phase.id for phase in board.current for plan in phase.plans if _names(text, plan)]
    phases = [name if name in known else name.partition("-")[0] for name in named]
    return [*phases, *(owners or (canonical(found["phase"]) for found in plans))]


def _is_plan_file(found: re.Match[str]) -> bool:
    return found.string[found.end() :].upper().startswith(("-PLAN", "-SUMMARY", " PLAN"))


def _names(text: str, plan: Plan) -> bool:
    if "-" not in plan.id or plan.id not in text:
        return False
    return f"-{plan.id}-PLAN" in text or bool(re.search(rf"(?<![\w.-]){re.escape(plan.id)}(?!\d)", text))


def _is_still_to_come(number: str, board: Board) -> bool:
    """Whether a number is above all of the roadmap's, so that it is the roadmap that lags."""
    return all(order(number) > order(phase.id) for phase in board.current)


def _holds_for(phase: Phase, text: str, work: _Work) -> bool | None:
    """Whether a phase is still at the plan or the stage that the text names."""
    said = _about(phase, text, work.board)
    named = _plans_named(phase, said)
    if _BEFORE_VERIFYING.search(said) and phase.verification:
        return False
    if _CHECKPOINT.search(said) and phase.column == "done" and phase.verification == "passed":
        return False
    if named and _CHECKPOINT.search(said) and not _FINISHED.search(said) and all(plan.done for plan in named):
        return None if _is_latest(named, phase, work) else False  # A summary is often written at the checkpoint.
    if named:
        return _is_latest(named, phase, work) and (bool(_FINISHED.search(said)) or not all(it.done for it in named))
    has_run = phase.plans_done > 0 or phase.column == "done"
    if _PLANNED.search(said):
        return bool(to_run(phase)) if _FIXES.search(said) else not has_run
    if _UNDER_WAY.search(said) and phase.column == "done":
        return False
    is_unplanned = _UNPLANNED.search(_step(said)) or _PHASE_PREPARED.search(_CLAUSE_END.split(said)[0])
    if is_unplanned and not _FIXES.search(said):
        return not (has_run or to_run(phase))
    return None


def _about(phase: Phase, text: str, board: Board) -> str:
    """The text from the first clause that names this phase, or all of it."""
    start = 0
    for end in (*(found.end() for found in _CLAUSE_END.finditer(text)), len(text)):
        if phase.id in _numbers(text[start:end], board):
            return text[start:]
        start = end
    return text


def _plans_named(phase: Phase, text: str) -> list[Plan]:
    """The plans that a text names by their ids or numbers, or else by their wave."""
    numbers = {int(found["plan"]) for found in _PLAN.finditer(text) if canonical(found["phase"]) == phase.id}
    numbers |= {int(found["plan"]) for found in _PLAN_NUMBER.finditer(text)}
    endings = tuple(f"-{number:02}" for number in numbers)
    waves = {int(number) for number in _WAVE.findall(text)}
    by_id = [plan for plan in phase.plans if _names(text, plan) or plan.id.endswith(endings)]
    return by_id or [plan for plan in phase.plans if plan.wave in waves]


def _is_latest(named: Sequence[Plan], phase: Phase, work: _Work) -> bool:
    """Whether no other plan has been run since these: by the saves, and else by the plans' order."""
    first = first_saves(work.board, work.saves)

    def when(plan: Plan) -> tuple[int, int]:
        return -first.get(plan.summary or "", len(work.saves)), phase.plans.index(plan)

    finished = [plan for plan in phase.plans if plan.done]
    return not any(plan.done for plan in named) or max(finished, key=when) in named


def _was_worked_since(text: str, work: _Work) -> bool:
    """Whether a plan was written or run after STATE.md was last saved, or after the day that the text gives."""
    first = first_saves(work.board, work.saves)
    paths = (path for phase in work.board.current for plan in phase.plans for path in (plan.file, plan.summary))
    latest = min((first[path] for path in paths if path in first), default=None)
    if latest is None:
        return False
    name = work.position.file[len(work.board.folder) + 1 :]
    if not any(name in names for _, names in work.saves[: latest + 1]):
        return True
    seconds = min(max(work.saves[latest][0] - _ANY_TIME_ZONE, 0), _FAR_FUTURE)
    day = datetime.fromtimestamp(seconds, UTC).date().isoformat()
    return max(DATE.findall(text), default=day) < day
