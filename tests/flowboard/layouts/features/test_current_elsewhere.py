"""Spec Kit's current feature, where it lies outside `specs/`."""

import json

import pytest

from flowboard.edit.operations import Tick
from stickies import api
from stickies.services import editing
from stickies.services.project.documents import read_documents
from stickies.services.project.project import find_project
from tests.support.folders import write

OPEN = "- [ ] T001 Lay\n"


def project(root, current, files):
    write(root, {".git/HEAD": "", ".specify/feature.json": json.dumps({"feature_directory": current}), **files})
    return find_project(str(root))


@pytest.mark.parametrize("current", ["kiln", "docs/Work/a/b/kiln"])
def test_it_joins_the_other_features_and_can_be_worked_on(tmp_path, current):
    path = f"{current}/tasks.md"
    found = project(tmp_path, current, {"specs/001-shop/tasks.md": OPEN, path: OPEN, "other/tasks.md": OPEN})
    assert {card.id: card.folder for card in api.read_board(tmp_path).phases} == {
        "1": "specs/001-shop",
        "kiln": current,
    }
    assert read_documents(found, [path]) == {path: OPEN}
    assert (found.files().top, found.files().linked) == ("specs", [str(tmp_path / path)])
    editing.apply(found, Tick("kiln/T001"))
    assert (tmp_path / path).read_text() == "- [x] T001 Lay\n"


def test_it_needs_only_a_spec(tmp_path):
    project(tmp_path, "work/kiln", {"work/kiln/spec.md": "Heat."})
    assert [card.folder for card in api.read_board(tmp_path).phases] == ["work/kiln"]


def test_one_outside_the_project_is_not_read(tmp_path):
    write(tmp_path, {"kiln/tasks.md": OPEN})
    project(tmp_path / "shop", "../kiln", {"specs/001-shop/tasks.md": OPEN})
    assert [card.id for card in api.read_board(tmp_path / "shop").phases] == ["1"]
