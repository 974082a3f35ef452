"""Checks of what the product works with: Graphviz, the dashboard, Discord and Apple Stickies. Nothing is sent out."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Iterator
from importlib.util import find_spec

from flowboard.errors import StickiesError
from stickies import settings
from stickies.dashboard import launch, pidfile
from stickies.doctor.finding import Finding, bad, explained, ok, warn
from stickies.services.notes import apple
from stickies.services.publish.discord import webhook


def graphviz() -> Iterator[Finding]:
    """Check that graphs can be drawn."""
    if program := shutil.which("dot"):
        yield ok(f"Graphs are laid out by {program}.")
    elif find_spec("pygraphviz"):
        yield ok("Graphs are laid out by pygraphviz.")
    else:
        yield warn(
            "Graphviz is missing, so graphs come as Mermaid or DOT, but not as SVG or PNG.",
            "Install the `dot` program (the package `graphviz` in apt, brew and winget), or the `svg` extra.",
        )


def dashboard() -> Iterator[Finding]:
    """Check the dashboard."""
    port = pidfile.USUAL_PORT
    try:
        port = launch.configured_port()
    except StickiesError as error:
        yield explained("bad", error, "Unset it.")
    if found := pidfile.running():
        yield ok(f"Running on port {found[0]}, as process {found[1]}.")
    elif node := launch.node_dashboard(port):
        yield warn(
            f"The Node program's dashboard is running on port {port}, as process {node['pid']}.",
            "Run `stickies dashboard --stop`, then `stickies dashboard` to start this one.",
        )
    else:
        yield ok("Not running. `stickies dashboard` starts it.")
    key = pidfile.key_file()
    if not settings.DASHBOARD_AUTH.on(default=True):
        yield warn("Every user of this machine can read it, with no key.", f"Unset {settings.DASHBOARD_AUTH.name}.")
    elif sys.platform != "win32" and os.path.exists(key) and os.stat(key).st_mode & 0o077:
        yield warn(f"Other users may read its key, {key}.", "Run `chmod 600` on that file.")


def discord() -> Iterator[Finding]:
    """Check the webhook. Its URL is a password, so no part of it is shown."""
    variable, events = settings.DISCORD_WEBHOOK.name, settings.NOTIFY_EVENTS.on()
    if found := webhook.configured():
        place = "an address on this machine" if found.is_loopback else "a Discord webhook"
        yield ok(f"{variable} has the shape of {place}. Event posts are {'on' if events else 'off'}.")
    elif settings.DISCORD_WEBHOOK.text():
        yield bad(f"{variable} is not of the form https://discord.com/api/webhooks/ID/TOKEN.", webhook.WHERE_TO_GET_ONE)
    elif events:
        yield warn("Event posts are on, but there is no webhook.", f"Set {variable}. {webhook.WHERE_TO_GET_ONE}")
    else:
        yield ok(f"Not set up. {variable} names the webhook to use.")


def apple_folder() -> Iterator[Finding]:
    """Check the folder of Apple notes."""
    if (settings.APPLE_DIR.text() or settings.APPLE_LINKS.on()) and not apple.is_available():
        yield warn(
            f"There is no folder of Apple notes at {apple.folder()}.",
            f"Set {settings.APPLE_DIR.name} to one, or unset it and {settings.APPLE_LINKS.name}.",
        )
