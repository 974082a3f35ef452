"""Which project a folder belongs to, and the key that names it on every machine. No git process is started."""

from __future__ import annotations

import os
import re

from flowboard.git.checkout import Checkout
from flowboard.git.config import origins
from flowboard.layouts.finding import project_root
from sticky_links.portable.paths import STORE, normal_path
from sticky_links.remote_keys import remote_keys


class Scope:
    """A project, as the note store knows it.

    New notes are filed under `root` and `key`. A note is the project's if it has one of `paths` or `keys`.
    """

    def __init__(
        self, root: str, key: str, paths: list[str], keys: list[str], checkout: str | None, folder: str | None = None
    ) -> None:
        self.folder = folder or root  # Where it was asked for. A board may lie between that and `root`.
        self.root, self.key, self.paths, self.keys = root, key, paths, keys
        self.checkout = checkout  # The folder that holds repo-mode's notes, if any does.


def find_scope(folder: str | os.PathLike[str]) -> Scope:
    """The project around a folder: the nearest one with `.planning/`, else the nearest repository, else the folder.

    The Node program filed a note under the very folder it was added from, as it was typed, so those spellings and
    every folder on the way up count as well.
    """
    typed = os.fspath(folder)
    if os.name != "nt" and re.match(r"[A-Za-z]:[\\/]", typed):
        return _as_typed(typed)
    try:
        folders = _upwards(os.path.realpath(os.path.expanduser(typed)))
    except (OSError, ValueError):
        return _as_typed(typed)
    root = _root_among(folders)
    # A repository inside a project keeps its own key, and sees the project's notes too.
    repositories = (_nearest(folders, ".git"), _nearest(_upwards(root), ".git"))
    remotes = _origin_keys(repositories)
    roots = _in_every_checkout(root, repositories[1])
    inside = folders[: folders.index(root) + 1]
    paths = [_storable(normal_path(path)) for path in dict.fromkeys([*inside, os.path.abspath(typed), typed])]
    keys = [*remotes, *(_path_key(_storable(twin)) for twin in roots), *map(_path_key, paths)]
    checkout = _nearest([*inside, *filter(None, repositories)], STORE)
    return Scope(root, keys[0], paths, list(dict.fromkeys(keys)), checkout, folders[0])


def _root_among(folders: list[str]) -> str:
    """The project's own folder, among a folder and those above it."""
    home = os.path.realpath(os.path.expanduser("~"))
    nearby = folders[:1] + [above for above in folders[1:] if above != home]
    return project_root(folders[0], home) or _nearest(nearby, ".git", STORE) or folders[0]


def _origin_keys(repositories: tuple[str | None, ...]) -> list[str]:
    keys = []
    for repository in filter(None, dict.fromkeys(repositories)):
        for url in origins(Checkout(repository)):
            keys += remote_keys(url)
    return keys


def _in_every_checkout(root: str, repository: str | None) -> list[str]:
    """The project's folder in the main checkout of its repository, and then in each worktree."""
    if repository is None:
        return [root]
    below = root[len(repository) :]
    checkout = Checkout(repository)
    return [*(top + below for top in (checkout.main(), *checkout.worktrees())), root]


def _as_typed(folder: str) -> Scope:
    """The scope of a folder that cannot be looked at here: a Windows one, a deleted one, or an impossible name."""
    path = _storable(normal_path(folder))
    return Scope(folder, _path_key(path), [path], [_path_key(path)], None)


def _nearest(folders: list[str], *markers: str) -> str | None:
    return next((f for f in folders if any(os.path.exists(os.path.join(f, name)) for name in markers)), None)


def _path_key(folder: str) -> str:
    path = normal_path(folder)
    return f"path:{path.lower() if os.name == 'nt' else path}"


def _storable(text: str) -> str:
    """The text as valid Unicode, which SQLite needs and a folder's name need not be."""
    return text.encode("utf-8", "replace").decode()


def _upwards(folder: str) -> list[str]:
    folders = [folder]
    while os.path.dirname(folders[-1]) != folders[-1]:
        folders.append(os.path.dirname(folders[-1]))
    return folders
