"""The console script passes its arguments on as they were typed. Only on Windows would click change them."""

import json
from pathlib import Path


def test_variables_and_wildcards_in_a_note_stay_text(spawn, monkeypatch):
    monkeypatch.setenv("REGION", "north")
    Path("chart.py").touch()
    assert spawn("add", "Set $REGION or %REGION% in", "*.py", "~").returncode == 0
    [note] = json.loads(spawn("export", "-f", "-").stdout)["stickies"]
    assert note["content"] == "Set $REGION or %REGION% in *.py ~"


def test_a_folder_may_still_start_with_a_tilde(spawn, home):
    (home / "harbour").mkdir()
    assert spawn("handoff", "-p", "~/harbour").returncode == 0
