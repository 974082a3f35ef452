"""The one way to run git: no shell, no prompt, and a time limit. The hooks load this, so it imports little."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
from contextlib import suppress

from flowboard.errors import StickiesError

SECONDS = 30.0

_NO_PROMPTS = {
    "GIT_TERMINAL_PROMPT": "0",
    "GCM_INTERACTIVE": "never",
    "SSH_ASKPASS_REQUIRE": "never",
    "GIT_OPTIONAL_LOCKS": "0",
    "LC_ALL": "C",
}
# Inside a git hook these name the hook's repository, which need not be the one in `folder`.
_OTHER_REPOSITORY = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")


class GitError(StickiesError):
    """Git is missing, took too long or refused."""


class Result:
    """A finished git command."""

    def __init__(self, code: int, stdout: bytes, stderr: str) -> None:
        self.code, self.stdout, self.stderr = code, stdout, stderr

    @property
    def ok(self) -> bool:
        return self.code == 0

    @property
    def text(self) -> str:
        """The output without its final line break."""
        return self.stdout.decode("utf-8", "replace").rstrip("\r\n")

    @property
    def complaint(self) -> str:
        """Git's own reason for failing, on one line and without its hints."""
        lines = [line.strip() for line in (self.stderr or self.text).splitlines() if line.strip()]
        errors = [line for line in lines if line.startswith(("fatal:", "error:", "!", "remote:", "ssh:"))]
        reasons = (line.removeprefix("fatal: ").removeprefix("error: ") for line in (errors or lines)[:2])
        return "; ".join(" ".join(reason.split()).rstrip(".:") for reason in reasons)[:400] or f"exit code {self.code}"


def environment() -> dict[str, str]:
    """The environment for a git process: it asks nothing, and works on the folder that it is given."""
    return {name: value for name, value in os.environ.items() if name not in _OTHER_REPOSITORY} | _NO_PROMPTS


def run(
    folder: str | os.PathLike[str],
    *args: str,
    input: bytes = b"",
    seconds: float = SECONDS,
    variables: dict[str, str] | None = None,
) -> Result:
    """Run `git ARGS` in a folder. A non-zero exit is a result, and only a missing or stuck git raises."""
    try:
        process = subprocess.Popen(
            ["git", "-C", os.fspath(folder), *args],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=environment() | (variables or {}),
            start_new_session=True,  # Without a terminal, ssh cannot ask for a passphrase.
        )
    except OSError as error:
        raise GitError(f"Cannot run git ({error.strerror}).", "Install git and put it on your PATH.") from error
    with process:
        try:
            stdout, stderr = process.communicate(input, timeout=seconds)
        except subprocess.TimeoutExpired:
            raise GitError(f"`git {args[0]}` in {folder} took over {seconds:g} s.", "Try it there by hand.") from None
        finally:
            if process.poll() is None:
                _stop(process)
    return Result(process.returncode, stdout, stderr.decode("utf-8", "replace"))


def output(folder: str | os.PathLike[str], *args: str, seconds: float = SECONDS) -> str:
    """What `git ARGS` prints. A non-zero exit raises GitError with git's reason."""
    result = run(folder, *args, seconds=seconds)
    if not result.ok:
        raise GitError(f"`git {args[0]}` failed in {folder}: {result.complaint}.")
    return result.text


def _stop(process: subprocess.Popen[bytes]) -> None:
    """End git and its helpers, first in a way that lets it remove its lock files."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, subprocess.TimeoutExpired):
            os.killpg(process.pid, signal.SIGTERM)
            process.wait(2)
    process.kill()
