"""Which folders are features in Spec Kit, OpenSpec and Kiro, and what each feature is called."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from flowboard.layouts.features.tool import MOST_DEEPER, TASKS, Tool
from flowboard.layouts.lookalikes import is_template

_ARCHIVED = re.compile(r"(?:(?P<date>\d{4}-\d\d-\d\d)-)?(?P<name>.+)", re.DOTALL)
_NUMBERED = re.compile(r"(?P<number>\d{1,6})-(?!\d{6}-)(?P<name>.+)", re.DOTALL)
_STAMP = re.compile(r"(?:(?:\d{8}|20\d\d-\d\d-\d\d)(?:[-_T]?\d{6}|[-_T]\d{4})?|\d{6}-\d{6})[-_ ]+(?=.*\w)")
# What a feature keeps in these is no feature of its own, whatever its files are called.
_EXTRAS = ("checklists", "contracts")


class FeatureFolder(NamedTuple):
    """A feature's folder. `files` leads from each file's path in it, in lower case, to its path among the inputs."""

    id: str
    path: str
    name: str
    files: dict[str, str]
    archived: bool = False
    date: str | None = None

    @property
    def category(self) -> str:
        """The folders that it lies in, if it lies deeper than its tool puts it."""
        return "" if self.archived else self.path.rpartition("/")[0].removeprefix("..").lstrip("/")

    @property
    def words(self) -> str:
        """Its name without a number, a date or a time."""
        whole = self.name if self.archived else self.path.rpartition("/")[2]
        stamp = _STAMP.match(whole)
        return whole[stamp.end() :] if stamp else self.name


class Sorted(NamedTuple):
    """The features, archived ones first and each kind by its path, and the `strays`, which are the files of none."""

    features: list[FeatureFolder]
    strays: list[str]


def feature_folders(names: list[str], tool: Tool) -> Sorted:
    """Sort these paths into features. A path that ends in a slash is an empty folder."""
    files: dict[str, dict[str, str]] = {path: {} for path in _feature_paths(names, tool)}
    strays = []
    for name in (name for name in names if not name.endswith("/")):
        if owner := next((path for path in _above(name) if path in files), None):
            files[owner].setdefault(name[len(owner) + 1 :].lower(), name)
        elif not _is_put_away(name, tool):
            strays.append(name)
    folders = [_folder(path, held, tool) for path, held in files.items()]
    folders.sort(key=lambda folder: (not folder.archived, folder.category, folder.path))
    return Sorted(_told_apart(folders, tool), strays)


def _above(name: str) -> Iterator[str]:
    """The folders that a path lies in, nearest first."""
    while name := name.rpartition("/")[0]:
        yield name


def is_an_extra(path: str) -> bool:
    """Whether a path lies where a feature keeps what is neither a feature nor its tasks."""
    return any(part in _EXTRAS or is_template(part) for part in path.lower().split("/"))


def is_too_deep(path: str) -> bool:
    """Whether a folder lies too deep to be a feature. One outside the tool's folder was named, and never is."""
    return path.count("/") > MOST_DEEPER and not path.startswith("../")


def _is_put_away(name: str, tool: Tool) -> bool:
    """Whether a file is a template's or in the archive. A task list of the archive's own may still be open."""
    *folders, file = name.split("/")
    return _is_a_template(name) or any(map(tool.is_archive, folders[:-1] if file.lower() == TASKS else folders))


def _is_a_template(path: str) -> bool:
    return any(map(is_template, path.split("/")))


def _feature_paths(names: list[str], tool: Tool) -> set[str]:
    held: dict[str, set[str]] = {}
    for name in names:
        path, _, file = name.rpartition("/")
        held.setdefault(path, set()).add(file.lower())
    tops = {top for path in held if path and not tool.is_archive(top := path.partition("/")[0])}
    marked = [path for path in sorted(held) if path and not held[path].isdisjoint(tool.markers)]
    marked = [path for path in marked if not (_is_a_template(path) or is_too_deep(path))]
    # A folder with an archive's name is a feature like any other, unless features lie in it.
    holders = {above for path in marked if not is_an_extra(path) for above in _above(path)}
    archives = {path for path in holders if tool.is_archive(posixpath.basename(path))}
    found = set(tops) if tool.is_flat else set()
    for path in marked:
        is_archive = path in archives or (tool.is_flat and tool.is_archive(path))
        if not is_archive and (found.isdisjoint(_above(path)) or _is_one_within(path, held[path], tool)):
            found.add(path)
    # A feature that is only begun has a name, and none of its documents yet.
    bare = tops - {path.partition("/")[0] for path in found}
    return found | {top for top in bare if not is_template(top) and tool.is_begun(top, is_empty=held.get(top) == {""})}


def _is_one_within(path: str, files: set[str], tool: Tool) -> bool:
    """Whether a folder inside a feature is one too, which takes a number or a task list."""
    if tool.is_flat or is_an_extra(path):
        return False
    return TASKS in files or bool(_NUMBERED.fullmatch(posixpath.basename(path)))


def _folder(path: str, files: dict[str, str], tool: Tool) -> FeatureFolder:
    *parents, name = path.split("/")
    is_archived = any(map(tool.is_archive, parents))
    date = None
    if is_archived and (dated := _ARCHIVED.fullmatch(name)):
        name, date = dated["name"], dated["date"]
    if tool.is_numbered and (numbered := _NUMBERED.fullmatch(name)):
        return FeatureFolder(str(int(numbered["number"])), path, numbered["name"], files, is_archived, date)
    return FeatureFolder(typeable(name), path, name, files, is_archived, date)


def _told_apart(folders: list[FeatureFolder], tool: Tool) -> list[FeatureFolder]:
    """Where an id is used again, the folder's whole name tells them apart, or else its path.

    One that lies where its tool puts it does not yield to one that lies deeper.
    """
    usual = [tool.is_flat or "/" not in folder.path for folder in folders]
    for longer in (posixpath.basename, posixpath.normpath):
        uses = Counter(folder.id.casefold() for folder in folders)
        own = Counter(folder.id.casefold() for folder, is_usual in zip(folders, usual, strict=True) if is_usual)
        folders = [
            folder._replace(id=typeable(longer(folder.path)))
            if (own if is_usual else uses)[folder.id.casefold()] > 1
            else folder
            for folder, is_usual in zip(folders, usual, strict=True)
        ]
    return folders


def typeable(name: str) -> str:
    """A name as part of an id."""
    return re.sub(r"[^\w.]+", "-", name).strip("-") or "feature"
