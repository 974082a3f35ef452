"""The status that a whole heading or lead-in is: "Past releases", "What we're working on", "We have delivered:"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from flowboard.patterns import one_of, verbose
from flowboard.words.dialect import Dialect
from flowboard.words.fields import opening_status
from flowboard.words.headings import HORIZONS, LATER, MONTHS, NOW, SUBJECTS
from flowboard.words.states import State, unplanned

# Words that any plan uses of its contents, and that name no work of their own.
_WORK = one_of(
    "features?|work|items?|tasks?|goals?|steps?|plans?|priorit(?:y|ies)|focus|enhancements?|improvements?|milestones?",
    "phases?|releases?|versions?|road ?maps?|development|directions?|initiatives?|sprints?|vision|capabilities",
    "objectives?|projects?|efforts?|things?|changes|updates|additions|issues|areas?|themes?|topics|considerations",
    "cycles?|scope|functionality|ideas|actions?|activities|deliverables|targets?|highlights|stuff|list|epics?|fixes",
    "implementation|planning|bugs|requests|units|components|modules|foundations?|functions|parts|pieces|schedule",
    "workstreams?|iterations?|investments?|possibilities|extensions|quarters?|months?|weeks?|years?|outlook|queue",
    "pas+os|etapas|[ée]tapes|fases|schritte|funcionalidades|fonctionnalités|funktionen|mejoras|melhorias|tareas",
    "tarefas|tâches|aufgaben|objetivos|metas|шаги|планы|задачи|цели|функции|этапы",
)
_SMALL = one_of(
    "what|we|i|['’]?(?:re|ve|s|m)|is|are|has|have|been|being|our|my|the|this|a|of|on|in|for|to|and|or|up|as|at|so far",
    "recently|already|currently|previously|actively|new|newly|major|main|key|core|other|more|additional|further",
    "also|still|just|all|some|few|possible|potential|notable|high[ -]level|top|technical|strategic|product|general",
    "would|['’]?d|like|want|do|de|del|des",
)
_DATE = rf"v?\d[a-z\d.+]*+ | [QH][1-4] | {MONTHS}"
_UNSPACED = one_of(
    "目标|目標|计划|計画|规划|功能|機能|任务|事项|工作|内容|愿景|展望|方向|[的のヶか]|个?月|계획|목표|기능|작업"
)
_MOST_PLAIN_WORDS = 8
_PLAIN_WORD = rf"(?: (?<![a-z]) (?:{_WORK}|{_SMALL}|{_DATE}) (?![^\W\d_]) | {_UNSPACED} )"
_FIRST_WORD = verbose(rf"{_PLAIN_WORD} [\W_]*", re.IGNORECASE)
_LAST_WORDS = verbose(
    rf"(?: [\s,'’&+/–~〜-]* (?:\b|(?=[^\x00-\u2fff])) {_PLAIN_WORD} ){{1,{_MOST_PLAIN_WORDS}}}+ $", re.IGNORECASE
)
_ONLY_PLAIN_WORDS = verbose(rf"\W* (?: {_PLAIN_WORD} \W* )*+", re.IGNORECASE)
_SECOND_PART = verbose(r"[ ]?[(（\[:：—|·] | [ ][/–-][ ]")
_JOINED = verbose(r"[ ] (?:and|&|or|\+) [ ] | ,[ ] | /", re.IGNORECASE)
_EDGES = re.compile(r"^[\W_]*(?:\d{1,2}(?:\.\d{1,2})*[.)、] ?)?[\W_]*|[\W_]+$")

# What a heading can be called, besides the words for a card's status.
_OF_SECTIONS: dict[State, str] = {
    "done": one_of(
        "past|previous|prior|earlier|recent|history|historical|change ?log|archived?|landed|launched|resolved|fixed",
        "achieve(?:d|ments)|accomplish(?:ed|ments)|available (?:now|today)|built",
        "historial|histórico|история|历史|更新日志",
    ),
    "doing": one_of(
        "work(?:ing|ed)|building|under (?:active )?(?:development|construction)|happening|in the works|today"
    ),
    "todo": one_of(
        r"(?:yet )?to (?:be (?:done|built|added|implemented)|implement|build|add|fix)|un(?:scheduled|implemented)",
        r"(?:intend|hope|plan|aim) to \w+",
        "scheduled|outstanding|left|missing|wanted|ahead|on deck|on the horizon|down the road|to come|coming|todos?",
        r"candidates?|nice[ -]to[ -]haves?|stretch|post[ -](?:mvp|launch|v?[\d.]+)|after|seguintes|zukünftige?",
        "nächste|prochaines?|futures|à terme|prossim[ie]|следующие|будущие|ближайшие|次|待实现|待开发|未実装",
    ),
}
_OF_SECTION = verbose("|".join(f"(?P<{state}>{said})" for state, said in _OF_SECTIONS.items()), re.IGNORECASE)
_IN_TIME = verbose(f"{NOW} | {LATER} | {HORIZONS} | next | future | seguintes | post.* | after", re.IGNORECASE)
_SUBJECT = verbose(SUBJECTS, re.IGNORECASE)
_STILL_TO_DO = verbose(r"\b (?:to|would|want|like) \W* $  # Steps to complete", re.IGNORECASE)
_DESCRIBES = verbose("complete | live | archive | history  # Complete roadmap, Live updates", re.IGNORECASE)
_RECORD = verbose("history | archive | change[ ]?log", re.IGNORECASE)
_SPAN_OF_TIME = verbose(
    r"""(?:(?:next|within|in)[ ])? \d{1,2} (?:[ ]?[-–~〜+][ ]?\d{0,2})? [ ]? (?:months|weeks|years|[ヶか个]月)""",
    re.IGNORECASE,
)
# "Current" is said of what exists, or of the whole plan, as well as of what is under way.
_NOT_UNDER_WAY = verbose(r"\b (?:releases?|versions?|features|capabilities|functionality|scope) \b", re.IGNORECASE)
_WHOLE_PLAN = verbose(r"\b (?:road[ ]?map|plans?|issues) \b", re.IGNORECASE)

_FINISHED = "shipped|delivered|completed|finished|released|implemented|landed|done|built|achieved|added"
_IN_SENTENCES: dict[State, re.Pattern[str]] = {
    "done": verbose(
        rf"""\b (?: we | have | has | ['’]ve | was | were | already | recently ) (?:[ ](?:been|now|also))?
          [ ] (?:{_FINISHED}) \b
        | \b (?: previous | past | completed | shipped | finished | delivered ) [ ] {_WORK} \b""",
        re.IGNORECASE,
    ),
    "doing": verbose(
        r"\b (?: work(?:ing|ed)[ ]on | in[ ]progress | under[ ]?way | in[ ]development ) \b", re.IGNORECASE
    ),
    "todo": verbose(
        r"\b (?: plan(?:s|ned|ning)? | will | intend | hope | want | would[ ]like | upcoming | next | future ) \b",
        re.IGNORECASE,
    ),
}
_CONDITION = verbose(
    r"\b (?: not | no | never | if | when | once | until | after | before ) \b | n['’]t", re.IGNORECASE
)


class SectionStatus(NamedTuple):
    """What a heading says of all that is under it. A `soft` one only places it in time, as "Later" does."""

    state: State
    name: str
    soft: bool = False

    @property
    def may_be_a_feature(self) -> bool:
        """Whether it could as well name something to build, as "Version history" could."""
        return bool(_RECORD.fullmatch(self.name))


def is_only_plain_words(text: str) -> bool:
    """Whether a text names no work of its own, as "Planned features" does not once "Planned" is taken from it."""
    return bool(_ONLY_PLAIN_WORDS.fullmatch(text))


@lru_cache(maxsize=4096)
def heading_status(title: str, dialect: Dialect) -> SectionStatus | None:
    """The status that a heading is, once the words that any plan uses are taken from around it."""
    first, *others = (_EDGES.sub("", part) for part in _SECOND_PART.split(_EDGES.sub("", title)))
    if " / " in title and (second := _whole_status(others[0], dialect) if others else None):
        return _least([_whole_status(first, dialect), second])
    if _SPAN_OF_TIME.fullmatch(first):
        return SectionStatus("todo", first, soft=True)
    said = _whole_status(first, dialect)
    if said is None:
        several = [_whole_status(part, dialect) for part in _JOINED.split(first)]
        has_remark = ", " in first and not any(several[1:])
        said = _whole_status(first.partition(", ")[0], dialect) if has_remark else _least(several)
    if said and said.soft and said.state == "doing":
        if _NOT_UNDER_WAY.search(first):
            return None
        return said._replace(state="todo") if _WHOLE_PLAN.search(first) else said
    return said


def sentence_status(sentence: str) -> SectionStatus | None:
    """The status that a sentence above a list gives to it, where it tells of one only and sets no condition."""
    found = [(state, said[0]) for state, pattern in _IN_SENTENCES.items() if (said := pattern.search(sentence))]
    if len(found) != 1 or _CONDITION.search(sentence):
        return None
    return SectionStatus(*found[0], soft=found[0][0] == "todo")


def _whole_status(text: str, dialect: Dialect) -> SectionStatus | None:
    for core in _cores(text):
        state = _state_of(core, dialect)
        if state == "done":
            before, _, after = text.partition(core)
            if _STILL_TO_DO.search(before):
                return SectionStatus("todo", core)
            if _DESCRIBES.fullmatch(core) and re.match(r" (?!in |since )[^\W\d]", after):
                return None
        if state:
            return SectionStatus(state, core, soft=bool(_IN_TIME.fullmatch(core)))
    return None


def _state_of(core: str, dialect: Dialect) -> State | None:
    said = opening_status(core, dialect)
    if core and said.words == (0, len(core)) and (core.lower() == "open" or not _SUBJECT.fullmatch(core)):
        return unplanned(said.state)
    found = _OF_SECTION.fullmatch(core)
    return next((state for state in _OF_SECTIONS if found and found[state]), None)


def _cores(text: str) -> Iterator[str]:
    """The text with ever more plain words taken from its start, each time with and without those at its end."""
    for _ in range(_MOST_PLAIN_WORDS):
        yield text
        yield _LAST_WORDS.sub("", text)
        if not (word := _FIRST_WORD.match(text)):
            return
        text = text[word.end() :]


def _least(several: list[SectionStatus | None]) -> SectionStatus | None:
    """What "Current and upcoming" comes to. "Done and next" comes to nothing."""
    known = [said for said in several if said]
    states = {said.state for said in known}
    if not known or len(known) < len(several) or (len(states) > 1 and "done" in states):
        return None
    return next((said for said in known if said.state == "todo"), known[0])
