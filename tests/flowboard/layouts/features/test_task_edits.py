"""Adding, renaming and removing tasks in Spec Kit's, OpenSpec's and Kiro's folders."""

import pytest

from flowboard.edit.card_operations import Add, Park, Rename
from flowboard.edit.operations import Tick
from flowboard.edit.task_operations import AddTask, RemoveTask, RenameTask
from flowboard.errors import MoveRefused, StickiesError
from flowboard.layouts.features import task_lists, texts
from flowboard.markdown.tree import read_tree
from tests.support.boards import in_memory, rehearsed

FOLDER = "001-seeds"


def applied(tool, tasks, operation, name=f"{FOLDER}/tasks.md"):
    return rehearsed(tool, in_memory("specs", {name: tasks}), operation)


def after(tool, tasks, operation):
    return applied(tool, tasks, operation).changes[0].after.decode()


@pytest.mark.parametrize(
    ("tool", "tasks", "new", "rest"),
    [
        ("speckit", "- [X] T014 [P] Dig\n- [ ] T009b Rake\n  - twice\n", "- [ ] T015 Sow\n", "\n## Notes\n"),
        ("speckit", "- [x] **T999**: Dig\n", "- [ ] **T1000**: Sow\n", ""),
        ("speckit", "- [x] **T01 Dig**\n", "- [ ] **T02 Sow**\n", ""),
        ("speckit", "- [x] T001 Dig\n", "- [ ] T003 Sow\n", "\nT002 comes after T001.\n"),
        ("speckit", "## A\n- [x] T001 Dig\n- [x] T002 Hoe\n", "- [ ] T003 Sow\n", "\n## Checks\n- [x] Paths given\n"),
        ("speckit", "### T003 [P]: Dig\n- [x] Deep\n", "\n### T004: Sow\n\n- [ ] Sow\n", ""),
        ("speckit", "* [x] Dig\n", "* [ ] Sow\n", ""),
        ("speckit", "# Tasks\n", "\n- [ ] T001 Sow\n", ""),
        ("openspec", "## 1. A\n- [x] 1.7 Dig\n\n## 2. B\n- [x] 2.3 Hoe\n  - [ ] 2.3.1 Weed\n", "- [ ] 2.4 Sow\n", ""),
        ("openspec", "", "## 1. Tasks\n\n- [ ] 1.1 Sow\n", ""),
        (
            "kiro",
            "- [x] 5. Dig\n\n- [-] 6. Hoe\n  - [ ]* 6.1 Test\n    - _Requirements: 1.2_\n",
            "\n- [ ] 7. Sow\n",
            "",
        ),
        ("kiro", "- [x] 6. Hoe\n- [ ] 6.1 Weed\n", "- [ ] 7. Sow\n", ""),
        ("kiro", "- [ ] 1. Hoe\n- [ ]\\* 2. Test\n", "- [ ] 3. Sow\n", ""),
    ],
)
def test_a_new_task_is_numbered_and_written_like_the_last(tool, tasks, new, rest):
    assert after(tool, tasks + rest, AddTask(FOLDER, "Sow")) == tasks + new + rest


def test_typed_tags_are_the_tools_and_other_markup_is_text():
    result = applied("speckit", "- [ ] T001 Dig\r\n", AddTask(FOLDER, "[P] [US2] Sow *a|b* <!-- c --> (deferred) now"))
    assert result.changes[0].after.startswith(b"- [ ] T001 Dig\r\n- [ ] T002 [P] [US2] Sow ")
    assert result.board.phases[0].plans[1].title == "Sow *a|b* <!-- c --> (deferred) now"


@pytest.mark.parametrize(
    ("line", "title", "expected"),
    [
        ("- [X] T2 [P] [US1] Rake `a.py` (depends on T1)", "Sow", "- [X] T2 [P] [US1] Sow (depends on T1)"),
        ("- [ ] T2 [P] Rake", "[US3] Sow", "- [ ] T2 [US3] Sow"),
        ("- [ ] T2 Rake, depends on T1", "Sow", "- [ ] T2 Sow, depends on T1"),
        ("- [ ] **T2 Rake** it all", "Sow", "- [ ] **T2 Sow**"),
        ("- [ ] **T2** **[P]** **Rake**", "Sow", "- [ ] **T2** **[P]** Sow"),
        ("- [ ] T2 Beds that are\n  wrapped here\n", "Sow", "- [ ] T2 Sow\n"),
        ("- [ ] T2 Rake the\n  North bed\n  twice (depends on T1)\n", "Sow", "- [ ] T2 Sow (depends on T1)\n"),
        ("- [ ] T2 Rake\n  it all\n  Mind the roots\n", "Sow", "- [ ] T2 Sow\n  Mind the roots\n"),
        ("- [ ] T2 Rake\n  file: a.py\n", "Sow", "- [ ] T2 Sow\n  file: a.py\n"),
        ("- [ ] T2 Rake\n  depends on T1\n", "Sow", "- [ ] T2 Sow\n  depends on T1\n"),
        ("- [ ] T2 Rake\n\n  gently\n", "Sow", "- [ ] T2 Sow\n\n  gently\n"),
        ("- [x] T2 Rake ✅", "Sow", "- [x] T2 Sow ✅"),
        ("- [ ] T2 Rake (blocked on rain)", "Sow", "- [ ] T2 Sow (blocked on rain)"),
        ("- [ ] T2 Rake (Req 1.2)\n  - gently", "Sow", "- [ ] T2 Sow (Req 1.2)\n  - gently"),
        (
            "- [ ] T2 Rake the whole of the long bed beside the wall, and then\n  the other one (depends on T1)",
            "Sow",
            "- [ ] T2 Sow (depends on T1)",
        ),
    ],
)
def test_a_renamed_task_keeps_its_number_tags_marks_and_needs(line, title, expected):
    first = "- [ ] T1 Dig\n"
    assert after("speckit", first + line, RenameTask("T2", title)) == first + expected


def test_a_removed_task_takes_its_details_and_leaves_the_numbers():
    tasks = "- [ ] 1. Dig\n\n- [ ] 2. Hoe\n\n  - Weed\n  - _Requirements: 1.2_\n\n- [ ] 3. Sow\n\nTask 2 is long.\n"
    result = applied("kiro", tasks, RemoveTask("2"))
    assert result.changes[0].after == b"- [ ] 1. Dig\n\n- [ ] 3. Sow\n\nTask 2 is long.\n"
    assert result.written.warnings == (f"specs/{FOLDER}/tasks.md still names 2 elsewhere.",)
    assert not applied("kiro", tasks, RemoveTask("3")).written.warnings


@pytest.mark.parametrize(
    ("tool", "name", "operation", "advice"),
    [
        ("speckit", "001-seeds/spec.md", AddTask("1", "Sow"), "/speckit.plan specs/001-seeds"),
        ("openspec", "archive/2026-01-02-seeds/tasks.md", AddTask("seeds", "Sow"), "is archived"),
        ("openspec", "archive/2026-01-02-seeds/tasks.md", RemoveTask("1.1"), "is archived"),
        ("speckit", "001-seeds/tasks.md", Add("Pots"), "/speckit.specify"),
        ("openspec", "seeds/tasks.md", Add("Pots"), "/opsx:propose"),
        ("kiro", "seeds/tasks.md", Add("Pots"), "/spec"),
        ("kiro", "seeds/tasks.md", Rename("seeds", "Pots"), "rename its folder"),
        ("kiro", "seeds/tasks.md", Park("seeds"), "Move its folder"),
    ],
)
def test_what_is_the_tools_job_is_refused_with_the_way_to_do_it(tool, name, operation, advice):
    with pytest.raises(MoveRefused, match=advice):
        applied(tool, "- [x] 1.1 Dig\n", operation, name)


@pytest.mark.parametrize(
    ("operation", "advice"),
    [
        (RenameTask("seeds/2", "Sow"), "To rename it, edit specs/seeds/tasks.md. Its tasks are: seeds/2.1, seeds/2.2"),
        (RemoveTask("2"), "To remove it, edit specs/seeds/tasks.md"),
        (RemoveTask("seeds"), "is a card, and not a task. Use `stickies card remove`"),
        (Tick("seeds/2"), "Name those: seeds/2.1, seeds/2.2"),
    ],
)
def test_what_only_holds_tasks_is_refused_in_the_words_of_the_command(operation, advice):
    with pytest.raises(StickiesError, match=advice):
        applied("kiro", "- [ ] 2. Hoe\n  - [ ] 2.1 Weed\n  - [ ] 2.2 Rake\n", operation, "seeds/tasks.md")


def test_the_read_back_parses_only_the_file_that_changed(monkeypatch):
    parsed = []
    task_tree = task_lists.task_tree
    monkeypatch.setattr(texts, "read_tree", lambda text, path: parsed.append(path) or read_tree(text, path))
    monkeypatch.setattr(task_lists, "task_tree", lambda *args: parsed.append(args[1]) or task_tree(*args))
    files = {f"{n:03}-bed/{name}.md": f"- [ ] T1 Bed {n}\n" for n in range(1, 601) for name in ("spec", "tasks")}
    rehearsed("speckit", in_memory("specs", files), AddTask("9", "Sow"))
    assert len(parsed) == len(files) + 1
