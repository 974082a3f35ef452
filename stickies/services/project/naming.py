"""What a board is called where its files give it no title."""

from __future__ import annotations

import os

from flowboard.git.checkout import Checkout
from flowboard.git.config import origins
from flowboard.layouts.finding import repository_of
from sticky_links.remote_keys import remote_keys


def repository_name(root: str, home: str) -> str:
    """The name of a project's `origin`, which all its clones share, else of its repository's folder, else its own."""
    top = repository_of(root, home)
    if not top:
        return os.path.basename(root)
    checkout = Checkout(top)
    names = map(_name_in, origins(checkout))
    return next(filter(None, names), os.path.basename(checkout.main()).removesuffix(".git"))


def _name_in(url: str) -> str:
    """The last part of a remote's path. It is taken from the remote's key, which holds no password or query."""
    name = remote_keys(url)[0].rstrip("/").rpartition("/")[2].rpartition(":")[2]
    if "%" in name:
        from urllib.parse import unquote

        name = unquote(name)
    return name if name.strip(".") else ""
