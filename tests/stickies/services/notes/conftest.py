"""A project whose notes are linked to its cards."""

from pathlib import Path

import pytest

from tests.support.linked import Linked


@pytest.fixture
def plan(run):
    Path(".stickies").mkdir()
    Path(".stickies/notes.json").write_text('{"notes": []}')
    return Linked(run)
