"""One step of a write, made in memory and read back."""

import re
from typing import NamedTuple

from flowboard.edit.changes import ChangeSet, files_after, joined
from flowboard.edit.editor import Editor
from flowboard.edit.operations import Operation
from flowboard.edit.outcomes import Miss, Outcome
from flowboard.edit.target import Target
from flowboard.errors import MoveRefused, StickiesError
from flowboard.files.contents import file_bytes
from flowboard.files.encoding import decode
from flowboard.files.listing import Files, path_of
from flowboard.model import Board
from flowboard.text import first_few

_CONFLICT_MARKER = re.compile(r"(?:<{7}|>{7})(?: |$)")


class Step(NamedTuple):
    """One operation's changes, with the editor of the files as it leaves them."""

    changes: ChangeSet
    outcome: Outcome
    editor: Editor


def carried_out(target: Target, files: Files, editor: Editor, operation: Operation) -> Step:
    """The first of the editor's ways that reads back as asked."""
    board = editor.board
    tried: set[ChangeSet] = set()
    misses = []
    for changes in operation.ways(editor):
        if changes in tried:
            continue
        tried.add(changes)
        after = editor_after(target, files, editor, changes)
        if after is None:
            continue
        found = operation.read_back(board, after.board)
        if isinstance(found, Outcome):
            return Step(changes, found, after)
        misses.append(found)
    if not tried and isinstance(unchanged := operation.read_back(board, board), Outcome):
        return Step((), unchanged, editor)
    raise _refusal(operation, board, next(iter(misses), Miss()))


def _refusal(operation: Operation, board: Board, miss: Miss) -> MoveRefused:
    place = operation.by_hand(board)
    if not miss.others:
        return MoveRefused(operation.failure(board), f"Edit {place} by hand.")
    others = f"{board.traits.nouns.phase} {first_few(miss.others, 20)}"
    return MoveRefused(f"{operation.doing(board)} would also change {others}.", f"Edit {place} by hand.")


def editor_after(target: Target, files: Files, editor: Editor, changes: ChangeSet) -> Editor | None:
    """None where the changed files give no board at all."""
    for change in changes:
        refuse_conflict(_conflict(change.path, change.before))
    if all(change.before == change.after for change in changes):
        return editor
    try:
        return target.editor(files_after(files, changes))
    except StickiesError:
        return None


def chained(first: Step, second: Step) -> Step:
    """Two steps as one, which is about the first one's card."""
    ids = {old: new and second.outcome.ids[new] for old, new in first.outcome.ids.items()}
    outcome = second.outcome._replace(before=first.outcome.before, was=first.outcome.was, ids=ids)
    return Step(joined(first.changes, second.changes), outcome, second.editor)


def conflict_in_roadmap(files: Files, board: Board) -> str | None:
    name = next((name for name in files.names() if path_of(files, name) == board.roadmap), None)
    return _conflict(board.roadmap, file_bytes(files, name)) if name else None


def _conflict(path: str, data: bytes | None) -> str | None:
    """Marker lines count even inside a code fence, since git puts them wherever the two sides differ."""
    for number, line in enumerate(decode(data or b"", path).lines(), 1):
        if _CONFLICT_MARKER.match(line.rstrip()):
            return f"{path}:{number} is in a merge conflict, so nothing was changed."
    return None


def refuse_conflict(conflict: str | None) -> None:
    if conflict:
        raise MoveRefused(conflict, "Resolve it first.")
