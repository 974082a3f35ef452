"""Put a project's workflow into its repository, or take it out."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from flowboard.errors import StickiesError
from flowboard.files.safe_write import create_file, make_folder, remove_file, replace_file
from flowboard.layouts.finding import board_root, repository_of
from stickies.install.github import address, survey
from stickies.install.github.workflow import STEM, Workflow, as_text, choices_in, file_of, objection, text_of
from stickies.services.project.project import Project, find_project, home_folder, real_folder


class Choices(NamedTuple):
    """What was typed. Whatever is None stays as an earlier run left it."""

    folder: str | None = None
    workstream: str | None = None
    roadmap: str | None = None
    action: str | None = None
    pages: bool | None = None


class WorkflowFile:
    """Where a project's workflow belongs, and what is there now."""

    def __init__(self, top: Path, root: str | Path) -> None:
        self.top, self.project = top, survey.from_top(top, root)
        self.name = file_of(self.project)
        self.path = top / self.name
        if not self.path.resolve().is_relative_to(top):
            raise StickiesError(f"{self.name} leads out of the repository.", "Replace the link with an ordinary file.")
        self._data = self.path.read_bytes() if self.path.exists() else None
        self.text = None if self._data is None else as_text(self._data)

    def require_ours(self, fix: str) -> None:
        if self.text is not None and (reason := objection(self.text, self.name)):
            raise StickiesError(f"{reason}, so it was left alone.", fix)

    def write(self, text: str) -> None:
        make_folder(self.path.parent)
        if self._data is None:
            create_file(self.path, text.encode())
        else:
            newline = "\r\n" if b"\r\n" in self._data else "\n"
            replace_file(self.path, text.replace("\n", newline).encode(), expect=self._data)

    @property
    def siblings(self) -> list[str]:
        """The workflows of the repository's other projects."""
        return sorted(path.name for path in self.path.parent.glob(f"{STEM}*.yml") if path != self.path)

    def remove(self) -> None:
        """Delete the file, and its folders if nothing else is in them."""
        remove_file(self.path, expect=self._data)
        with suppress(OSError):
            self.path.parent.rmdir()
            self.path.parent.parent.rmdir()


class Setup(NamedTuple):
    """The workflow that a project should have."""

    project: Project
    file: WorkflowFile
    workflow: Workflow
    text: str


def prepare(choices: Choices) -> Setup:
    """The workflow for these choices. Nothing is written."""
    top = _top_of(real_folder(choices.folder))
    project = _project(top, choices)
    file = WorkflowFile(top, project.root)
    earlier = choices_in(file.text or "")
    readme = survey.readme_of(top, project)
    workflow = Workflow(
        action=_action(choices.action, earlier.action, file),
        branch=survey.default_branch(top, earlier.branch),
        pages=earlier.pages if choices.pages is None else choices.pages,
        project=file.project,
        roadmap=survey.roadmap_to_name(top, project),
        readme=survey.from_top(top, readme) if readme else "",
        paths=survey.watched(top, project),
    )
    return Setup(project, file, workflow, text_of(workflow))


def unwatched(project: Project) -> list[str]:
    """What the board is made from, and yet starts no run of the workflow that we wrote for it."""
    file = WorkflowFile(_top_of(project.root), project.root)
    if file.text is None or objection(file.text, file.name):
        return []
    watched = choices_in(file.text).paths
    return [path for path in survey.watched(file.top, project) if path not in watched]


def nearest_file(folder: str | None) -> WorkflowFile:
    """The workflow of the project that a folder lies in, even where its roadmap has gone."""
    place = Path(real_folder(folder))
    top = _top_of(str(place))
    root = Path(board_root(str(place), home_folder()) or top)
    while place not in (top, root) and not WorkflowFile(top, place).path.exists():
        place = place.parent
    return WorkflowFile(top, place)


def _top_of(folder: str) -> Path:
    top = repository_of(folder, home_folder())
    if top is None:
        raise StickiesError(f"{folder} is not in a git repository.", "Run this in a clone, or run `git init` first.")
    return Path(top)


def _project(top: Path, choices: Choices) -> Project:
    folder, roadmap = choices.folder, choices.roadmap
    if roadmap is None and choices.workstream is None:
        file = nearest_file(folder)
        earlier = choices_in(file.text or "").roadmap
        if earlier and Path(top, file.project, earlier).exists():
            folder, roadmap = str(top / file.project), earlier
    project = find_project(folder, choices.workstream, roadmap)
    if not Path(project.root).is_relative_to(top):
        raise StickiesError(
            f"The roadmap is in {project.root}, outside this repository.", "Run this in the repository that has it."
        )
    return survey.as_cloned(project)


def _action(typed: str | None, earlier: str, file: WorkflowFile) -> str:
    if typed is not None:
        return address.checked(typed)
    if address.is_address(earlier):
        return earlier
    if found := address.installed():
        return found
    file.require_ours("Delete it to start afresh.")
    raise StickiesError(
        "This stickies was not installed from a commit on GitHub, so the Action's address is not known.",
        "Give it with --action OWNER/REPO@REF: the repository of stickies on GitHub, and a commit or tag.",
    )
