"""What leaves the machine loses its secrets and local folders first, before any text is cut or drawn."""

from __future__ import annotations

import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, TextIO

from flowboard.errors import StickiesError
from flowboard.ids import is_made_from, unaccented
from stickies import settings
from stickies.services.publish.discord.webhook import configured
from sticky_links.portable.note import Note
from sticky_links.portable.paths import normal_path
from sticky_links.portable.redaction import MARK
from sticky_links.portable.rules import scrub
from sticky_links.scope import find_scope

if TYPE_CHECKING:
    from flowboard.items import OpenItem
    from flowboard.model import Board, Milestone, Phase, Plan

# A path starts a word or follows file://. Inside a web address, /home/x/ is not one.
_START = r"(?:(?<![\w./\\~-])|(?<=file://))"
_ANYONES_HOME = re.compile(_START + r"(?:(?:/home|/Users)/[^\s/]+(?=/)|(?i:[A-Z]:[\\/]Users[\\/])[^\s\\/]+)")
_ANY_FOLDERS = re.compile(_START + r"(?:[A-Za-z]:)?[\\/](?:[^\s\\/]+[\\/])+")
_SHORTEST_TOKEN = 8


class Censor:
    """Makes a project's folder `.`, a home folder `~`, and secrets and the webhook's token `[REDACTED]`."""

    def __init__(self, root: str | None = None) -> None:
        webhook = configured()
        self._token = webhook.token if webhook and len(webhook.token) >= _SHORTEST_TOKEN else None
        self._root, self._home = root, os.path.expanduser("~")

    def text(self, written: str, root: str | None = None) -> str:
        return self._without_places(scrub(written), root)

    def message(self, written: str) -> str:
        """One line of our own output. Of a path only the end stays, since any folder may turn up in an error.

        Secrets are not sought by shape, which would take "Reset password: Doing" for one.
        """
        # Known folders go first, and whole: their names may hold spaces.
        known = (self._root, os.path.dirname(settings.store_file()), settings.state_folder())
        folders = {normal_path(spell(it)) for it in known if it for spell in (os.path.abspath, os.path.realpath)}
        for folder in sorted(folders - {"", normal_path(self._home)}, key=len, reverse=True):
            written = _folder_pattern(folder).sub(folder.rpartition("/")[2], written)
        return _ANY_FOLDERS.sub("", self._without_places(written))

    def notes(self, notes: Iterable[Note]) -> list[Note]:
        return [
            note.replace(
                content=self.text(note.content, note.project_path),
                tags=[self.text(tag, note.project_path) for tag in note.tags],
                dismiss_reason=note.dismiss_reason and self.text(note.dismiss_reason, note.project_path),
            )
            for note in notes
        ]

    def board(self, board: Board) -> Board:
        """The board with the free text that a card or its images show censored.

        An id that is made of censored words would give them away, so it is replaced too.
        """
        named = ((phase, self.text(phase.title)) for phase in board.phases if phase.is_named)
        ids = {phase.id: unaccented(title.casefold()) for phase, title in named if title != phase.title}
        return replace(
            board,
            title=self.text(board.title),
            phases=tuple(self._phase(phase, ids) for phase in board.phases),
            milestone=board.milestone and self._milestone(board.milestone),
            milestones=tuple(map(self._milestone, board.milestones)),
            open_items=tuple(map(self._item, board.open_items)),
            groups=tuple(map(self.text, board.groups)),
            left_out=tuple(replace(part, title=self.text(part.title)) for part in board.left_out),
        )

    def _milestone(self, milestone: Milestone) -> Milestone:
        return replace(milestone, name=self.text(milestone.name))

    def _phase(self, phase: Phase, ids: dict[str, str]) -> Phase:
        """A link that holds a secret is dropped, since it would lead nowhere without it."""
        links = (link for link in phase.links if self.text(link.url) == link.url)
        return replace(
            phase,
            id=ids.get(phase.id, phase.id),
            depends_on=tuple(ids.get(need, need) for need in phase.depends_on),
            waiting_on=tuple(ids.get(need, need) for need in phase.waiting_on),
            may_wait_on=tuple(ids.get(need, need) for need in phase.may_wait_on),
            title=self.text(phase.title),
            goal=self.text(phase.goal),
            description=self.text(phase.description),
            group=phase.group and self.text(phase.group),
            links=tuple(replace(link, text=self.text(link.text)) for link in links),
            papers=tuple(paper._replace(name=self.text(paper.name)) for paper in phase.papers),
            plans=tuple(map(self._plan, phase.plans)),
            open_items=tuple(map(self._item, phase.open_items)),
        )

    def _plan(self, plan: Plan) -> Plan:
        title = self.text(plan.title)
        if plan.wave_name or plan.group:
            plan = replace(plan, wave_name=self.text(plan.wave_name), group=plan.group and self.text(plan.group))
        if title == plan.title:
            return plan
        card, _, name = plan.id.rpartition("/")
        return replace(plan, id=f"{card}/" if is_made_from(name, plan.title) else plan.id, title=title)

    def _item(self, item: OpenItem) -> OpenItem:
        return replace(item, text=self.text(item.text), detail=self.text(item.detail))

    def _without_places(self, written: str, root: str | None = None) -> str:
        if self._token:
            written = written.replace(self._token, MARK)
        if "/" not in written and "\\" not in written:
            return written
        for folder, short in ((root, "."), (self._root, "."), (self._home, "~")):
            if folder and normal_path(folder):
                written = _folder_pattern(folder).sub(short, written)
        return _ANYONES_HOME.sub("~", written)


@lru_cache(maxsize=256)
def _folder_pattern(folder: str) -> re.Pattern[str]:
    """A pattern for the whole folder with either kind of slash, but not for the start of a longer name."""
    parts = map(re.escape, normal_path(folder).split("/"))
    return re.compile(_START + r"[\\/]".join(parts) + r"(?![\w-]|\.\w)", re.IGNORECASE)


@contextmanager
def discreetly(folder: str | None, *, prints_payload: bool) -> Iterator[None]:
    """Keep local paths and the token out of output and errors. A payload, censored already, is left as it is."""
    censor = Censor(os.path.expanduser(find_scope(folder or "").root))
    out = sys.stdout if prints_payload else _Censored(sys.stdout, censor)
    try:
        with redirect_stdout(out), redirect_stderr(_Censored(sys.stderr, censor)):
            yield
    except StickiesError as error:
        raise StickiesError(_lines(error.cause, censor), _lines(error.fix, censor)) from None
    except OSError as error:
        if error.filename:
            error.filename = censor.message(str(error.filename))
        raise


class _Censored(io.TextIOBase):
    def __init__(self, stream: TextIO, censor: Censor) -> None:
        self._stream, self._censor = stream, censor

    def write(self, text: str) -> int:
        self._stream.write(_lines(text, self._censor))
        self._stream.flush()
        return len(text)


def _lines(text: str, censor: Censor) -> str:
    return "\n".join(map(censor.message, text.split("\n")))
