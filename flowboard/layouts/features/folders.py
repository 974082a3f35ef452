"""Which files make a feature in Spec Kit, OpenSpec and Kiro, and what each feature is called."""

import re
from collections import Counter
from typing import NamedTuple

from flowboard.layouts.features.tool import TASKS, Tool
from flowboard.layouts.lookalikes import is_template

_ARCHIVED = re.compile(r"(?:(?P<date>\d{4}-\d\d-\d\d)-)?(?P<name>.+)", re.DOTALL)
_NUMBERED = re.compile(r"(?P<number>\d{1,6})-(?!\d{6}-)(?P<name>.+)", re.DOTALL)


class FeatureFolder(NamedTuple):
    """A feature's folder. `files` leads from each file's name in lower case to its path among the inputs."""

    id: str
    path: str
    name: str
    files: dict[str, str]
    archived: bool = False
    date: str | None = None


def feature_folders(names: list[str], tool: Tool) -> list[FeatureFolder]:
    """The features among these paths: archived ones first, by date, then the others by name."""
    by_path: dict[str, dict[str, str]] = {}
    for name in names:
        path, _, file = name.rpartition("/")
        by_path.setdefault(path, {}).setdefault(file.lower(), name)
    folders = [
        _folder(path, files, tool)
        for path, files in by_path.items()
        if path.lower() not in ("", "archive")
        and not is_template(path)
        and not files.keys().isdisjoint((TASKS, *tool.descriptions))
    ]
    folders.sort(key=lambda folder: (not folder.archived, folder.path))
    uses = Counter(folder.id.casefold() for folder in folders)
    # Where a name or number is used again, the whole folder name tells them apart.
    return [
        folder._replace(id=_typeable(folder.path.rpartition("/")[2])) if uses[folder.id.casefold()] > 1 else folder
        for folder in folders
    ]


def _folder(path: str, files: dict[str, str], tool: Tool) -> FeatureFolder:
    parent, _, name = path.rpartition("/")
    if parent and (dated := _ARCHIVED.fullmatch(name)):
        return FeatureFolder(_typeable(dated["name"]), path, dated["name"], files, archived=True, date=dated["date"])
    if tool.is_numbered and (numbered := _NUMBERED.fullmatch(name)):
        return FeatureFolder(str(int(numbered["number"])), path, numbered["name"], files)
    return FeatureFolder(_typeable(name), path, name, files)


def _typeable(name: str) -> str:
    return re.sub(r"[^\w.]+", "-", name).strip("-") or "feature"
