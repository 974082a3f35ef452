"""The layouts of Spec Kit, OpenSpec and Kiro: a folder for each feature. Their reader loads on first use."""

from __future__ import annotations

import os

from flowboard.layouts.lookalikes import is_template, opening

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from flowboard.files.listing import Files
    from flowboard.layouts.gsd.board.reader import Parser
    from flowboard.model import Board, OpenItem, Phase, Save

# Many projects have a `specs` folder of tests, so only this many of its entries are looked into.
MOST_LOOKED_AT = 200


class FeatureFolders:
    """One tool's folders, which usually lie in `base`. `signs` are the files that describe a feature."""

    MAIN_FILES = ("tasks.md",)

    def __init__(self, name: str, base: str, *signs: str) -> None:
        self.NAME, self.base, self.signs = name, base, signs

    def holds(self, path: str, *names: str) -> bool:
        """Whether a folder in `path` has one of these files."""
        for parent in (path, os.path.join(path, "archive")):
            for feature in _listed(parent)[:MOST_LOOKED_AT]:
                folder = os.path.join(parent, feature)
                found = [name for name in _listed(folder) if name.lower() in names and not is_template(feature)]
                if found and (self is not SPEC_KIT or _is_spec_kits(folder, found)):
                    return True
        return False

    def inputs(self) -> tuple[str, ...]:
        """The Markdown files at the top of each feature's folder."""
        return ("*/*.md", "archive/*/*.md") if self is OPENSPEC else ("*/*.md",)

    def read(self, files: Files, parser: Parser | None = None) -> Board:
        """The board of those folders."""
        from flowboard.layouts.features.reader import read

        return read(files, self.NAME, self.signs).board

    def command(self, board: Board, subject: Phase | OpenItem | None, prefix: str | None = None) -> str | None:
        """The tool's own command that comes next."""
        from flowboard.layouts.features.commands import next_command
        from flowboard.model import OpenItem

        return None if isinstance(subject, OpenItem) else next_command(board, subject, prefix)

    def is_unchecked(self, board: Board, phase: Phase) -> bool:
        """False: these tools record no check."""
        return False

    def ahead(self, board: Board, saves: Sequence[Save]) -> tuple[str, str] | None:
        """None: every folder is on the board."""
        return None


SPEC_KIT = FeatureFolders("speckit", "specs", "spec.md")
OPENSPEC = FeatureFolders("openspec", "openspec/changes", "proposal.md")
KIRO = FeatureFolders("kiro", ".kiro/specs", "requirements.md", "bugfix.md")
TOOLS = (SPEC_KIT, OPENSPEC, KIRO)


def features_in(folder: str) -> list[tuple[FeatureFolders, str]]:
    """Each tool that has a feature in its usual place in this folder, with that place."""
    return [(t, t.base) for t in TOOLS if t.holds(os.path.join(folder, t.base), *t.signs, *t.MAIN_FILES)]


def tool_of(path: str) -> FeatureFolders | None:
    """Whose features a folder holds, wherever it lies: by its name, else by the files in it."""
    ending = path.replace(os.sep, "/")
    by_name = (tool for tool in TOOLS[::-1] if ending.endswith(f"/{tool.base}"))
    found = (tool for tool in by_name if tool.holds(path, *tool.signs, *tool.MAIN_FILES))
    by_files = (tool for tool in TOOLS if tool.holds(path, *tool.signs))
    return next(found, None) or next(by_files, SPEC_KIT if SPEC_KIT.holds(path, *SPEC_KIT.MAIN_FILES) else None)


def _is_spec_kits(folder: str, files: list[str]) -> bool:
    """Whether it is named like `001-login` or has tasks with boxes, which the specs of an API or a format do not."""
    number, dash, _ = os.path.basename(folder).partition("-")
    if dash and number.isdecimal() and len(number) >= 3:
        return True
    lists = (opening(os.path.join(folder, name), 65_536) for name in files if name.lower() == "tasks.md")
    return any(box in text for text in lists for box in (b"[ ]", b"[x]", b"[X]"))


def _listed(folder: str) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except OSError:
        return []
