"""The words that roadmaps use for a phase, a header, a field and a dependency, by language. Each entry is a pattern.

The words for a status, which are known in more languages, are in `status_words`.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from flowboard.patterns import one_of, verbose


class Language(NamedTuple):
    """One language's words. `names` holds what headers and fields are called, by the reader's own name for them."""

    phase: str  # Phase 1
    phases: str  # Its forms in a sentence.
    nothing: str  # Depends on: none
    but: str  # none except Phase 1
    also: str  # Phases 1 and 2
    to: str  # Phases 1 to 3
    unrelated: str  # in parallel with Phase 2
    names: dict[str, str]


ENGLISH = Language(
    phase="phase",
    phases="phases?",
    nothing="nothing|none|no|n/?a|tbd|independent",
    but="except(?: for)?|excluding|other than|apart from|aside from|besides|beyond|but(?: not)?",
    also="and",
    to="to|through|thru",
    unrelated=r"parallel\w*|concurrent\w*|independent\w*|alongside|unrelated|irrelevant|regardless",
    names={
        "phase": r"phase(?: ?(?:#|no\.?|id|number))?",
        "number": r"#|no\.?|id|№",
        "phase name": r"phase (?:name|title)",
        "name": r"name|title",
        "status": r"(?:phase )?status|state",
        "plans done": r"plans? (?:completed?|done|executed)",
        "plans": r"plans?",
        "progress": r"progress",
        "completed": r"completed(?: on| date)?|completion(?: date)?|date(?: completed)?|shipped|finished",
        "milestone": r"milestone|version|release",
        "depends on": r"depends(?:[ _-]?(?:up)?on)?|(?:hard |phase )?dependenc(?:y|ies)|deps|requires|blocked by"
        r"|pre-?req(?:uisite)?s?",
        "goal": r"goal|objective",
        "description": r"description|focus",
        "requirements": r"requirements?|reqs?",
        "success criteria": r"success criteria",
        "phases": r"phases",
        "wave": r"wave",
        "notes": r"notes?|remarks?|comments?",
    },
)
SPANISH = Language(
    phase="fase",
    phases="fases?",
    nothing="nada|ningun[ao]",
    but="excepto|salvo",
    also="y",
    to="a(?: la)?|hasta(?: la)?",
    unrelated=r"paralel\w+|independient\w+",
    names={
        "name": "nombre",
        "status": "estado",
        "plans": r"planes(?: \w+)?",
        "depends on": "dependencias?|depende(?: de)?|requiere",
        "goal": "objetivo",
    },
)
PORTUGUESE = Language(
    phase="fase",
    phases="fases?",
    nothing="nenhuma?",
    but="exceto",
    also="e",
    to="até",
    unrelated=r"paralel\w+",
    names={"name": "nome", "plans": r"planos(?: \w+)?", "depends on": "dependências?|depende d[aeo]s?"},
)
ITALIAN = Language(
    phase="fase",
    phases="fas[ei]",
    nothing="nessun[ao]|niente",
    but="tranne|eccetto",
    also="e",
    to="",
    unrelated=r"indipendent\w+",
    names={"status": "stato", "depends on": "dipende da|dipendenze", "goal": "obiettivo"},
)
FRENCH = Language(
    phase="phase",
    phases="phases?",
    nothing="rien|aucune?",
    but="sauf",
    also="et",
    to="à",
    unrelated=r"parallèle\w*|indépendant\w*",
    names={"status": "statut", "depends on": "dépend de|dépendances?|prérequis", "goal": "objectif"},
)
GERMAN = Language(
    phase="phase",
    phases="phasen?",
    nothing="nichts|keine",
    but="außer",
    also="und",
    to="bis",
    unrelated=r"unabhängig\w*",
    names={"depends on": "abhängig von|hängt ab von|abhängigkeit(?:en)?|voraussetzung(?:en)?", "goal": "ziel"},
)
RUSSIAN = Language(
    phase="фаза|этап",
    phases="фаз(?:ами|ой|[аыеу])?|этап(?:ов|[аыеу])?",
    nothing="нет|ничего",
    but="кроме",
    also="и",
    to="до|по",
    unrelated=r"параллельн\w+|независим\w*|не зависит|не нуж\w+|не требуется",
    names={
        "name": "название",
        "status": "статус",
        "plans": "планы",
        "depends on": "зависит(?: от)?|залежить від|зависимост[иь]",
        "goal": "цель",
    },
)
CHINESE = Language(
    phase="阶段|階段",
    phases="阶段|階段",
    nothing="无|無|没有",
    but="除了?",
    also="和|与|與|以?及",
    to="到|至",
    unrelated="并行|並行|独立|无关|不依赖",
    names={
        "name": "名称",
        "status": "状态",
        "plans": "计划.{0,3}",
        "depends on": "(?:前置)?依[赖賴](?:于|於|关系|项)?|前置条件",
        "goal": "目标",
    },
)
JAPANESE = Language(
    phase="フェーズ",
    phases="フェーズ",
    nothing="なし",
    but="",
    also="と|および|及び|・",
    to="から",
    unrelated="並列|無関係|依存しない",
    names={
        "status": "状態|ステータス",
        "depends on": "依存(?:関係|先)?|前提(?:条件)?",
        "goal": "目標|ゴール",
    },
)
KOREAN = Language(
    phase="페이즈|단계",
    phases="페이즈|단계",
    nothing="없음",
    but="",
    also="및|와|과",
    to="",
    unrelated="병렬|무관|독립",
    names={"status": "상태", "depends on": "의존(?:성| ?관계)?|선행(?: ?조건| ?단계)?", "goal": "목표"},
)

LANGUAGES = (ENGLISH, SPANISH, PORTUGUESE, ITALIAN, FRENCH, GERMAN, RUSSIAN, CHINESE, JAPANESE, KOREAN)


def _any(patterns: Iterable[str]) -> str:
    return one_of(*dict.fromkeys(patterns))


# In place of `\b`, which finds no edge between words in a script that is written without spaces.
WORD_START = r"(?<![a-zà-ÿа-я])"
WORD_END = r"(?![a-zà-ÿа-я])"

PHASE = _any(language.phase for language in LANGUAGES)
PHASES = _any(language.phases for language in LANGUAGES)
NOTHING = _any(language.nothing for language in LANGUAGES)
BUT = _any(language.but for language in LANGUAGES)
AND = _any(language.also for language in LANGUAGES)
TO = _any(language.to for language in LANGUAGES)
UNRELATED = _any(language.unrelated for language in LANGUAGES)
NAMES = {name: _any(language.names.get(name, "") for language in LANGUAGES) for name in ENGLISH.names}
NAMES["phase"] = one_of(NAMES["phase"], PHASE)
# The fields of a phase's section, which are labels even when they are not bold.
SECTION_FIELDS = ("status", "goal", "depends on", "plans", "requirements", "success criteria")
PLAIN_LABEL = "|".join(NAMES[name] for name in SECTION_FIELDS)

_ANY_NAME = verbose("|".join(f"({pattern})" for pattern in NAMES.values()))


@lru_cache(maxsize=256)
def field_name(written: str) -> str:
    """The reader's name for a header or field, such as `depends on` for `Blocked by`, or else the words themselves."""
    name = " ".join(written.partition("(")[0].split()).strip(" :").lower()
    found = _ANY_NAME.fullmatch(name)
    return list(NAMES)[found.lastindex - 1] if found and found.lastindex else name
