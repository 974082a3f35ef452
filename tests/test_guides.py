"""The README's and the guides' commands, typed into one shell as they are written."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.paths import REPOSITORY

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="The guides are for a POSIX shell.")

GUIDES = sorted((REPOSITORY / "docs" / "guides").glob("*.md"))
BLOCK = re.compile(r"(?:`(?P<file>[^`\n]+)`:\n\n)?^```(?P<kind>\w+)\n(?P<body>.*?)^```", re.DOTALL | re.MULTILINE)
END = "--- the command has ended ---"


def steps(page):
    """Each command of a page with the output that the page shows. A file to save is a command too."""
    for block in BLOCK.finditer(page):
        if block["kind"] == "markdown":
            yield f"mkdir -p $(dirname {block['file']}); printf %s {shlex.quote(block['body'])} >{block['file']}", ""
        elif block["kind"] == "sh":
            yield from ((line, "") for line in block["body"].splitlines())
        else:
            yield from re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block["body"], re.MULTILINE)


def fits(shown, output):
    """`…` stands for any text. Where nothing is shown, any output will do."""
    pattern = ".*".join(map(re.escape, re.split(r"^…\n|…", shown, flags=re.MULTILINE)))
    return not shown or bool(re.fullmatch(pattern, output, re.DOTALL))


@pytest.fixture
def outputs(tmp_path):
    """Run commands in a repository that has the sample and a remote. The first that fails fails the test."""
    clone = tmp_path / "clone"
    shutil.copytree(REPOSITORY / "sample_planning" / ".planning", clone / "sample_planning" / ".planning")
    (clone / "README.md").write_text("# A project\n")
    start = "git init -q --bare ../seeds.git; git init -q -b main; git add .; git commit -qm Start"
    start += "; git remote add origin ../seeds.git; git push -qu origin main"
    env = os.environ | {"COLUMNS": "100", "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}

    def run(commands):
        lines = ["set -e; exec 2>&1", start, *(f"{command}\n[ $? = 0 ]; echo '{END}'" for command in commands)]
        argv = ["bash", "-c", "\n".join(lines)]
        done = subprocess.run(argv, cwd=clone, env=env, input="", capture_output=True, encoding="utf-8", timeout=300)
        assert done.returncode == 0, done.stdout
        return done.stdout.split(f"{END}\n")[:-1]

    return run


@pytest.mark.parametrize("page", [REPOSITORY / "README.md", *GUIDES], ids=lambda page: page.name)
def test_each_command_works_and_prints_what_the_page_shows(page, outputs):
    text = page.read_text(encoding="utf-8")
    after_the_install = text.rpartition("pipx install")[2]
    commands, shown = zip(*steps(after_the_install), strict=True)
    assert any(shown)
    for command, expected, output in zip(commands, shown, outputs(commands), strict=True):
        assert fits(expected, output), f"$ {command}\n{output}"


def test_other_output_does_not_fit():
    assert fits("One\n…\nRun: …\n", "One\nTwo\nThree\nRun: it\n")
    assert not fits("One\n…\nRun: it\n", "One\nTwo\nRun: that\n")
    assert not fits("One\n", "One\nTwo\n")
