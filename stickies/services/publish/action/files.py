"""The files that the Action writes for a project."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from flowboard.errors import StickiesError
from flowboard.git.tracked import is_ignored, is_in_lfs
from stickies.services.notes.notebook import Notebook
from stickies.services.project.lifetime import Wanted, wanted_board
from stickies.services.project.project import Project
from stickies.services.publish.action.readme import is_owed_the_picture, with_picture
from stickies.services.publish.board_files import BoardFiles, Options, has_markers
from stickies.services.publish.outputs import Output, existing

Log = Callable[[str], None]


class Request(NamedTuple):
    """Which files are asked for, of which board, and the README that shows it."""

    options: Options
    scope: Wanted = Wanted()
    readme: Path | None = None


class Files:
    """The outputs of a request, as the project is at this moment."""

    def __init__(self, project: Project, request: Request, log: Log) -> None:
        self._project, self._request, self._log = project, request, log
        self._book = Notebook(project.root)
        self._board = None if request.scope == Wanted() else wanted_board(project, request.scope)
        self.main = self._written_with(request.options)

    def outputs(self, *, may_add_picture: bool = False) -> list[Output]:
        """Everything to write. The README is among it only if it has to change."""
        try:
            outputs = self.main.outputs()
        except StickiesError as error:
            if " -o" in error.fix:
                raise StickiesError(error.cause, f"{error.fix} Give such a flag in the input `options`.") from error
            raise
        in_readme = self._in_readme(outputs, may_add_picture)
        for problem in dict.fromkeys(self._book.problems):
            self._log(f"Warning: {problem}")
        return [*outputs, *in_readme]

    def _in_readme(self, outputs: list[Output], may_add_picture: bool) -> list[Output]:
        readme, options = self._request.readme, self._request.options
        if readme is None or any(os.path.realpath(it.path) == os.path.realpath(readme) for it in outputs):
            return []
        old = existing(self._project, readme)
        if old is None:
            self._log(f"Warning: There is no {readme.name} to show the board. Correct the input `readme`.")
            return []
        if has_markers(old, readme):
            block = self._written_with(Options(out=str(readme), svg=options.svg, notes=options.notes))
            return [output for output in block.outputs() if output.stale]
        picture = self.main.beside("picture")
        if may_add_picture and options.picture and is_owed_the_picture(old, picture, readme):
            return [Output(readme, old, with_picture(old, picture, self.main.path, readme))]
        return []

    def _written_with(self, options: Options) -> BoardFiles:
        return BoardFiles(self._project, options, self._book, self._board)


def names_to_commit(top: Path, outputs: list[Output]) -> list[str]:
    """Each output's path from the top of the repository. One that cannot be committed is refused."""
    names = []
    for output in outputs:
        real = Path(os.path.realpath(output.path))
        if not real.is_relative_to(top):
            raise StickiesError(f"{output.path} is outside the repository.", "Name a file inside it.")
        names.append(real.relative_to(top).as_posix())
    if ignored := [name for name in names if is_ignored(top, name)]:
        raise StickiesError(
            f"Git ignores {', '.join(ignored)}, which the Action would commit.",
            f"Stop ignoring it, as with the line `!/{ignored[0]}` at the end of .gitignore.",
        )
    if kept_apart := [name for name in names if is_in_lfs(top, name)]:
        raise StickiesError(
            f"Git LFS would take {', '.join(kept_apart)}, and the Action uploads nothing to it.",
            "Add the line `BOARD*.svg !filter !diff !merge text` at the end of .gitattributes, or one like it.",
        )
    return names
