"""The pull request that a workflow is running for, as GitHub Actions describes it."""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import Any

from flowboard.errors import StickiesError
from stickies import settings
from stickies.services.history.pull_requests import PullRequest

_COMMIT = re.compile(r"[0-9a-f]{40}|[0-9a-f]{64}")
_LEAVE_IT = f"Leave {settings.GITHUB_EVENT_PATH.name} as GitHub Actions sets it."


def current_pull_request() -> PullRequest | None:
    """None outside a workflow, and in one that something else started."""
    described = _event().get("pull_request")
    if not described:
        return None
    damaged = StickiesError("The event does not give the pull request's number, base and head.", _LEAVE_IT)
    try:
        base, head = described["base"], described["head"]
        found = PullRequest(int(described["number"]), str(base["sha"]), str(head["sha"]), str(base.get("ref", "")))
    except (KeyError, TypeError, ValueError):
        raise damaged from None
    if not (_COMMIT.fullmatch(found.base) and _COMMIT.fullmatch(found.head)):
        raise damaged
    return found


def _event() -> dict[str, Any]:
    path = settings.GITHUB_EVENT_PATH.path()
    if not path:
        return {}
    try:
        event = json.loads(Path(path).read_bytes())
    except OSError as error:
        raise StickiesError(f"Cannot read the event in {path} ({error.strerror}).", _LEAVE_IT) from None
    except ValueError:
        raise StickiesError(f"The event in {path} is not JSON.", _LEAVE_IT) from None
    return event if isinstance(event, dict) else {}
