"""Tell the user what the workflow will do, and what is left for them to do."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from flowboard.errors import StickiesError
from flowboard.git.tracked import is_ignored
from stickies.install.github.setup import Setup
from stickies.install.github.survey import from_top
from stickies.services.publish.action.files import Files, Request, names_to_commit
from stickies.services.publish.action.readme import image_line, picture_line
from stickies.services.publish.board_files import Options, has_markers
from stickies.services.publish.outputs import is_ours
from stickies.services.publish.tracked_files import is_left_out

_PAGES = (
    "The repository's owner must first enable Pages: Settings > Pages > Source: GitHub Actions.",
    "The site replaces any that Pages serves now, and is public even if the repository is private.",
)


class FirstRun:
    """What the workflow's first run will write, found without writing it."""

    def __init__(self, setup: Setup) -> None:
        self._setup, self._top = setup, setup.file.top
        self._readme = self._top / setup.workflow.readme if setup.workflow.readme else None
        request = Request(Options(picture=True, badge=True), readme=self._readme)
        self._files = Files(setup.project, request, lambda warning: None)
        self._written: list[Path] = []
        self.warnings: list[str] = []
        try:
            outputs = self._files.outputs(may_add_picture=True)
            self._written = [output.path for output in outputs]
            names_to_commit(self._top, outputs)
            self.warnings += [*self._uncommitted(), *self._left_behind()]
        except StickiesError as error:
            self.warnings.append(f"As things are, the run will fail. {error}")
        if is_ignored(self._top, setup.file.name):
            self.warnings.append(f"Git ignores {setup.file.name}. Add it with `git add --force`.")

    def _uncommitted(self) -> Iterator[str]:
        project = self._setup.project
        if is_left_out(Path(project.root, project.roadmap)):
            yield f"Git does not track {project.roadmap} yet. Commit it too, or the run will find no plan."
        if names := ", ".join(path.name for path in self._written if path.exists() and is_left_out(path)):
            yield f"Git does not track {names}. Commit or delete that, or it will be in the way of your next pull."

    def _left_behind(self) -> Iterator[str]:
        """Generated files that were made with other flags, or of another workstream."""
        others = [path for path in sorted(self._files.main.path.parent.glob("BOARD.*")) if path not in self._written]
        ours = [path for path in others if path.is_file() and is_ours(path.read_bytes(), or_empty=False)]
        if names := ", ".join(path.name for path in ours if not is_ignored(self._top, from_top(self._top, path))):
            yield (
                f"The workflow will not refresh {names}. Delete that and any link to it, or give the flags that "
                "write it in the Action's input `options`."
            )

    def lines(self) -> Iterator[str]:
        workflow, files = self._setup.workflow, self._files.main
        yield f"Once you commit and push it, the Action {workflow.action} will:"
        yield f"  commit {files.path.name}, a picture and a badge to {workflow.branch} when {self._source()} changes"
        if self._readme and has_markers(self._readme.read_bytes(), self._readme):
            yield f"  refresh the board between the markers in {workflow.readme}"
        elif self._readme in self._written:
            yield f"  add the picture to the end of {workflow.readme}, once: you may move it or take it out"
        yield "  comment on each pull request that moves the board"
        if workflow.pages:
            yield "  publish the board as a site"
            yield from ("", *_PAGES)
        yield from ("", "Its commits reach you with `git pull`.")
        if self._setup.project.is_snapshot:
            yield from (
                "",
                "GitHub sees only the snapshot. Renew that with `stickies board --snapshot`, and commit it.",
            )
        readme = self._readme or files.path
        yield from ("", "To place the picture or the badge yourself:")
        yield f"  {picture_line(files.beside('picture'), files.path, readme)}"
        yield f"  {image_line('Progress', files.beside('badge'), files.path, readme)}"

    def _source(self) -> str:
        project = self._setup.project
        return "the snapshot" if project.is_snapshot else project.source
