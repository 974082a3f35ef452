"""One change that creates, changes, renames and deletes files of the GSD project in the current folder."""

from datetime import UTC, datetime

from flowboard.edit import transaction
from flowboard.edit.changes import FileChange
from flowboard.edit.editor import Editor
from flowboard.edit.operations import Move
from stickies.services.project.project import find_project

OLD = {
    ".planning/ROADMAP.md": b"- [ ] Phase 1: Hull\n- [ ] Phase 2: Mast\n",
    ".planning/STATE.md": b"# State\n",
    ".planning/phases/01-hull/01-01-PLAN.md": b"# Plank\n",
    ".planning/phases/01-hull/01-CONTEXT.md": b"Larch\n",
}
NEW = {
    ".planning/ROADMAP.md": b"- [ ] Phase 1: Hull\n- [x] Phase 2: Mast\n",
    ".planning/STATE.md": b"# State\n\nThe mast is up.\n",
    ".planning/phases/01-keel/01-01-PLAN.md": b"# Plank\n",
    ".planning/todos/pending/paint.md": b"# Paint\n",
}


class SeveralFiles(Editor):
    def move(self, card, column):
        yield tuple(FileChange(path, OLD.get(path), NEW.get(path)) for path in OLD | NEW)


def change():
    target = find_project().target()
    target = target._replace(editor=lambda files, own=target.editor: SeveralFiles(own(files).board))
    transaction.apply(target, Move("2", "done"), datetime.now(UTC))
