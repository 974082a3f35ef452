"""A whole layout in one file, which the product knows nothing of: todo.txt, with what is finished in done.txt.

    Step the mast id:2 status:doing
    Sew the sail id:3 dep:2

A move to Done or from it carries a line between the two files, so it creates, changes and deletes files.
"""

import os
import re

from flowboard.edit.changes import FileChange
from flowboard.edit.editor import Editor
from flowboard.errors import NoRoadmap, StickiesError
from flowboard.files.contents import encoding_problems, file_source, revision_of
from flowboard.files.encoding import decode
from flowboard.files.limits import MOST_CARDS
from flowboard.files.listing import path_of
from flowboard.layouts.protocol import Layout, Location
from flowboard.layouts.registry import LAYOUTS
from flowboard.markdown.splice import Splice
from flowboard.model import Board, Evidence, Phase, Verdict
from flowboard.rules.dependencies import Absent, StatedNeeds, connected
from flowboard.traits import Nouns, Traits
from flowboard.words.dialect import Dialect

TODO, DONE = "todo.txt", "done.txt"
TRAITS = Traits("todotxt", Nouns("errand", "step"), ((1, "Its line decides"),), ("move",), expects_plans=False)
DIALECT = Dialect(struck="done", backlog="todo", not_planned="parked", needs_name_cards=True)
TAG = re.compile(r" (id|dep|status):(\S+)")


def register():
    LAYOUTS.insert(-1, TodoTxt())


class TodoTxt(Layout):
    name, is_one_file = TRAITS.name, True

    def find(self, folder):
        return [Location(self, "", TODO)] if os.path.isfile(os.path.join(folder, TODO)) else []

    def inputs(self, location, *, lean=False):
        return TODO, DONE

    def read(self, files, memo):
        return board_of(sources_in(files), files, memo)

    def editor(self, files, memo, occasion):
        return TodoEditor(self.read(files, memo), files)


def sources_in(files):
    return {path_of(files, name): file_source(files, name) for name in files.names()}


def board_of(sources, files, memo):
    cards, stated = [], {}
    for path, source in sources.items():
        for number, line in enumerate(source.readable().splitlines(), 1):
            tags = dict(TAG.findall(line))
            if "id" in tags:
                cards.append(card_of(line, tags, path, number))
                stated[tags["id"]] = StatedNeeds(path, number, tuple(filter(None, [tags.get("dep")])))
    if not cards:
        raise NoRoadmap(f"{TODO} has no errands.", "Write one, as in `Buy rope id:1`.")
    if len(cards) > MOST_CARDS:
        raise StickiesError(f"{TODO} has over {MOST_CARDS:,} errands.", "Remove some.")
    cards.sort(key=lambda card: int(card.id))
    phases, problems = connected(cards, stated, Absent((), {}, lambda _: False), DIALECT, memo)
    return Board(
        title="",
        phases=phases,
        traits=TRAITS,
        folder=files.base,
        roadmap=path_of(files, TODO),
        problems=(*problems, *(fault for source in sources.values() for fault in encoding_problems(source))),
        revision=revision_of(b"\0".join(source.data for source in sources.values())),
    )


def card_of(line, tags, path, number):
    column = "doing" if tags.get("status") == "doing" else "todo"
    if line.startswith("x "):
        column = "done"
    evidence = Evidence(file=path, line=number, says=line, kind="mark")
    return Phase(
        id=tags["id"],
        title=TAG.sub("", line).removeprefix("x "),
        verdict=Verdict(column=column, rule=1, reason="Its line says so", evidence=(evidence,)),
        traits=TRAITS,
        file=path,
        line=number,
        blocked=tags.get("status") == "blocked",
    )


class TodoEditor(Editor):
    def __init__(self, board, files):
        super().__init__(board)
        self.files, self.sources = files, sources_in(files)

    def move(self, card, column):
        if column == card.column:
            return
        destination = path_of(self.files, DONE if column == "done" else TODO)
        splices = {path: Splice(self.sources.get(path) or decode(b"", path)) for path in (card.file, destination)}
        [line] = splices[card.file].cut(card.line, card.line)
        bare = re.sub(r" status:\S+", "", line.removeprefix("x "))
        line = {"todo": bare, "doing": f"{bare} status:doing", "done": f"x {bare}"}[column]
        after = card.line if destination == card.file else len(splices[destination].lines)
        splices[destination].insert(after, [line])
        yield tuple(self.change(path, splice.saved()) for path, splice in splices.items())

    def change(self, path, after):
        before = self.sources[path].data if path in self.sources else None
        is_needless = not after and path.endswith(DONE)
        return FileChange(path, before, None if is_needless else after)
