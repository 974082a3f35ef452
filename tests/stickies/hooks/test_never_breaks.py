"""Whatever a host sends or does, a hook ends with 0, and a mistake in the command ends with 1."""

import json
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stickies.install.claude import HOOKS

COMMANDS = [hook.command for hook in HOOKS]
FIELDS = (
    *("cwd", "session_id", "transcript_path", "last_assistant_message", "prompt", "agent_id"),
    *("error", "tool_name", "tool_input", "tool_response", "hook_event_name"),
)
VALUES = (
    st.none() | st.integers() | st.lists(st.booleans(), max_size=2) | st.sampled_from(["", "\0", "\ud800", "x", {}])
)


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("sent", ["", "{torn", "[1]"])
def test_input_that_is_no_event(run, command, sent):
    ended = run(*command.split(), input=sent)
    assert (ended.exit_code, ended.stderr) == (0, "")
    assert ("no JSON" in ended.stdout) if command == "hook stop" else not ended.stdout


@pytest.mark.parametrize("command", COMMANDS)
@settings(max_examples=25)
@given(event=st.dictionaries(st.sampled_from(FIELDS), VALUES, min_size=1))
def test_fields_of_the_wrong_kind(run, command, event):
    ended = run(*command.split(), input=json.dumps(event))
    assert ended.exit_code == 0
    assert "Error:" not in ended.output


def test_a_host_that_stays_silent_and_stops_listening(script, sample):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([script, "hook", "session-start"], cwd=sample, **pipes) as process:
        process.stdout.close()
        assert process.wait(60) == 0
        assert process.stderr.read() == b""


@pytest.mark.parametrize("args", [["hook"], ["hook", "start"], ["checkpoint"], ["log-commit", "now"]])
def test_a_mistaken_command_is_explained_without_blocking(spawn, args):
    ended = spawn(*args)
    assert ended.returncode == 1
    assert f"Usage: stickies {args[0]}" in ended.stderr
