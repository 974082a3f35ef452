"""Timestamps in the one shape that sorts as text, and due dates as people type them."""

from __future__ import annotations

import re
from datetime import datetime, timedelta, timezone

from .errors import Refused

UTC = timezone.utc
EPOCH = "1970-01-01T00:00:00.000Z"
# Clocks differ, so a stamp may be ahead of this one. By more than this, it is simply wrong.
MOST_AHEAD = timedelta(days=30)
DUE_FORMS = "30m, 2h, 3d, 1w, today, tomorrow, 2027-03-01 or 2027-03-01T09:30"

_ISO = r"(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d):(\d\d)(?::(\d\d)(?:\.(\d{1,9}))?)? ?(Z|[+-]\d\d:?[0-5]\d)?)?"
_MINUTES = {"m": 1, "h": 60, "d": 24 * 60, "w": 7 * 24 * 60}


def stamp(moment: datetime) -> str:
    """A moment as it is stored: `2027-01-24T04:27:03.824Z`."""
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def restamp(written: object) -> str | None:
    """Any ISO timestamp as a stamp, or None. One without a zone counts as UTC, so that all machines agree."""
    if not isinstance(written, str):
        return None
    try:
        if len(written) == len(EPOCH) and written[4:20:3] + written[-1] == "--T::.Z":  # Nearly all are stamps already.
            moment_of(written)
            return written
        moment = _read_iso(written.strip())
        return stamp(moment.replace(tzinfo=moment.tzinfo or UTC)) if moment else None
    except (ValueError, OverflowError):
        return None


def moment_of(stamped: str) -> datetime:
    """The moment that a stamp names."""
    return datetime.fromisoformat(stamped.replace("Z", "+00:00"))


def shifted(stamped: str, by: timedelta) -> str:
    """A stamp moved in time, or unmoved where that would leave the calendar."""
    try:
        return stamp(moment_of(stamped) + by)
    except OverflowError:
        return stamped


def believed(stamped: str, now: datetime | None = None) -> str:
    """The stamp, or the earliest of all if it lies too far in the future to say when anything happened."""
    return stamped if stamped <= stamp((now or datetime.now(UTC)) + MOST_AHEAD) else EPOCH


def parse_due(typed: str, now: datetime) -> str:
    """The stamp for a due date. A day without a time means its last second, in local time."""
    word = typed.strip().lower()
    span = re.fullmatch(r"([0-9]{1,5}) ?([mhdw])", "1d" if word == "tomorrow" else word)
    if span:
        return stamp(now + timedelta(minutes=int(span[1]) * _MINUTES[span[2]]))
    if word in ("today", "tonight"):
        word = now.astimezone().date().isoformat()
    try:
        moment = _read_iso(word + "T23:59:59" if len(word) == len("2027-03-01") else word)
        if moment:
            return stamp(moment)
    except (ValueError, OverflowError, OSError) as error:
        raise Refused(f"The due date {typed!r} does not exist ({error}).", "Choose a real date.") from None
    raise Refused(f"Cannot read the due date {typed[:40]!r}.", f"Write it like {DUE_FORMS}.")


def _read_iso(text: str) -> datetime | None:
    match = re.fullmatch(_ISO, text.upper(), re.ASCII)
    if not match:
        return None
    year, month, day, hour, minute, second = (int(part or 0) for part in match.groups()[:6])
    moment = datetime(year, month, day, hour, minute, second, int((match[7] or "").ljust(6, "0")[:6]))
    zone = match[8]
    if not zone:
        return moment
    offset = timedelta() if zone == "Z" else timedelta(hours=int(zone[1:3]), minutes=int(zone[-2:]))
    return moment.replace(tzinfo=timezone(-offset if zone[0] == "-" else offset))
