"""The bodies of a project's planning documents, from the working tree or from its snapshot."""

from __future__ import annotations

from collections.abc import Collection

from flowboard.errors import StickiesError
from flowboard.files.disk import DiskFiles
from flowboard.files.encoding import decode
from flowboard.files.listing import name_among, path_of
from flowboard.model import Board
from stickies.services.project.project import Project

LARGEST_DOCUMENT = 2 * 1024 * 1024


def read_documents(project: Project, paths: list[str]) -> dict[str, str]:
    """The text of each path that is a planning document. Only listed files are opened, so no path leads elsewhere."""
    files = project.files()
    if project.is_snapshot:
        bodies = project.layout.snapshots(project.location).documents_in(files)
        return {path: bodies[path] for path in paths if path in bodies}
    texts = {path: _listed_text(files, path) for path in paths if is_markdown(path)}
    return {path: text for path, text in texts.items() if text is not None}


def is_markdown(path: str) -> bool:
    """Whether a file is a document, and not data such as HANDOFF.json."""
    return path.lower().endswith(".md")


def cited_files(board: Board) -> set[str]:
    """The files that the board's cards, their evidence, its open items and its problems point at."""
    items = (*board.open_items, *(item for phase in board.phases for item in phase.open_items))
    evidence = [each for phase in board.phases for each in phase.verdict.evidence]
    cited = (it.file for part in (board.phases, evidence, items, board.problems) for it in part)
    return {board.roadmap, *filter(None, cited)}


def read_any_file(project: Project, path: str, cited: Collection[str]) -> str | list[str]:
    """The text of one of the plan's own files or, for one of its folders, the paths of those in it.

    Data opens only where it is `cited`, since a tool's settings may hold its keys.
    """
    if project.is_snapshot and (body := read_documents(project, [path]).get(path)) is not None:
        return body
    files = project.files()
    if (is_markdown(path) or path in cited) and (text := _listed_text(files, path)) is not None:
        return text
    name, folder = name_among(files, path), f"{path.rstrip('/')}/"
    if why := files.skipped.get(name) or files.skipped.get(f"{name}/"):
        raise StickiesError(f"{path} {why}.")
    paths = (path_of(files, each) for each in files.names())
    if inside := [each for each in paths if each.startswith(folder) and (is_markdown(each) or each in cited)]:
        return inside
    if project.is_snapshot:
        raise StickiesError(
            "The snapshot does not hold this document.",
            "Where `.planning/` is, run `stickies board --snapshot --documents`.",
        )
    raise StickiesError(f"{path} is not among the planning documents.", "If it comes back, it shows here again.")


def _listed_text(files: DiskFiles, path: str) -> str | None:
    name = name_among(files, path)
    if name not in files.stamps:  # A route may give it from the planning folder.
        name = path
    if name not in files.stamps:
        return None
    if files.stamps[name][0] > LARGEST_DOCUMENT:
        raise StickiesError(f"{path} is larger than 2 MB, the most that is read.", "Open it in an editor.")
    return decode(files.read(name, LARGEST_DOCUMENT), path).readable().replace("\r\n", "\n")


def all_documents(project: Project, board: Board) -> dict[str, str]:
    """The text of every phase's documents, by path."""
    return read_documents(project, [document.path for phase in board.phases for document in phase.documents])
