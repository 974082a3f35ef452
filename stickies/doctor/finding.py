"""One finding of `stickies doctor`. Whatever is not ok comes with its fix."""

from typing import Literal, NamedTuple

from flowboard.errors import StickiesError

Status = Literal["ok", "warn", "bad", "unknown"]
STATUSES: tuple[Status, ...] = ("ok", "warn", "bad", "unknown")


class Finding(NamedTuple):
    status: Status
    detail: str
    fix: str | None = None


def ok(detail: str) -> Finding:
    """It works, or it is optional and not in use."""
    return Finding("ok", detail)


def warn(detail: str, fix: str) -> Finding:
    """It works, but probably not as the user wants."""
    return Finding("warn", detail, fix)


def bad(detail: str, fix: str) -> Finding:
    """It is set up, and does not work."""
    return Finding("bad", detail, fix)


def explained(status: Status, error: Exception, otherwise: str, prefix: str = "") -> Finding:
    """A finding from an error, with the error's own fix if it has one. `prefix` says where it arose."""
    cause, fix = (error.cause, error.fix) if isinstance(error, StickiesError) else (str(error), "")
    return Finding(status, prefix + cause, fix or otherwise)
