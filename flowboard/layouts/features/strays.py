"""The files among a tool's folders that are on no card, or whose tasks are not counted."""

import re
from collections.abc import Iterator
from itertools import groupby

from flowboard.layouts.features.folders import FeatureFolder, is_an_extra, is_too_deep
from flowboard.layouts.features.texts import Texts
from flowboard.layouts.features.tool import MOST_DEEPER, TASKS, Tool
from flowboard.model import LeftOut
from flowboard.patterns import verbose

_IGNORE = "<!-- stickies: ignore -->"
_TOO_DEEP = f"it lies over {MOST_DEEPER} folders deeper than usual", "Move its folder further up."
_OPEN_BOX = verbose(r"^[ \t]*+ (?:[-*+]|\d{1,9}[.)]) [ \t]*+ \[ [^\]xX\n]? \] (?![(\[])", re.MULTILINE)


def outside_features(strays: list[str], tool: Tool, texts: Texts) -> Iterator[LeftOut]:
    """One part for each folder that is no feature, and for each loose file that has an open box."""
    reason = f"it is not in a {tool.noun}'s folder"
    fix = f"Make it the {TASKS} of one or, if it is not work, write `{_IGNORE}` in it."
    for top, group in groupby(strays, lambda name: name.partition("/")[0]):
        names = list(group)
        is_open = [name for name in names if _has_open_box(name, texts)]
        if is_open or names != [top]:
            first = (is_open or names)[0]
            why = _TOO_DEEP if is_too_deep(first.rpartition("/")[0]) else (reason, fix)
            yield _part(texts.path(first), top, *why, may_be_open=bool(is_open))


def nested_changes(change: FeatureFolder, tool: Tool, texts: Texts) -> list[LeftOut]:
    """The changes in a folder that has nothing of its own, where a tool does not look for them."""
    own = (file for file in change.files if "/" not in file or file.startswith("specs/"))
    if not tool.is_flat or change.archived or any(not file.startswith(".") or file == tool.settings for file in own):
        return []
    marked = (name for file, name in change.files.items() if file.rpartition("/")[2] in tool.markers)
    inner = {name.rpartition("/")[0]: name for name in marked}
    reason, fix = "its tool sees no change inside another folder", f"Move it directly into {texts.files.base}."
    return [_part(texts.path(name), path, reason, fix, may_be_open=True) for path, name in inner.items()]


def untracked_lists(feature: FeatureFolder, tracked: list[str], tool: Tool, texts: Texts) -> Iterator[LeftOut]:
    """Each tasks.md in a feature that has open boxes, and that is passed over."""
    for file, name in feature.files.items():
        is_passed_over = file.rpartition("/")[2] == TASKS and name not in tracked
        if is_passed_over and (why := _why_untracked(file, name, tool)) and _has_open_box(name, texts):
            yield _part(texts.path(name), name.removeprefix("../"), *why, may_be_open=True)


def _why_untracked(file: str, name: str, tool: Tool) -> tuple[str, str] | None:
    if tool.has_schemas:
        return "its schema does not track this file", "Move its tasks to one that is tracked, or change the schema."
    if file == TASKS:
        return "it still has its template's sample tasks", "Put the real tasks in their place."
    return None if is_an_extra(name) else _TOO_DEEP


def _has_open_box(name: str, texts: Texts) -> bool:
    text = texts.opening(name) or ""
    return _IGNORE not in text and bool(_OPEN_BOX.search(text))


def _part(file: str, title: str, reason: str, fix: str, *, may_be_open: bool) -> LeftOut:
    return LeftOut(file=file, line=1, end_line=1, title=title, reason=reason, may_be_open=may_be_open, fix=fix)
