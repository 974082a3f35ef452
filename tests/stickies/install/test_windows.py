"""What set-up does differently on Windows."""

import json
import os
import shutil
import subprocess
import sys
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stickies.install import wiring
from stickies.install.hosts import hosts
from stickies.install.parts import Request
from stickies.install.programs import Programs, cli_words, quoted

USUAL = "AppData/Roaming/Claude/claude_desktop_config.json"
PACKAGE = "AppData/Local/Packages/Claude_a1b2"
PRIVATE = f"{PACKAGE}/LocalCache/Roaming/Claude/claude_desktop_config.json"


@given(st.text("ab é'’“$`!%&;#@(){}[],~", min_size=1))
def test_a_quoted_path_is_recognised_again(user):
    program = f"C:/Users/{user}/stickies.exe"
    assert cli_words(f"{quoted(program)} hook stop") == [program, "hook", "stop"]


@pytest.mark.parametrize("shell", ["sh", "bash", "pwsh"])
def test_each_shell_starts_a_quoted_path(fake, tmp_path, shell):
    if not shutil.which(shell):
        pytest.skip(f"This needs {shell}.")
    users = ["Jo", "Jo Doe", "José", "O'Neil", "O’Neil", "a$b `c", "R&D (x86); #1", "a,b@{c}"]
    programs = [fake(tmp_path / user / "stickies.exe") for user in users]
    # Without its drive, the quoted path leads to a file on this system.
    script = "\n".join(f"{quoted(f'C:{program}').removeprefix('C:')} hook stop" for program in programs)
    subprocess.run([shell, "-c", script], check=True, input=b"", env={**os.environ, "POWERSHELL_TELEMETRY_OPTOUT": "1"})
    assert len(fake.calls()) == len(users)


def test_commands_that_start_with_a_quote_are_mended(home):
    cli = "C:/Jo Doe/stickies.exe"
    stop = [{"hooks": [{"type": "command", "command": f"'{cli}' hook stop"}]}]
    (file := home / ".claude/settings.json").parent.mkdir()
    file.write_text(json.dumps({"hooks": {"Stop": stop}, "statusLine": {"command": f"'{cli}' status --no-link"}}))
    wiring.install(hosts()[:1], Request(Programs(cli, "C:/Jo Doe/stickies-mcp.exe")), datetime(2026, 12, 25))
    wired = json.loads(file.read_text())
    assert wired["statusLine"]["command"] == 'C:/Jo" "Doe/stickies.exe status --no-link'
    assert wired["hooks"]["Stop"] == [{"hooks": [{"type": "command", "command": 'C:/Jo" "Doe/stickies.exe hook stop'}]}]


@pytest.mark.parametrize(
    ("present", "wired"),
    [
        ([], [USUAL]),
        ([f"{PACKAGE}/settings.dat"], [PRIVATE]),
        ([PRIVATE], [PRIVATE]),
        ([f"{PACKAGE}/settings.dat", USUAL], [USUAL]),
        ([PRIVATE, USUAL], [PRIVATE, USUAL]),
    ],
)
def test_claude_desktops_packaged_build_has_its_own_settings(home, monkeypatch, present, wired):
    for name in present:
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text("{}")
    monkeypatch.setattr(sys, "platform", "win32")
    assert [part.path for part in hosts()[-1].parts] == [home / name for name in wired]
