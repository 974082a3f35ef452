"""Hooks run as a host runs them: a real process, with JSON on its standard input."""

import json

import pytest


@pytest.fixture
def hook(spawn, sample):
    """Run a hook in the sample project and return its reply. It must exit with 0 and never block."""

    def invoke(*args, **event):
        ended = spawn(*args, input=json.dumps({"cwd": str(sample), "session_id": "s-1", **event}))
        assert ended.returncode == 0
        assert "Traceback" not in ended.stderr
        reply = json.loads(ended.stdout or "{}")
        assert set(reply) <= {"hookSpecificOutput", "systemMessage"}
        return reply | ({"stderr": ended.stderr} if ended.stderr else {})

    return invoke


@pytest.fixture
def digest(hook):
    """The context of a session start in which nothing goes wrong."""

    def start(**event):
        reply = hook("hook", "session-start", **event)
        assert set(reply) == {"hookSpecificOutput"}
        assert reply["hookSpecificOutput"]["hookEventName"] == "SessionStart"
        return reply["hookSpecificOutput"]["additionalContext"]

    return start
