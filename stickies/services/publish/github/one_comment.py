"""Keeping exactly one comment of ours on a pull request, or none."""

from __future__ import annotations

import time
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from stickies.services.publish.github import client
from stickies.services.publish.github.client import Client, NoAnswer, NotFound


class _Comment(NamedTuple):
    id: int
    body: str


class OneComment:
    """A comment is ours if the token's own account wrote it and its first line is the marker."""

    def __init__(self, github: Client, number: int, marker: str) -> None:
        self._github, self._number, self._marker = github, number, marker
        self._path = f"issues/{number}/comments"

    def remove(self) -> bool:
        """Delete it. Returns whether there was one."""
        ours = self._ours()
        self._delete(ours)
        return bool(ours)

    def put(self, body: str) -> str:
        """Post or edit it. Returns a sentence that says which."""
        place = f"pull request {self._number}"
        if ours := self._ours():
            with suppress(NotFound):  # Somebody has deleted it since it was listed.
                was_edited = self._keep_oldest(ours, body)
                return f"Updated the comment on {place}." if was_edited else f"The comment on {place} is up to date."
        self._post(body)
        # Another run may have posted at the same moment. Both then keep the same one.
        if len(ours := self._ours()) > 1:
            self._keep_oldest(ours, body)
        return f"Commented on {place}."

    def _post(self, body: str) -> None:
        """A post that got no answer may have arrived, so it is looked for before it is sent again."""
        for pause in (*client.BACKOFF_SECONDS, None):
            try:
                self._github.write("POST", self._path, {"body": body})
                return
            except NoAnswer:
                time.sleep(pause or client.PAUSE_SECONDS)
                if ours := self._ours():
                    self._keep_oldest(ours, body)
                    return
                if pause is None:
                    raise

    def _keep_oldest(self, ours: list[_Comment], body: str) -> bool:
        """Returns whether it had to be edited."""
        oldest, *duplicates = ours
        is_stale = oldest.body.replace("\r\n", "\n").strip() != body.strip()
        if is_stale:
            self._github.write("PATCH", f"issues/comments/{oldest.id}", {"body": body})
        self._delete(duplicates)
        return is_stale

    def _delete(self, comments: list[_Comment]) -> None:
        for comment in comments:
            with suppress(NotFound):  # Another run was quicker.
                self._github.write("DELETE", f"issues/comments/{comment.id}")

    def _ours(self) -> list[_Comment]:
        """Oldest first. One that two pages both list counts once."""
        found = {}
        for item in self._github.listed(self._path):
            match item:
                case {"id": int(number), "body": str(body), "user": {"login": author}}:
                    if body.startswith(self._marker) and author == self._login:
                        found[number] = _Comment(number, body)
        return sorted(found.values())

    @cached_property
    def _login(self) -> str:
        return self._github.login()
