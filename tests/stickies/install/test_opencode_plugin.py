import json
import shutil
import subprocess
from datetime import datetime
from pathlib import Path

import pytest

from stickies.install import wiring
from stickies.install.hosts import hosts
from stickies.install.parts import Request
from stickies.install.programs import Programs

pytestmark = [
    pytest.mark.skipif(not shutil.which("node"), reason="Running the OpenCode plugin needs node."),
    pytest.mark.parametrize("version", ["1", "2"]),
]


def play(home, cli, version):
    opencode = [host for host in hosts() if host.name == "opencode"]
    wiring.install(opencode, Request(Programs(str(cli), "/bin/stickies-mcp")), datetime(2026, 12, 25))
    module = shutil.copy(home / ".config/opencode/plugins/stickies.js", home / "stickies.mjs")
    argv = ["node", Path(__file__).with_name("opencode_session.mjs"), module, version]
    return json.loads(subprocess.run(argv, capture_output=True, check=True, timeout=60).stdout)


def test_a_session_gets_the_digest_and_is_checkpointed(home, fake, version):
    prompts = play(home, fake(home / 'my "bin" \\1 $é' / "stickies"), version)
    assert prompts == [["digest at startup"], ["digest at startup"], ["digest at compact"]]
    calls = fake.calls()
    assert [" ".join(call["argv"][1:]) for call in calls] == [
        "hook session-start",
        "log-commit",
        "checkpoint pre_compact",
        "hook session-start",
        "hook session-end",
    ]
    assert {(call["input"]["cwd"], call["input"]["session_id"]) for call in calls} == {("/project", "ses_1")}
    assert calls[1]["input"]["tool_input"] == {"command": "git commit -m 'é $HOME'"}


def test_a_missing_or_failing_program_does_not_break_the_agent(home, fake, version):
    assert play(home, home / "gone" / "stickies", version) == [[], [], []]
    assert play(home, fake(home / "stickies", exit_code=1), version) == [[], [], []]
