"""What a heading's name says of its section: that it is no work, may be none, or is the plan itself."""

from __future__ import annotations

import re
from typing import Literal

from flowboard.patterns import one_of, verbose
from flowboard.words.section_statuses import is_only_plain_words

Name = Literal["aside", "doubtful", "plan", "topic"]

# Never work. Each ends the heading's name, so that "Guiding principles" is one and "License scanner" is not.
_ENDS_ASIDE = one_of(
    "principles?|values|philosophy|tenets|mission(?: statement)?|disclaimers?|caveats?|credits|acknowledge?ments?",
    "thanks|licen[cs]e|contributing|contributions?|contributors?|get(?:ting)? (?:involved|in touch|help)|contact us",
    "introduction|conclusion|glossary|terminology|definitions|faq|references|see also|(?:useful|related|quick) links",
    "tech(?:nology|nical)? stack|risks|mitigations?|kpis?|assumptions|decisions|decision log|use cases|audience",
    "cadence|(?:release|roadmap|review) process|meetings|triag(?:e|ing)|总结",
    "principios|princípios|principes|prinzipien|принципы",
    "riesgos|riscos|risques|risiken|риски|风险|リスク|licencia|licença|lizenz|лицензия|许可证",
    "原则|方針|原則|원칙|contribuir|contribuer|贡献|贡献指南|技术栈",
    "技術スタック|参考|参考资料|기여(?: 방법)?|вклад в проект",
)
_IS_ASIDE = one_of(
    r"(?:about|how|why|who|where|contributing|c[oó]mo|comment (?:contribuer|aider)|как)\b.*",
    r"join (?:us|the|our)\b.*|(?:release|development) methodology|communication(?: plan)?",
    r"如何.*|(?:have|want|got) .*\?",
    r"(?:.*\b(?:this|our|the)|using|reading|updating) (?:document|road ?map|file|page|list)|.*\bcontribute",
    "(?:project |product |executive |high[ -]level )?(?:overview|summary|background|context|purpose|vision|intro)",
    "(?:our|the) (?:vision|goal|approach)|north star|last updated.*|policy|process|preface|motivation|links|contact",
    "(?:(?:giving|providing|sharing|your|community) )?feedback(?: welcome)?|(?:closing|final) (?:words|thoughts)",
    "versioning|conventions|guidelines|risk (?:register|assessment)",
    "visi[oó]n|visão(?: geral)?|resumen|resumo|übersicht|обзор|概述|概要|简介|背景|愿景|はじめに|개요",
)
# As often a description of the project as work on it.
_DOUBTFUL = one_of(
    r".*\b(?:notes?|status|state|summary|overview|timeline|strategy|metrics|targets|resources|annexes?|limitations)",
    r".*\bstructure|(?:suggested|recommended) (?:sequenc\w+|order of .*)",
    r".*\bquestions\b.*|what .*|.*\?|appendix.*|community|issues|architecture|governance|(?:in )?scope",
    "dependencies|requirements|constraints|support|team|rules|setup|usage|getting started|commands",
    "статус.*|метрики.*|estado (?:actual|del proyecto).*|topics|history|costs|budget|description|best practices",
    "(?:current|existing|key|core) (?:features|capabilities|functionality|release|version)|goal",
    "(?:design|project|product) goals?|notas|notizen|заметки|备注|说明|メモ|注意.*|現状|现状",
    ".*指标|.*(?:クエスチョン|問題点|질문)",
)
ROADMAP = one_of(
    "road ?map|hoja de ruta|feuille de route|дорожная карта",
    "(?:開発|开发)?(?:ロードマップ|路[线線][图圖])|로드맵",
)
_PLAN = one_of(
    ROADMAP,
    r"milestones|phases|tasks|to[ -]?dos?|priorit(?:y|ies)|plans?|work|items|initiatives|releases",
    "directions?|themes|etapas|fases|tareas|tarefas|задачи",
)
_IS_PLAN = one_of(
    r"(?:high(?:est)?|medium|mid|low(?:er|est)?|normal|critical|top)[ -]priority\b.*|priority:? (?:high|medium|low)",
    r"(?:tech(?:nical)? debt|known (?:issues|bugs))\b.*|技術的負債|技术债务?|(?:must|should|could)[ -]haves?",
    rf".*{ROADMAP}(?:\.md)?",
)
# What the sub-headings of one piece of work are called.
_PART = one_of(
    "goals?|objectives?|tasks|sub-?tasks|deliverables?|scope|status|description|details|overview|summary|motivation",
    "background|context|problem(?: statement)?|(?:proposed )?solution|proposal|approach|design|implementation.*|steps",
    "requirements|dependencies|notes?|outcomes?|benefits|rationale|why.*|what.*|how.*|examples?|references|links|risks",
    "checklist|files.*|tests?|testing|timeline|plan|features|key .*|technical .*|open questions|progress|related.*",
)
_JOINED = re.compile(r" (?:and|&|e|y|et|und|и|/) |と|与")
_ASIDE = verbose(rf"(?: (?:\S+[ ]){{0,3}} (?:\S*[^\x00-\u2fff])? ) {_ENDS_ASIDE} | {_IS_ASIDE}", re.IGNORECASE)
_IS_DOUBTFUL = verbose(_DOUBTFUL, re.IGNORECASE)
_NAMES_PLAN = verbose(rf"(?<![a-z]) {_PLAN} (?![a-z])", re.IGNORECASE)
_PLAN_AS_A_WHOLE = verbose(_IS_PLAN, re.IGNORECASE)
_IS_PART = verbose(_PART, re.IGNORECASE)
_INTRODUCES_ASIDE = verbose(
    r"\b (?: principles | values | use[ ]cases | guidelines | labels | contribut\w+ | ways[ ]to ) \b", re.IGNORECASE
)
_PROCESS = verbose(
    r"\b (roadmap|issue|pull[ ]request|triag|maintainer|meeting|label|milestone|propos|contribut|prioriti|volunteer)",
    re.IGNORECASE,
)
_PLACEHOLDER = verbose(
    r"""\W*+ (?: (?: nothing | none | no | empty | n/a | tb[ad] | to[ ]be[ ](?:updated|determined|announced) )
    (?: [ ] (?:yet|here|so[ ]far|currently|right[ ]now|planned|items?|work|plans?) )* )? [\W_]*""",
    re.IGNORECASE,
)
_DECORATION = re.compile(r"^[\W_]*(?:\d{1,2}(?:\.\d{1,2})*[.)]? )?| ?[(（].*|[^\w?]+$")
_LONGEST_NAME = 80
_LONGEST_DOUBTFUL = 5  # In words. "Add the docs to all targets" is work.


def name_of_section(title: str) -> Name:
    """What a heading's words alone say of its section. A `topic` is any other name."""
    name = _DECORATION.sub("", title)[:_LONGEST_NAME]
    plan = _NAMES_PLAN.search(name)
    is_only_the_plan = plan and is_only_plain_words(f"{name[: plan.start()]} {name[plan.end() :]}")
    if any(_ASIDE.fullmatch(said) for said in (name, name.rstrip("?"), _JOINED.split(name)[0])):
        return "aside"
    if is_only_the_plan or _PLAN_AS_A_WHOLE.fullmatch(name):
        return "plan"
    return "doubtful" if len(name.split()) <= _LONGEST_DOUBTFUL and _IS_DOUBTFUL.fullmatch(name) else "topic"


def name_of_sentence(sentence: str) -> Name:
    """What a sentence above a list says of it."""
    return "aside" if _INTRODUCES_ASIDE.search(sentence) else "topic"


def names_a_roadmap(title: str) -> bool:
    """Whether a heading has the word for a roadmap in it."""
    return bool(re.search(ROADMAP, title, re.IGNORECASE))


def tells_of_process(markdown: str) -> bool:
    """Whether a section is about how the plan is kept: it has three of the words for that, its links aside."""
    unlinked = re.sub(r"https?://\S+", "", markdown)
    return len({word.lower() for word in _PROCESS.findall(unlinked)}) > 2


def is_placeholder(text: str) -> bool:
    """Whether a line only says that there is nothing to list."""
    return bool(_PLACEHOLDER.fullmatch(text))


def names_a_part(title: str) -> bool:
    """Whether a sub-heading such as "Deliverables" is a part of the work above it, and not work of its own."""
    return bool(_IS_PART.fullmatch(_DECORATION.sub("", title)[:_LONGEST_NAME]))
