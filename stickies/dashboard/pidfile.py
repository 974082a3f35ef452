"""Whether our dashboard runs, and the link that opens it. The statusline loads this, so it asks no server.

`dashboard-PORT.pid` has `version`, `app`, `pid`, `port`, `nonce` and `writeback`.
"""

import json
import os
import sys
import time

from stickies import settings

APP = "stickies"
HOST = "127.0.0.1"
USUAL_PORT = 7317
# A link is good for the period that it was made in and for the next one.
LINK_SECONDS = 300

_SAFE_IN_URL = b"/-._~0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
# Windows locks ranges and keeps readers out of them, so the lock lies past the end of the record.
_LOCKED_BYTE = 1 << 20


def running(port: int | None = None) -> tuple[int, int] | None:
    """The port and process id of our dashboard: on `port` if given, else on the configured port or any other."""
    for candidate in [port] if port else _ports():
        if isinstance(pid := record(candidate).get("pid"), int):
            return candidate, pid
    return None


def link(root: str, port: int | None = None) -> str | None:
    """The short-lived URL that opens a project's board while our dashboard runs. It does not hold the key."""
    found = running(port)
    key = read_key() if found else None
    if not (found and key):
        return None
    root = os.path.realpath(root)
    quoted = "".join(chr(byte) if byte in _SAFE_IN_URL else f"%{byte:02X}" for byte in os.fsencode(root))
    return f"http://{HOST}:{found[0]}/board?project={quoted}&k={link_token(key, found[0], root, time.time())}"


def link_token(key: str, port: int, root: str, moment: float) -> str:
    """Sign a link's port, period and folder, so that it can introduce its project to the server, and no other."""
    return signed(key, f"link {port} {int(moment // LINK_SECONDS)} {root}")


def signed(key: str, message: str) -> str:
    """A value that only a holder of the key can make, and that tells nothing about the key."""
    try:
        from _blake2 import blake2s  # hashlib's own, without the cost of loading OpenSSL.
    except ImportError:
        from hashlib import blake2s
    return blake2s(message.encode("utf-8", "replace"), key=blake2s(key.encode()).digest(), digest_size=16).hexdigest()


def key_file() -> str:
    """Where the dashboard's key is kept."""
    return os.path.join(settings.state_folder(), "dashboard-auth.key")


def pid_file(port: int) -> str:
    """Where the server on a port records itself."""
    return os.path.join(settings.state_folder(), f"dashboard-{port}.pid")


def read_key() -> str | None:
    """The key, or None where the file is missing or holds nothing that could serve as one."""
    try:
        with open(key_file(), "rb") as file:
            key = file.read(1000).decode("utf-8-sig").strip()
    except (OSError, ValueError):
        return None
    return key if len(key) >= 16 and key.isascii() and key.isprintable() else None


def record(port: int) -> dict[str, object]:
    """What a live server wrote in its pidfile. It keeps the file locked, so one left by a crash reads as empty."""
    try:
        with open(pid_file(port), "rb", buffering=0) as file:
            data = file.read(4096)
            if take_lock(file.fileno(), shared=True):
                return {}
        found = json.loads(data)
    except (OSError, ValueError):
        return {}
    return found if isinstance(found, dict) and found.get("app") == APP else {}


def take_lock(descriptor: int, *, shared: bool = False) -> bool:
    """Lock an open file until it is closed. False if another process holds it."""
    try:
        if sys.platform == "win32":
            import msvcrt

            os.lseek(descriptor, _LOCKED_BYTE, os.SEEK_SET)
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


def _ports() -> list[int]:
    """The ports that have a pidfile, the configured one first."""
    try:
        names = os.listdir(settings.state_folder())
    except OSError:
        return []
    numbers = [name.removeprefix("dashboard-").removesuffix(".pid") for name in names if name.endswith(".pid")]
    preferred = settings.DASHBOARD_PORT.text() or str(USUAL_PORT)
    return [int(number) for number in sorted(numbers, key=lambda n: (n != preferred, n)) if number.isdecimal()]
