"""The branch that a workflow has checked out: catching up with the server, committing as the bot, and pushing."""

from __future__ import annotations

import os
from base64 import b64encode
from collections.abc import Sequence
from pathlib import Path

from flowboard.errors import StickiesError
from flowboard.git.run import GitError, Result, output, run

BOT_NAME = "github-actions[bot]"
BOT_EMAIL = "41898282+github-actions[bot]@users.noreply.github.com"
SUBJECT = "Refresh the board"

_SECONDS = 120.0
_AS_THE_BOT = {
    "GIT_AUTHOR_NAME": BOT_NAME,
    "GIT_AUTHOR_EMAIL": BOT_EMAIL,
    "GIT_COMMITTER_NAME": BOT_NAME,
    "GIT_COMMITTER_EMAIL": BOT_EMAIL,
}
# A hook that an earlier step installed would be handed the token, and could add files to the commit.
_NO_HOOKS = ("core.hooksPath", os.devnull)


class Branch:
    """The current branch of the repository at `top`. The `token` is sent to the `server` alone."""

    def __init__(self, top: Path, server: str | None, token: str | None) -> None:
        self.top = top
        self._ref = os.fsdecode(run(top, "symbolic-ref", "--quiet", "HEAD").stdout).rstrip("\r\n")
        if not self._ref:
            raise StickiesError(
                "No branch is checked out, as on a tag or a pull request, so there is nowhere to push the board.",
                "Run `refresh` on a push to a branch. For a pull request, use the task `comment` or `check`.",
            )
        self.name = self._ref.removeprefix("refs/heads/")
        self._base = output(top, "rev-parse", "HEAD")
        self._variables = _AS_THE_BOT | _as_variables([_NO_HOOKS, *_authorisation(server, token)])

    def fetch(self) -> str:
        """The commit that the branch is at on the server."""
        fetched = self._git("fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "origin", self._ref)
        if not fetched.ok:
            raise GitError(
                f"Cannot fetch {self.name}: {fetched.complaint}.",
                "Check that the branch is still there, and that the job has `contents: write`.",
            )
        return output(self.top, "rev-parse", "FETCH_HEAD")

    def catch_up(self, tip: str) -> None:
        """Move on to the server's commit, dropping only a commit of ours. Uncommitted work stays as it is."""
        if self._is_ancestor(tip, self._base):
            return
        if not self._is_ancestor(self._base, tip):
            raise StickiesError(
                f"{self.name} was rewritten on the server, or it moved on while an earlier step made a commit.",
                "Start the workflow afresh, or put this step before the one that commits.",
            )
        moved = self._git("checkout", "--quiet", "-B", self.name, tip, "--")
        if not moved.ok:
            raise GitError(
                f"{self.name} has moved on, and this checkout cannot follow: {moved.complaint}.",
                "Start the workflow afresh, or put this step before those that change files.",
            )
        self._base = tip

    def commit(self, names: Sequence[str]) -> list[str]:
        """Commit those of these files that have changed, and nothing else that is staged. Returns their names."""
        self._require("add", "--", *map(literal, names))
        listed = self._require("diff", "--cached", "--name-only", "--no-renames", "-z", "--", *map(literal, names))
        changed = [os.fsdecode(name) for name in listed.stdout.split(b"\0") if name]
        if changed:
            self._require("commit", "--quiet", "--only", "--message", SUBJECT, "--", *map(literal, changed))
        return changed

    def push(self) -> Result:
        return self._git("push", "--quiet", "--no-follow-tags", "origin", f"HEAD:{self._ref}")

    def _is_ancestor(self, commit: str, of: str) -> bool:
        return run(self.top, "merge-base", "--is-ancestor", commit, of).ok

    def _git(self, *args: str) -> Result:
        return run(self.top, *args, seconds=_SECONDS, variables=self._variables)

    def _require(self, *args: str) -> Result:
        result = self._git(*args)
        if not result.ok:
            raise GitError(f"`git {args[0]}` failed: {result.complaint}.", "Check the steps before this one.")
        return result


def literal(name: str) -> str:
    """A path as git must be given it, so that no character in it is a wildcard."""
    return f":(literal){name}"


def _authorisation(server: str | None, token: str | None) -> list[tuple[str, str]]:
    if not (server and token):
        return []
    key = f"http.{server.rstrip('/')}/.extraheader"
    credentials = b64encode(f"x-access-token:{token}".encode()).decode()
    # The empty value drops a header that the checkout has stored: GitHub refuses a request that has two.
    return [(key, ""), (key, f"Authorization: Basic {credentials}")]


def _as_variables(config: list[tuple[str, str]]) -> dict[str, str]:
    """Git's settings as environment variables, after any that are there. Arguments could be read by any process."""
    inherited = os.environ.get("GIT_CONFIG_COUNT", "")
    first = int(inherited) if inherited.isdecimal() else 0
    variables = {"GIT_CONFIG_COUNT": str(first + len(config))}
    for number, (key, value) in enumerate(config, first):
        variables[f"GIT_CONFIG_KEY_{number}"] = key
        variables[f"GIT_CONFIG_VALUE_{number}"] = value
    return variables
