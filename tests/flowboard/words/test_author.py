"""What is written for a column reads back as that column, in the same language."""

import pytest

from flowboard.edit.changes import files_after
from flowboard.edit.operations import Move
from flowboard.model import COLUMNS
from flowboard.words.status_words import LANGUAGES, languages_of
from tests.support.boards import files_of, in_memory, rehearsed


@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.written.doing)
@pytest.mark.parametrize("layout", ["gsd", "plain"])
def test_each_language_is_written_so_that_it_reads_back(layout, language):
    roadmap = f"## Phase 1: Hull\nStatus: {language.written.doing}\n"
    files = files_of(roadmap) if layout == "gsd" else in_memory("", {"ROADMAP.md": roadmap})
    for column in COLUMNS:
        applied = rehearsed(layout, files, Move("1", column))
        status = files_after(files, applied.changes).read("ROADMAP.md", 999).decode().split("Status: ")[1].strip()
        assert (applied.board.phases[0].column, language in languages_of(status)) == (column, True), status
