"""Dates as people type them: `2026-05-08`, `2026-05-08 14:00`, `yesterday`, `7d`, `2 weeks ago`."""

from __future__ import annotations

import re
from datetime import date, datetime, time, timedelta

EXAMPLES = "2026-05-08, 2026-05-08T14:00, yesterday, 12h, 7d or 2w"

_HOURS = {"h": 1, "hour": 1, "d": 24, "day": 24, "w": 7 * 24, "week": 7 * 24, "month": 30 * 24, "year": 365 * 24}
_AGO = re.compile(r"(\d{1,4})[ .]?([hdw]|hour|day|week|month|year)s?(?:[ .]ago)?")
_DAYS_BACK = {"today": 0, "yesterday": 1}


def parse_moment(typed: str, now: datetime, *, end_of_day: bool = False) -> datetime | None:
    """The moment meant, or None if this is no date. A whole day stands for its start, or its end, in local time."""
    text = typed.strip().lower()
    try:
        if ago := _AGO.fullmatch(text):
            return now - timedelta(hours=int(ago[1]) * _HOURS[ago[2]])
        if text in _DAYS_BACK:
            day = now.astimezone().date() - timedelta(days=_DAYS_BACK[text])
        elif re.fullmatch(r"\d{4}-\d\d-\d\d", text):
            day = date.fromisoformat(text)
        else:
            return datetime.fromisoformat(text.upper()).astimezone() if re.match(r"\d{4}-\d\d-\d\d", text) else None
        return datetime.combine(day, time(23, 59, 59) if end_of_day else time.min).astimezone()
    except (ValueError, OverflowError, OSError):
        return None
