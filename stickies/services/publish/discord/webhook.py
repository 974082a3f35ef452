"""The webhook's address. Its token is a password, so no message here repeats what the user typed."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from flowboard.errors import StickiesError
from stickies import settings

WHERE_TO_GET_ONE = "In Discord, open Edit Channel › Integrations › Webhooks, and choose Copy Webhook URL."

_ADDRESS = re.compile(
    r"(?i:(?P<discord>https://(?:ptb\.|canary\.)?discord(?:app)?\.com)(?::443)?"
    r"|(?P<loopback>https?://(?:127\.0\.0\.1|localhost|\[::1\])(?::(?P<port>\d{1,5}))?))"
    r"(?P<api>/api(?:/v\d\d?)?)/webhooks/(?P<id>\d{1,30})/(?P<token>[\w-]{1,300})/?(?:\?(?P<query>[\w=&]*))?",
    re.ASCII,
)


class WebhookGone(StickiesError):
    """The webhook was deleted or its token is wrong, and no later request will fare better."""


@dataclass(frozen=True)
class Webhook:
    """A webhook's address in parts. `name` tells one channel or thread from another, and is no secret."""

    name: str
    url: str = field(repr=False)
    token: str = field(repr=False)
    thread: str | None
    is_loopback: bool


def read_webhook(typed: str) -> Webhook | None:
    """The webhook at an address, or None unless that is on one of Discord's HTTPS hosts or on this machine."""
    found = _ADDRESS.fullmatch(typed.strip(" \t\r\n\"'<>"))
    if not found or int(found["port"] or 0) > 65535:
        return None
    options = dict(option.partition("=")[::2] for option in (found["query"] or "").split("&"))
    thread, loopback = options.get("thread_id") or None, (found["loopback"] or "").lower()
    # The URL that Discord hands out names no version, which would select a deprecated one.
    api = loopback + found["api"] if loopback else f"{found['discord'].lower()}/api/v10"
    name = "/".join(filter(None, (loopback, found["id"], thread)))
    return Webhook(name, f"{api}/webhooks/{found['id']}/{found['token']}", found["token"], thread, bool(loopback))


def configured() -> Webhook | None:
    """The user's webhook, if they have set a usable one."""
    return read_webhook(settings.DISCORD_WEBHOOK.text() or "")


def required() -> Webhook:
    """The user's webhook. Raises StickiesError where there is none."""
    if webhook := configured():
        return webhook
    variable = settings.DISCORD_WEBHOOK.name
    if not settings.DISCORD_WEBHOOK.text():
        raise StickiesError(f"There is no Discord webhook: set {variable} to its URL.", WHERE_TO_GET_ONE)
    raise StickiesError(
        f"{variable} is not of the form https://discord.com/api/webhooks/ID/TOKEN, so nothing was sent.",
        WHERE_TO_GET_ONE,
    )
