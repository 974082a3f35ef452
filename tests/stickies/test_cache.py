"""The cache forgets what other code has put in it."""

import shutil
import subprocess
import sys

import pytest

from tests.support.paths import REPOSITORY

PROGRAM = "from stickies import cache; print(cache.recall('slot', 1)); cache.keep('slot', 1, 'kept')"


@pytest.mark.parametrize("pattern", ["stickies/hooks/run.py", "flowboard/model.py", "renderers/**/drawer.html.jinja"])
def test_an_edit_at_any_depth_of_the_code_empties_the_cache(tmp_path, pattern):
    for package in ("flowboard", "renderers", "sticky_links", "stickies"):
        shutil.copytree(REPOSITORY / package, tmp_path / package, ignore=shutil.ignore_patterns("__pycache__"))

    def recalled():
        return subprocess.check_output([sys.executable, "-c", PROGRAM], cwd=tmp_path, text=True).strip()

    assert [recalled(), recalled()] == ["None", "kept"]
    with next(tmp_path.glob(pattern)).open("a") as file:
        file.write("\n")
    assert recalled() == "None"
