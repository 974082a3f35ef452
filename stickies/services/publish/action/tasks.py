"""What the Action does with the board's files: commit them, check them, or build a site of them."""

from __future__ import annotations

import shlex
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

from flowboard.errors import StickiesError
from flowboard.git.run import output
from flowboard.layouts.finding import repository_of
from stickies.services.project.project import Project, home_folder
from stickies.services.publish.action.branch import Branch
from stickies.services.publish.action.files import Files, Log, Request, names_to_commit
from stickies.services.publish.outputs import shown_path

MOST_PUSHES = 5


def checked_out(folder: str) -> Path:
    """The top of the repository that holds a real folder."""
    top = repository_of(folder, home_folder())
    if top is None:
        raise StickiesError(
            f"{folder} is not in a git repository.", "Put a step with actions/checkout before this one."
        )
    return Path(top)


def refresh(find: Callable[[], Project], request: Request, branch: Branch, log: Log) -> None:
    """Commit the files and push them. When somebody else pushes first, they are made again from that commit."""
    tip = branch.fetch()
    for _ in range(MOST_PUSHES):
        branch.catch_up(tip)
        project = find()
        files = Files(project, request, log)
        if request.options.html:
            _refuse_inside_plan(project, files.main.path)
        outputs = files.outputs(may_add_picture=True)
        names = names_to_commit(branch.top, outputs)
        for file in outputs:
            file.write()
        changed = branch.commit(names)
        if not changed:
            log("The board is up to date.")
            return
        pushed = branch.push()
        if pushed.ok:
            log(f"Pushed {', '.join(changed)} to {branch.name}.")
            return
        before, tip = tip, branch.fetch()
        if tip == before:
            raise StickiesError(
                f"The server refused the push to {branch.name}: {pushed.complaint}.",
                "The job needs `contents: write`. If the branch is protected, give a `token` that may push to it, "
                "or commit the files yourself and use the task `check`.",
            )
        log(f"Another push reached {branch.name} first, so the board is made again.")
    raise StickiesError(f"Other pushes reached {branch.name} first {MOST_PUSHES} times.", "Run the workflow again.")


def _refuse_inside_plan(project: Project, page: Path) -> None:
    """The page charts the commits of the plan's folder, so from inside it each run's commit would call for another."""
    if page.resolve().is_relative_to(Path(project.root, project.source).resolve()):
        raise StickiesError(
            f"A page inside {project.source}/ would be stale again after each commit of it.", "Write it elsewhere."
        )


def check(project: Project, request: Request, command: list[str], flags: list[str], log: Log) -> None:
    """Fail if a file is stale. `command` is `stickies board` for this project, and `flags` are the request's."""
    stale = [file.path for file in Files(project, request, log).outputs() if file.stale]
    if not stale:
        log("The board is up to date.")
        return
    commands = [[*command, *flags]]
    if request.readme and request.readme in stale:
        for_the_block = [flag for flag in flags if flag not in ("--picture", "--badge", "--html", "--owner")]
        commands.append([*command, *for_the_block, "-o", str(request.readme)])
    to_run = " and ".join(f"`{shlex.join(words)}`" for words in commands)
    raise StickiesError(f"Stale or missing: {', '.join(map(shown_path, stale))}.", f"Run {to_run}, and commit.")


def build_site(project: Project, request: Request, folder: Path, repository_url: str | None, log: Log) -> None:
    """Write the page as a folder's index.html. Its links lead to the files of this commit on the server."""
    files_url = _files_url(project, repository_url) if repository_url else None
    options = request.options._replace(out=str(folder / "index.html"), html=True, svg=False, files_url=files_url)
    for file in Files(project, Request(options, request.scope), log).outputs():
        file.write()
        log(f"Wrote {shown_path(file.path)}")


def _files_url(project: Project, repository_url: str) -> str:
    inside = Path(project.root).relative_to(checked_out(project.root)).parts
    return "/".join([repository_url, "blob", output(project.root, "rev-parse", "HEAD"), *map(quote, inside)])
