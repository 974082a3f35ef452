"""What the workflow has to know of a repository: its default branch, the plan that a clone has, and the README."""

from __future__ import annotations

import os
from pathlib import Path

from flowboard.errors import StickiesError
from flowboard.git.run import run
from flowboard.git.tracked import is_ignored
from flowboard.layouts import choice
from flowboard.layouts.finding import plan_of
from flowboard.layouts.registry import LAYOUTS
from stickies.install.github.workflow import pattern
from stickies.services.notes.notebook import Notebook
from stickies.services.project.project import Project
from stickies.services.publish.action.branch import literal
from sticky_links.portable.paths import STORE

_USUAL_BRANCHES = ("main", "master")
# GitHub shows the first that it finds, in this order.
_README_FOLDERS = (".github", "", "docs")


def from_top(top: Path, *parts: str | Path) -> str:
    """A path as the repository names it. That of the top itself is empty."""
    return "/".join(Path(os.path.normpath(Path(*parts))).relative_to(top).parts)


def default_branch(top: Path, earlier: str) -> str:
    """The branch that `origin` starts from. Where git does not know that, or it was renamed since, this is a guess."""
    known = run(top, "symbolic-ref", "--quiet", "refs/remotes/origin/HEAD").text.removeprefix("refs/remotes/origin/")
    for place in ("refs/remotes/origin", "refs/heads"):
        for name in filter(None, (known, earlier, *_USUAL_BRANCHES)):
            if run(top, "show-ref", "--verify", "--quiet", f"{place}/{name}").ok:
                return name
    return known or earlier or run(top, "branch", "--show-current").text or _USUAL_BRANCHES[0]


def as_cloned(project: Project) -> Project:
    """The project as a clone will have it: itself or, where its plan stays out of git, its snapshot."""
    if _goes_into_git(project):
        return project
    if not os.path.exists(os.path.join(project.root, project.source)):
        raise StickiesError(f"There is no {project.source} yet.", "Write the plan, and run this again.")
    cause = f"Git ignores {project.source} or keeps it elsewhere, so GitHub would have no roadmap."
    if project.is_snapshot or not project.layout.home:
        raise StickiesError(cause, "Commit it, and run this again.")
    for location in (it for layout in LAYOUTS if layout.is_snapshot for it in layout.find(project.root)):
        return as_cloned(Project(project.root, location))
    raise StickiesError(
        cause, "Commit it, or the snapshot that `stickies board --snapshot` writes, and run this again."
    )


def _goes_into_git(project: Project) -> bool:
    """Whether git has the roadmap or would add it. Of a plan that has no main file now, any file will do."""
    listing = ("ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", literal(project.source))
    names = os.fsdecode(run(project.root, *listing).stdout).lower().split("\0")
    if os.path.isfile(os.path.join(project.root, project.roadmap)):
        return project.roadmap.lower() in names
    return any(names)


def roadmap_to_name(top: Path, project: Project) -> str:
    """The project's plan, unless a clone finds it unaided."""
    if project.is_snapshot:
        return ""
    choice_file = from_top(top, project.root, choice.FILE)
    has_shared_choice = choice.is_recorded(project.root) and not is_ignored(top, choice_file)
    if project.is_chosen and not has_shared_choice:
        return project.source
    usual = plan_of(project.root)
    return "" if usual and usual.source == project.source else project.source


def watched(top: Path, project: Project) -> tuple[str, ...]:
    """The patterns of all that the board is made from."""
    source = Path(project.root, project.source)
    places = [place for place in (source, source.resolve()) if place.is_relative_to(top)]
    below = "" if project.layout.is_one_file else "/**"
    patterns = [pattern(from_top(top, place)) + below for place in places]
    # The inputs are in lower case, and GitHub's filters heed the case.
    spelled = {os.path.dirname(name).lower(): os.path.dirname(name) for name in project.files().names()}
    for lowered in project.layout.inputs(project.location):
        if lowered.startswith("../"):
            folder, file = os.path.split(lowered)
            name = f"{spelled.get(folder, folder)}/{file}"
            patterns.append("*".join(map(pattern, from_top(top, project.root, project.base, name).split("*"))))
    scope = Notebook(project.root).scope
    others = [Path(project.root, choice.FILE)]
    if scope and scope.checkout:
        others.append(Path(scope.checkout, STORE))
    patterns += [pattern(from_top(top, other)) for other in others if other.is_file() and other.is_relative_to(top)]
    return tuple(dict.fromkeys(patterns))


def readme_of(top: Path, project: Project) -> Path | None:
    """The README that GitHub shows for the project, if it is Markdown and no part of the plan."""
    root = Path(project.root)
    folders = [root / name for name in _README_FOLDERS] if root == top else [root]
    readmes = [file for folder in folders for file in _readmes_in(folder)]
    if not readmes or not _is_markdown(readmes[0]):
        return None
    real = readmes[0].resolve()
    is_plan = real.is_relative_to(Path(root, project.source).resolve())
    return readmes[0] if real.is_relative_to(top) and not is_plan else None


def _readmes_in(folder: Path) -> list[Path]:
    files = [file for file in sorted(folder.glob("*")) if file.stem.lower() == "readme" and file.is_file()]
    return sorted(files, key=_is_markdown, reverse=True)


def _is_markdown(file: Path) -> bool:
    return file.suffix.lower() in (".md", ".markdown")
