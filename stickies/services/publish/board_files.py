"""The files that `board` and `watch` keep current: BOARD.md or a block in another file, its SVGs, and the snapshot."""

from __future__ import annotations

import json
import os
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from flowboard.errors import StickiesError
from flowboard.files.marked_block import Block
from stickies import cache
from stickies.services.notes.notebook import Notebook
from stickies.services.project.lifetime import board_with_totals, whole_board
from stickies.services.project.project import Project, own_workstream
from stickies.services.publish.outputs import Output, existing, generated, source_of
from stickies.services.publish.tracked_files import is_tracked
from stickies.services.views import Showing, notes_key, shown_notes, view_with

if TYPE_CHECKING:
    from flowboard.model import Board
    from renderers.view import View

MARKERS = Block("<!-- stickies:board -->", "<!-- /stickies:board -->")


class _TemplateCache:
    """Jinja's compiled templates, kept in our cache."""

    def get(self, key: str) -> bytes | None:
        found = cache.recall(key, None)
        return found if isinstance(found, bytes) else None

    def set(self, key: str, value: bytes) -> None:
        cache.keep(key, None, value)


_TEMPLATES = _TemplateCache()


class Options(NamedTuple):
    """Which files to write, and how.

    `out` is None for BOARD.md in the project, and `-` for standard output. `workstream` is as typed. `owner` puts the
    owner's strip on the page. `files_url` is the web address of the project's folder, for a page that is served apart.
    """

    out: str | None = None
    svg: bool = False
    force: bool = False
    notes: Showing = "committed"
    snapshot: bool = False
    documents: bool = False
    html: bool = False
    at: str | None = None
    workstream: str | None = None
    picture: bool = False
    badge: bool = False
    owner: bool = False
    files_url: str | None = None


class BoardFiles:
    """The outputs for a project as it is at this moment or, given a `board`, for that board."""

    def __init__(self, project: Project, options: Options, book: Notebook, board: Board | None = None) -> None:
        self._project, self._options, self._given = project, options, board
        self._files = project.files()
        self._notes = shown_notes(book, options.notes)
        named = options.out and options.out != "-"
        usual = "BOARD.html" if options.html else "BOARD.md"
        self.path = Path(options.out or "").expanduser() if named else self._usual_path(usual)

    def _usual_path(self, name: str) -> Path:
        """BOARD.md, or BOARD.NAME.md for a workstream of one's own choice while BOARD.md shows another roadmap."""
        usual = Path(self._project.root, name)
        if self._options.out or not self._own_workstream:
            return usual
        own = usual.with_stem(f"BOARD.{self._own_workstream}")
        source = source_of(existing(self._project, usual) or b"")
        if source and source.lower() == self._project.roadmap.lower():
            return usual
        return own if own.exists() or (source and Path(self._project.root, source).exists()) else usual

    @cached_property
    def _own_workstream(self) -> str | None:
        return self._options.workstream or own_workstream(self._project)

    @cached_property
    def _board(self) -> Board:
        return self._given or board_with_totals(self._project, self._files, keep=False)

    @cached_property
    def view(self) -> View:
        return view_with(self._board, self._notes, self._options.notes)

    def outputs(self) -> list[Output]:
        """Everything to write. Any refusal comes now, before the first file is touched."""
        found = [self._svg()] if self._options.svg else []
        found += [self._drawing(kind) for kind in ("picture", "badge") if getattr(self._options, kind)]
        if self._options.out != "-":
            found.append(self._whole() if self._options.html else self._markdown())
        return [*found, self._snapshot()] if self._options.snapshot else found

    def text(self, *, embedded: bool = False) -> str:
        """The page, or the Markdown: from the cache if neither the board nor the notes shown have changed."""
        if self._options.html:
            from stickies.services.publish.html_page import page

            board = self._board if self._board.scope != "current" else whole_board(self._project, self._options.at)
            view = view_with(board, self._notes, self._options.notes)
            owner, files_url = self._options.owner, self._options.files_url
            return page(self._project, view, self._options.at, self._folder, owner=owner, files_url=files_url)
        image = self._svg_path.name if self._options.svg else None
        links, folder = self._links(), self._folder

        def render() -> str:
            from renderers.markdown.board import board_markdown

            return board_markdown(
                self.view, image=image, links=links, folder=folder, embedded=embedded, compiled=_TEMPLATES
            )

        return self._remembered("markdown", render, image, links, folder, embedded)

    def _remembered(self, kind: str, render: Callable[[], str], *also: object) -> str:
        """A rendering, cached on the board's digest: most edits of the planning files leave the board as it was."""
        slot = f"{kind} {self._project.root} {self._project.source}"
        return str(cache.answer(slot, (self._digest, notes_key(self._notes), self._options.notes, *also), render))

    @cached_property
    def _digest(self) -> str:
        def digest() -> str:
            import hashlib
            import pickle

            return hashlib.sha256(pickle.dumps(self._board)).hexdigest()

        if self._given:
            return digest()
        return str(self._project.remember("board digest", self._files, digest, self._project.title()))

    def _markdown(self) -> Output:
        old = existing(self._project, self.path)
        if old and has_markers(old, self.path):
            return Output(self.path, old, MARKERS.put(old, self.text(embedded=True), str(self.path)))
        return self._whole(f" The board can also go inside it, between {MARKERS.start} and {MARKERS.end}.")

    def _whole(self, hint: str = "") -> Output:
        return generated(self._project, self.path, self.text().encode(), force=self._options.force, hint=hint)

    @property
    def _svg_path(self) -> Path:
        return self.path.with_name("BOARD.svg" if self.path.stem == "BOARD" else f"{self.path.stem}.board.svg")

    def _svg(self) -> Output:
        def signature() -> str:
            from renderers.graphs import images, outlines

            return images.signature(outlines.graph_of_cards(self.view))

        old = existing(self._project, self._svg_path)
        if old and old.rstrip().endswith(b"</svg>") and self._remembered("svg", signature).encode() in old[:600]:
            return Output(self._svg_path, old, old)
        from renderers.graphs import images, outlines

        image = images.svg(outlines.graph_of_cards(self.view))
        return generated(self._project, self._svg_path, image.encode(), force=self._options.force)

    def beside(self, kind: str) -> Path:
        """Where the `picture` or the `badge` goes."""
        board = self.path if self._options.out else self._usual_path("BOARD.md")
        return board.with_name(f"{board.stem}.{kind}.svg")

    def _drawing(self, kind: str) -> Output:
        def render() -> str:
            from renderers.picture.badge import badge
            from renderers.picture.board import picture

            return picture(self._board) if kind == "picture" else badge(self._board)

        image = self._remembered(kind, render).encode()
        return generated(self._project, self.beside(kind), image, force=self._options.force)

    def _snapshot(self) -> Output:
        from stickies.services.project.documents import all_documents

        snapshots, home = self._project.layout.snapshots(self._project.location), self._project.layout.home
        if self._project.is_snapshot:
            raise StickiesError(
                f"There is no {home}/ here to take a snapshot of, so {self._project.base}/ was left alone.",
                f"Run this where {home}/ is.",
            )
        board, path = self.view.board, Path(self._project.root, snapshots.PATH)
        text = snapshots.snapshot_text(board, all_documents(self._project, board) if self._options.documents else {})
        old = existing(self._project, path) or b""
        other = snapshots.roadmap_of(old)
        is_anothers = other and other != board.roadmap and Path(self._project.root, other).exists()
        if is_anothers and self._own_workstream and not self._options.force:
            raise StickiesError(
                f"{snapshots.PATH} holds the board of {other}, and a project has one snapshot.",
                "Leave out --snapshot, or replace it with --force.",
            )
        return generated(self._project, path, text.encode(), force=b'"board"' in old[:200] or self._options.force)

    @cached_property
    def _folder(self) -> str | None:
        """The output's folder as a path from the project's, or None if it lies outside."""
        root, folder = Path(self._project.root), Path(os.path.realpath(self.path.parent))
        return "/".join(folder.relative_to(root).parts) if folder.is_relative_to(root) else None

    def _links(self) -> str | None:
        """The way from the output to the project, if git tracks the roadmap: otherwise a link would be dead."""
        if self._options.at or self._project.is_snapshot or self._folder is None:
            return None
        return "../" * len(Path(self._folder).parts) if is_tracked(self._project) else None


def has_markers(data: bytes, path: Path) -> bool:
    """Whether the board goes inside this file. One that never mentions the markers need not even be text."""
    text = data.decode(json.detect_encoding(data), "replace")
    return "stickies:board" in text.lower() and MARKERS.read(data, str(path)) is not None
