"""Which column of a table names the work, going by its headers and by what its cells repeat."""

from __future__ import annotations

import re

from flowboard.patterns import one_of, verbose
from flowboard.words.languages import NAMES, field_name

_NAMES_WORK = verbose(
    one_of(
        NAMES["name"],
        "(?:features?|items?|tasks?|work|deliverables?|initiatives?|capability|story|what)(?: name| title| item)?",
        "tarea|tarefa|tâche|aufgabe|funcionalidade?|fonctionnalité|задача|функция|功能|任务|事项|項目|機能|タスク|기능|항목|작업",
    ),
    re.IGNORECASE,
)
_HAS_STATUS = verbose(r"^status [ ]?[/&,] | \b status $", re.IGNORECASE)
_IS_A_THEME = verbose("theme | topic", re.IGNORECASE)
_SORTS_WORK = verbose(
    one_of(
        "area|theme|category|type|kind|group|track|topic|priority|prio|pri|rank|owner|assignee|effort|size",
        "when|date|quarter|eta|timeline|timeframe|target|due|id|issue|ticket|pr",
        "área|categor[ií]a|prioridade?|priorité|priorität|приоритет|категория|优先级|分类|类别|優先度|우선순위",
    ),
    re.IGNORECASE,
)


def column_name(header: str) -> str:
    """The reader's name for a column. "Status/Comments" and "Build status" are both `status`."""
    return "status" if _HAS_STATUS.search(header) else field_name(header)


def names_work(headers: list[str]) -> bool:
    """Whether a table has a column such as "Feature" or "Task"."""
    return any(_NAMES_WORK.fullmatch(header) and field_name(header) != "name" for header in headers)


def title_columns(headers: list[str], rows: list[list[str]]) -> tuple[int, ...]:
    """The columns that may hold a row's title, one that is called so first. Those that only sort are a last resort."""

    def rank(index: int) -> int:
        values = [row[index] for row in rows if index < len(row)]
        repeats_itself = len(values) > 2 and len(set(values)) * 3 <= len(values) * 2
        if repeats_itself or _SORTS_WORK.fullmatch(headers[index]):
            return 2
        return 0 if _NAMES_WORK.fullmatch(headers[index]) else 1

    ranks = {index: rank(index) for index, header in enumerate(headers) if column_name(header) != "status"}
    naming = [index for index in sorted(ranks, key=ranks.__getitem__) if ranks[index] < 2]
    has_only_a_number = [field_name(headers[index]) for index in naming] in (["milestone"], ["phase"])
    themes = [index for index in ranks if has_only_a_number and _IS_A_THEME.fullmatch(headers[index])]
    return tuple([*naming, *themes] or ranks)
