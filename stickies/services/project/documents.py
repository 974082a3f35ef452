"""The bodies of a project's planning documents, from the working tree or from its snapshot."""

from __future__ import annotations

from flowboard.errors import StickiesError
from flowboard.files.encoding import decode
from flowboard.files.listing import name_among
from flowboard.model import Board
from stickies.services.project.project import Project

LARGEST_DOCUMENT = 2 * 1024 * 1024


def read_documents(project: Project, paths: list[str]) -> dict[str, str]:
    """The text of each path that is a planning document. Only listed files are opened, so no path leads elsewhere."""
    files = project.files()
    if project.is_snapshot:
        bodies = project.layout.snapshots(project.location).documents_in(files)
        return {path: bodies[path] for path in paths if path in bodies}
    found = {}
    for path in paths:
        name = name_among(files, path)
        if name not in files.stamps:  # A route may give it from the planning folder.
            name = path
        if name in files.stamps and name.lower().endswith(".md"):
            if files.stamps[name][0] > LARGEST_DOCUMENT:
                raise StickiesError(f"{path} is larger than 2 MB, the most that is read.", "Open it in an editor.")
            found[path] = decode(files.read(name, LARGEST_DOCUMENT), path).readable().replace("\r\n", "\n")
    return found


def all_documents(project: Project, board: Board) -> dict[str, str]:
    """The text of every phase's documents, by path."""
    return read_documents(project, [document.path for phase in board.phases for document in phase.documents])
