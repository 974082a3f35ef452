"""`stickies inbox --all-projects`."""

from __future__ import annotations

import shlex
from collections.abc import Iterator
from typing import Any

import click

from renderers.briefing import ahead_line
from renderers.inbox import InboxLine
from renderers.records.agenda import entry_record
from renderers.records.board import SCHEMA
from renderers.terminal.inbox import entry_sections, inbox_lines
from renderers.terminal.styles import dim
from renderers.text import counted, plain
from renderers.waiting import Listing, listing, unread_lines
from stickies.cli.output import print_json, say, terminal_width
from stickies.services.inbox import Listed, all_inboxes
