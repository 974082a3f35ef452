"""The project keys that stand for a remote. None holds a user name or password.

`git@GitHub.com:Example/Acme.git` is `git:github.com/Example/Acme`, and `/srv/acme.git` is `git:local/srv/acme`. A
project with no remote has `path:` and its folder. Git's `insteadOf` is not followed.
"""

from __future__ import annotations

import re

from sticky_links.portable.paths import normal_path

_DEFAULT_PORTS = {"https": ":443", "http": ":80"}
_ESCAPED_IN_URLS = ' "<>`{}'


def remote_keys(url: str) -> list[str]:
    """The key that new notes get, which is the Node program's, and then the others that this remote's notes may have.

    A remote has several spellings, and the Node program keeps apart some that are the same repository.
    """
    url = url.strip().replace("\\", "/").rstrip("/")
    form, host, written = _parts(url)
    host, path = host.lower(), _bare(written)
    keys = {
        "ssh": f"{host}/{path}",
        "url": f"{host}/{_escaped(_bare(re.split('[?#]', written)[0]))}",
        "alias": f"local/{_bare(normal_path(url)) if form == 'alias' else f'{host}:{path}'}",
        "as written": f"{host}/{written.removesuffix('.git').strip('/')}",
    }
    if form in ("file", "folder"):
        folder = _unescaped(written) if form == "file" else normal_path(written)
        spellings = [f"local/{_bare(folder)}", keys["as written"]]
    else:
        spellings = [keys[form], *keys.values()]
    return [f"git:{spelling}" for spelling in dict.fromkeys(spellings)]


def _parts(url: str) -> tuple[str, str, str]:
    """How the remote is written, its host and its path."""
    scheme, is_url, rest = url.partition("://")
    if is_url and scheme.lower() == "file":
        return "file", "local", rest
    if is_url:
        authority, _, path = rest.partition("/")
        return "url", authority.rpartition("@")[2].removesuffix(_DEFAULT_PORTS.get(scheme.lower(), "")), path
    if re.match(r"[^/:]{2,}:", url):
        authority, _, path = url.partition(":")
        return "ssh" if "@" in url else "alias", authority.rpartition("@")[2], path
    return "folder", "local", url


def _bare(path: str) -> str:
    path = path.strip("/")
    return path[: -len(".git")] if path.lower().endswith(".git") else path


def _escaped(path: str) -> str:
    """A path as a browser spells it."""
    return "".join(chr(b) if b < 0x7F and chr(b) not in _ESCAPED_IN_URLS else f"%{b:02X}" for b in path.encode())


def _unescaped(path: str) -> str:
    if "%" not in path:
        return path
    from urllib.parse import unquote

    return unquote(path)
