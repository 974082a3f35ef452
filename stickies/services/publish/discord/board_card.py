"""Posting a project's board: once, or whenever `watch` sees something worth telling."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from flowboard.history.changes import changes
from flowboard.model import Board
from renderers.discord.board import GRAPH_FILE, PICTURE_FILE, board_card
from renderers.discord.message import Payload
from renderers.graphs.outlines import graph_of_cards
from renderers.view import View
from stickies.services.notes.reader import NoteReader
from stickies.services.project.activity import activity_of
from stickies.services.project.project import Project
from stickies.services.publish.discord import webhook
from stickies.services.publish.discord.censor import Censor
from stickies.services.publish.discord.last_card import LastCard, Posted, set_gone
from stickies.services.views import Showing, shown_notes, view_with
from sticky_links.scope import find_scope

if TYPE_CHECKING:
    from stickies.services.publish.discord.client import Client

MOST_GRAPH_PHASES = 40
_NEWS = ("moved", "blocked", "needs_you")


class Delivery(NamedTuple):
    """What was sent, or would have been, and a sentence that says what became of it."""

    payload: Payload
    said: str
    warnings: Sequence[str]


class Cards:
    """The cards of one run. Unless it is a dry one, it raises StickiesError at once where there is no webhook."""

    def __init__(
        self,
        *,
        notes: Showing = "committed",
        update: bool = False,
        graph: bool = False,
        picture: bool = False,
        dry_run: bool = False,
    ) -> None:
        self._notes, self._update, self.dry_run = notes, update, dry_run
        self._graph, self._picture = graph, picture
        self._webhook = webhook.configured() if dry_run else webhook.required()
        self._seen: View | None = None
        self._baseline: Board | None = None
        self._owed = False

    def post(self, project: Project, board: Board) -> Delivery:
        """Post the card, with what has changed since the last one."""
        book = NoteReader(find_scope(project.root))
        outcome = self._post(project, self._view(project, board, book))
        return outcome._replace(warnings=[*book.problems, *outcome.warnings])

    def post_news(self, project: Project, board: Board) -> Delivery | None:
        """Post only if a phase has changed column, become blocked or come to need you since the last call.

        The first call compares with the last card, if there is one. Unsent news goes with the next change.
        """
        view, seen = self._view(project, board, NoteReader(find_scope(project.root))), self._seen
        self._seen = view
        if seen is None:
            last = LastCard(project).last(self._webhook)
            before = self._baseline = _board_of(last, view) or view.board
        elif _blocker_notes(view) - _blocker_notes(seen):
            before, self._owed = seen.board, True
        elif (before := seen.board) == view.board:
            return None
        self._owed |= any(change.kind in _NEWS for change in changes(before, view.board))
        if not self._owed:
            return None
        outcome = self._post(project, view)
        self._owed, self._baseline = False, view.board
        return outcome

    def _view(self, project: Project, board: Board, book: NoteReader) -> View:
        censor = Censor(project.root)
        activity = activity_of(project)._replace(snoozes=())  # A snooze is private.
        return view_with(censor.board(board), censor.notes(shown_notes(book, self._notes)), self._notes, activity)

    def _post(self, project: Project, view: View) -> Delivery:
        last_card = LastCard(project)
        picture, warnings = _picture(view) if self._picture else ({}, [])
        if self.dry_run or self._webhook is None:
            before = self._baseline or _board_of(last_card.last(self._webhook), view)
            return Delivery(self._card(view, before, picture), "Nothing was sent.", [*warnings, *last_card.problems])
        files = {**picture, GRAPH_FILE: _graph(view)} if self._graph else picture
        with last_card.turn():
            last = last_card.last(self._webhook)
            payload = self._card(view, _board_of(last, view) or self._baseline, picture)
            message, said = self._send(payload, files, last.message if last and self._update else None)
            last_card.keep(self._webhook, Posted.of(message, view.board))
        set_gone(self._webhook, False)
        return Delivery(payload, said, [*warnings, *last_card.problems])

    def _card(self, view: View, before: Board | None, picture: dict[str, bytes]) -> Payload:
        images = [*picture, GRAPH_FILE] if self._graph else list(picture)
        return board_card(view, changes(before, view.board) if before else (), images=images)

    def _send(self, payload: Payload, files: dict[str, bytes], replacing: str | None) -> tuple[str | None, str]:
        from stickies.services.publish.discord.client import MessageGone

        if replacing is None:
            return self._client.post(payload, files), "Posted the board to Discord."
        try:
            self._client.edit(replacing, payload, files)
        except MessageGone:
            return self._client.post(payload, files), "The last card could not be edited, so a new one was posted."
        return replacing, "Updated the board on Discord."

    @cached_property
    def _client(self) -> Client:
        from stickies.services.publish.discord.client import Client

        return Client(webhook.required())


def _board_of(posted: Posted | None, view: View) -> Board | None:
    return posted.board(view.board) if posted else None


def _blocker_notes(view: View) -> set[tuple[str, str]]:
    return {(item.phase.id, item.note.id) for item in view.needs_you if item.note}


def _graph(view: View) -> bytes:
    from renderers.graphs.images import png

    return png(graph_of_cards(view, most=MOST_GRAPH_PHASES))


def _picture(view: View) -> tuple[dict[str, bytes], list[str]]:
    """The file to attach or, where none can be made, a warning: the card is worth posting without it."""
    from renderers.picture.png import NoPng, png

    try:
        return {PICTURE_FILE: png(view.board)}, []
    except NoPng as error:
        return {}, [f"The card has no picture. {error}"]
