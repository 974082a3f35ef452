"""Ask the doctor, as JSON."""

import json
import os
import re
from pathlib import Path

import pytest


@pytest.fixture
def doctor(run, script, monkeypatch):
    """The findings of one check, each as `status: detail → fix`. Every report must be consistent with itself."""
    monkeypatch.setenv("PATH", str(Path(script).parent), prepend=os.pathsep)

    def ask(name, *args):
        ended = run("doctor", "--json", *args)
        report = json.loads(ended.stdout)
        statuses = [check["status"] for check in report["checks"]]
        assert report["counts"] == {status: statuses.count(status) for status in ("ok", "warn", "bad", "unknown")}
        assert (ended.exit_code, report["ok"]) == ((1, False) if "bad" in statuses else (0, True))
        assert all(("fix" in check) == (check["status"] != "ok") for check in report["checks"])
        found = [check for check in report["checks"] if check["name"] == name]
        text = "\n".join(f"{check['status']}: {check['detail']} → {check.get('fix', '')}" for check in found)
        return re.sub(r"~\S*", lambda path: path[0].replace(os.sep, "/"), text)

    return ask
