"""Spans of time in words: how long, how long ago, and how soon."""

from __future__ import annotations

from datetime import datetime, timedelta

from renderers.text import counted
from sticky_links.portable.times import moment_of


def duration(span: timedelta) -> str:
    """A span in its largest unit, such as `20 minutes`, `5 hours`, `3 days`: rounded down."""
    hours = span // timedelta(hours=1)
    if hours < 1:
        return counted(max(1, span // timedelta(minutes=1)), "minute")
    return counted(hours, "hour") if hours < 24 else counted(span.days, "day")


def time_in_doing(since: datetime, now: datetime) -> str:
    """A card's remark: `3 days in Doing`."""
    return f"{duration(now - since)} in Doing"


def time_left(stamp: str, now: datetime) -> str:
    """The time until a stamp. Days are rounded, so `3d` does not at once read as two days."""
    left = moment_of(stamp) - now
    return duration(left + timedelta(hours=12) if left.days else left)


def due(stamp: str, now: datetime) -> str:
    """How soon a note is due, or how late."""
    late = now - moment_of(stamp)
    return f"{duration(late)} overdue" if late > timedelta() else f"due in {time_left(stamp, now)}"


def ago(stamp: str, now: datetime) -> str:
    """How long ago a stamp was: `2 hours ago`, or `just now`."""
    span = now - moment_of(stamp)
    return f"{duration(span)} ago" if span >= timedelta(minutes=1) else "just now"


def roughly(span: timedelta) -> str:
    """A span for a list that covers years: `3 hours`, `5 weeks`, `8 months`."""
    if span.days < 14:
        return duration(span)
    return f"{span.days // 7} weeks" if span.days < 70 else f"{span.days // 30} months"


def roughly_ago(span: timedelta) -> str:
    """The same for a moment: `5 weeks ago`, or `just now`."""
    return f"{roughly(span)} ago" if span >= timedelta(minutes=1) else "just now"
