"""What a repository's own files say of its remote and its worktrees. No git process is started."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_MAX_BYTES = 1024 * 1024
_MAX_INCLUDES = 20


class GitFolder:
    """The git folder of the checkout at `top`. In a worktree or submodule `.git` is a file that points to it."""

    def __init__(self, top: str) -> None:
        own = os.path.join(top, ".git")
        if os.path.isfile(own):
            own = os.path.join(top, _text(own).partition("gitdir:")[2].strip())
        shared = _text(os.path.join(own, "commondir")).strip()
        self._top, self._own, self._is_linked = top, own, bool(shared)
        self._common = os.path.realpath(os.path.join(own, shared)) if shared else own

    def origins(self) -> list[str]:
        """Every URL of `origin`, the one that git fetches from first."""
        return list(filter(None, self._origins(os.path.join(self._common, "config"), [])))

    def checkouts(self) -> list[str]:
        """The main checkout, and then the other worktrees. A bare repository stands in for the first."""
        folder, name = os.path.split(self._common)
        main = self._top if not self._is_linked else folder if name == ".git" else self._common
        worktrees = os.path.join(self._common, "worktrees")
        try:
            records = [os.path.join(worktrees, name) for name in sorted(os.listdir(worktrees))]
        except OSError:
            records = []
        pointers = ((record, _text(os.path.join(record, "gitdir")).strip()) for record in records)
        return [main, *(os.path.dirname(os.path.normpath(os.path.join(at, to))) for at, to in pointers if to)]

    def _origins(self, file: str, read: list[str]) -> Iterator[str]:
        read.append(file)
        for section, detail, name, value in _settings(_text(file)):
            if (section, detail, name) == ("remote", "origin", "url"):
                yield value
            elif name == "path" and len(read) <= _MAX_INCLUDES and self._includes(section, detail):
                yield from self._origins(os.path.join(os.path.dirname(file), os.path.expanduser(value)), read)

    def _includes(self, section: str, condition: str) -> bool:
        kind, _, pattern = condition.partition(":")
        if section != "includeif" or kind not in ("gitdir", "gitdir/i"):
            return section == "include"
        from fnmatch import fnmatchcase

        pattern = os.path.expanduser(pattern).replace(os.sep, "/")
        pattern = ("" if os.path.isabs(pattern) else "*/") + pattern + ("*" if pattern.endswith("/") else "")
        folder = os.path.realpath(self._own).replace(os.sep, "/")
        return fnmatchcase(folder, pattern) if kind == "gitdir" else fnmatchcase(folder.lower(), pattern.lower())


def _settings(config: str) -> Iterator[tuple[str, str, str, str]]:
    """Each line's section, subsection, name and value."""
    section = detail = ""
    for raw in config.splitlines():
        line = raw.strip()
        if line.startswith("["):
            header, _, line = line[1:].partition("]")
            section, _, detail = header.partition(" " if " " in header else ".")
        name, _, value = line.partition("=")
        yield section.lower(), detail.strip(' "'), name.strip().lower(), _value(value.strip())


def _value(written: str) -> str:
    value = written[1:].partition('"')[0] if written.startswith('"') else written.partition("#")[0].partition(";")[0]
    return value.replace("\\\\", "\\").strip()


def _text(path: str) -> str:
    """A small file of git's, or nothing where there is none to read."""
    try:
        if not os.path.isfile(path):  # A pipe would keep the statusline waiting.
            return ""
        with open(path, "rb") as file:
            return file.read(_MAX_BYTES).decode("utf-8", "replace").lstrip("\ufeff").replace("\0", "")
    except OSError:
        return ""
