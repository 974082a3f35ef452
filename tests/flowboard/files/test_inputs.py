"""Which files are listed, and when a listing may be trusted."""

import os
import time

import pytest

from flowboard.files.disk import DiskFiles
from flowboard.files.inputs import Inputs
from flowboard.layouts.gsd import places

INPUTS = Inputs(*places.INPUTS)
WANTED = ["Phases/01-a/01-01-PLAN.MD", "Roadmap.md", "milestones/v1-phases/01-a/plans/PLAN-01.md"]
UNWANTED = ["phases/01-a/data.csv", "phases/01-a/b/c/deep.md", "spikes/node_modules/x/README.md", "old-roadmap.md"]


def test_the_disk_and_a_list_of_names_give_the_same_inputs(tmp_path):
    for name in WANTED + UNWANTED:
        (tmp_path / "plan" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "plan" / name).touch()
    assert DiskFiles(str(tmp_path), "plan", INPUTS).names() == WANTED == INPUTS.among(WANTED + UNWANTED)


@pytest.mark.parametrize(("age", "settled"), [(0.001, False), (60, True)])
def test_a_listing_is_not_settled_while_a_file_could_be_saved_again_unseen(tmp_path, monkeypatch, age, settled):
    (tmp_path / "a.md").touch()
    listed = os.stat(tmp_path / "a.md").st_ctime_ns + int(age * 1e9)
    monkeypatch.setattr(time, "time_ns", lambda: listed)
    assert DiskFiles(str(tmp_path), "", Inputs("*.md")).settled() is settled
