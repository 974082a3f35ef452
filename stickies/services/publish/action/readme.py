"""The board in a README: between its markers, or else as a picture that is added once."""

from __future__ import annotations

import os
from pathlib import Path
from urllib.parse import quote

from flowboard.files.encoding import decode
from flowboard.git.run import run
from stickies.services.publish.action.branch import BOT_EMAIL, SUBJECT, literal

HEADING = "## Project board"


def image_line(label: str, image: Path, board: Path, readme: Path) -> str:
    """The Markdown that shows an image in the README, as a link to the board."""
    return f"[![{label}]({_link(image, readme)})]({_link(board, readme)})"


def picture_line(picture: Path, board: Path, readme: Path) -> str:
    return image_line("The roadmap as a board", picture, board, readme)


def with_picture(data: bytes, picture: Path, board: Path, readme: Path) -> bytes:
    """The README with the picture at its end. Every byte that it had stays."""
    source = decode(data, str(readme))
    newline = "\r\n" if "\r\n" in source.text else "\n"
    text = source.text
    while text.strip() and not text.endswith(newline * 2):
        text += newline
    return source.encode(text + newline.join([HEADING, "", picture_line(picture, board, readme), ""]))


def is_owed_the_picture(data: bytes, picture: Path, readme: Path) -> bool:
    """Whether the README has never shown the board. Whoever moved it or took it out again is not overruled."""
    name = quote(picture.name)
    if name in decode(data, str(readme)).text:
        return False
    real = Path(os.path.realpath(readme))
    if run(real.parent, "rev-parse", "--is-shallow-repository").text == "true":
        # The README's past is out of sight, so only the run that first commits the picture adds it.
        return not run(picture.parent, "ls-files", "--", literal(picture.name)).stdout
    by_the_action = ("--fixed-strings", f"--author={BOT_EMAIL}", f"--grep={SUBJECT}")
    return not (_has_commit(real, *by_the_action) or _has_commit(real, f"-S{name}"))


def _has_commit(file: Path, *conditions: str) -> bool:
    return bool(run(file.parent, "log", "--max-count=1", "--format=%H", *conditions, "--", literal(file.name)).stdout)


def _link(target: Path, readme: Path) -> str:
    return quote(os.path.relpath(target, readme.parent).replace(os.sep, "/"))
