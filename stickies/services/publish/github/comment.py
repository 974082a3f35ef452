"""`diff --comment`: what a pull request does to the board, as one comment on it."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import NamedTuple

from flowboard.errors import StickiesError
from renderers.markdown.comment import comment_markdown, marker_of
from stickies import settings
from stickies.services.history.comparisons import comparison
from stickies.services.history.pull_requests import (
    PullRequest,
    before_any_move,
    project_in_review,
    pull_request_comparison,
)
from stickies.services.project.commits import project_with_a_past, repository_of
from stickies.services.project.project import Project
from stickies.services.publish.discord.censor import Censor, discreetly
from stickies.services.publish.github.event import current_pull_request
from stickies.services.publish.github.log import for_a_log

_NOTHING_MOVED = "Nothing moved on the board"


class Outcome(NamedTuple):
    """`said` tells what was done. `to_print` is the comment, where it went nowhere else. Both are safe in a log."""

    said: str
    to_print: str = ""


def comment_on_pull_request(
    folder: str | None = None,
    workstream: str | None = None,
    roadmap: str | None = None,
    refs: Sequence[str] = (),
    *,
    dry_run: bool = False,
) -> Outcome:
    """Post, edit or delete the comment on this run's pull request. `refs` stand in for the pull request's own ends."""
    with _errors_for_a_public_log(), discreetly(folder, prints_payload=True):
        pull = current_pull_request()
        if not (pull or dry_run):
            raise StickiesError(
                "This is not a workflow's run for a pull request, so there is nothing to comment on.",
                "Run it on the `pull_request` event, or see the comment with "
                "`stickies diff main...HEAD --comment --dry-run`.",
            )
        if pull and not refs:
            project = project_in_review(pull, folder, workstream, roadmap)
            earlier = before_any_move(project, pull)
            compared = pull_request_comparison(earlier, project, pull)
        else:
            project = earlier = project_with_a_past(folder, workstream, roadmap)
            compared = comparison(project, refs, None, datetime.now(UTC), is_public=True)
        marker, path = marker_of(_path_in_repository(earlier)), _path_in_repository(project)
        body = comment_markdown(compared, marker, path, Censor(project.root).text) if compared else ""
        if pull and not dry_run:
            return _deliver(pull, marker, body)
    return Outcome("This was a dry run: nothing was sent." if body else f"{_NOTHING_MOVED}: no comment is due.", body)


def _path_in_repository(project: Project) -> str:
    """The plan's path from the top, which is the same in every checkout and differs for each board."""
    path = os.path.join(os.path.realpath(project.root), project.source)
    return os.path.relpath(path, os.path.realpath(repository_of(project).top)).replace(os.sep, "/")


def _deliver(pull: PullRequest, marker: str, body: str) -> Outcome:
    # These load httpx, which a dry run does without.
    from stickies.services.publish.github.access import configured_access
    from stickies.services.publish.github.client import Client, Forbidden
    from stickies.services.publish.github.one_comment import OneComment

    comment = OneComment(Client(configured_access()), pull.number, marker)
    try:
        if body:
            return Outcome(comment.put(body))
        ending = "the comment was deleted" if comment.remove() else "there is no comment"
        return Outcome(f"{_NOTHING_MOVED}, so {ending}.")
    except Forbidden as refusal:
        return _without_permission(body, for_a_log(refusal.cause))


def _without_permission(body: str, reason: str) -> Outcome:
    if not body:
        return Outcome(f"{_NOTHING_MOVED}. This token may not delete an earlier comment, if there is one ({reason}).")
    why = f"This token may not comment ({reason})"
    hint = "That is usual for a fork; otherwise give the job `pull-requests: write`."
    summary = settings.GITHUB_STEP_SUMMARY.path()
    if not summary:
        return Outcome(f"{why}, and there is no job summary, so the text is printed. {hint}", body)
    try:
        with open(summary, "a", encoding="utf-8") as file:
            file.write(f"\n{body}\nThis is here because the job's token may not comment. {hint}\n")
    except OSError as error:
        raise StickiesError(
            f"{why}, and the job summary cannot be written ({error.strerror}).", "Check GITHUB_STEP_SUMMARY."
        ) from None
    return Outcome(f"{why}, so the text is in the job summary. {hint}")


@contextmanager
def _errors_for_a_public_log() -> Iterator[None]:
    try:
        yield
    except StickiesError as error:
        raise StickiesError(for_a_log(error.cause), for_a_log(error.fix)) from None
