"""Agents' histories, and the prompt hook as Claude Code calls it."""

import json

import pytest

from stickies.hooks.prompt import for_prompt
from tests.support.paths import FIXTURES


@pytest.fixture
def histories():
    return FIXTURES / "histories"


@pytest.fixture
def transcript(tmp_path):
    """Append a reply to the transcript of the session `one`."""

    def say(text, end="\n"):
        with (tmp_path / "one.jsonl").open("a", encoding="utf-8") as file:
            file.write(json.dumps({"type": "assistant", "message": {"content": text}}) + end)

    return say


@pytest.fixture
def prompt(tmp_path):
    def submit(text, session="one", folder="."):
        event = {"session_id": session, "transcript_path": str(tmp_path / f"{session}.jsonl"), "prompt": text}
        return for_prompt(event, str(folder))

    return submit
