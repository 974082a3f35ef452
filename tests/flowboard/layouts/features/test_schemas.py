"""OpenSpec's schemas, which choose a change's papers and task files."""

import pytest

from flowboard.edit.changes import files_after
from flowboard.edit.operations import Tick
from flowboard.edit.task_operations import AddTask, RemoveTask, RenameTask
from flowboard.layouts.features import globs
from flowboard.memo import no_memo
from tests.support.boards import in_memory, layout_named, rehearsed
from tests.support.openspec import schema

OPEN, DONE = "- [ ] 1.1 Lay\n", "- [x] 1.1 Lay\n"
OWN = "../schemas/own/schema.yaml"


def project(tracks, files):
    return in_memory("openspec/changes", {OWN: schema(tracks), "kiln/.openspec.yaml": "schema: own\n", **files})


def read(files):
    return layout_named("openspec").read(files, no_memo)


def counts(board):
    return [(card.plans_done, card.plans_total) for card in board.phases]


def test_a_change_names_its_schema_or_else_the_project_does():
    lists = {f"{name}/{file}": text for name in "ab" for file, text in (("steps.md", DONE), ("tasks.md", DONE * 2))}
    files = {OWN: schema("steps.md"), "../config.yaml": "schema: own\n", "b/.openspec.yaml": "schema: spec-driven\n"}
    assert counts(read(in_memory("openspec/changes", files | lists))) == [(1, 1), (2, 2)]


def test_papers_are_in_the_order_of_their_writing():
    written = "artifacts:\n- {id: tasks, generates: w.md, requires: [brief]}\n- {id: brief, generates: 'b/*.md'}\n"
    (kiln,) = read(project("", {OWN: written, "kiln/b/a.md": ""})).phases
    assert kiln.papers == (("brief", True), ("tasks", False))
    assert kiln.verdict.reason == "It has no w.md yet"


SEVERAL = {
    "kiln/oven/tasks.md": "## 1. A\n- [x] 1.1 Lay\n- [ ] 1.2 Fit (depends on 1.1)\n",
    "kiln/panel/tasks.md": OPEN,
}


def test_several_files_make_one_list():
    (kiln,) = read(project("**/tasks.md", SEVERAL)).phases
    assert [(plan.id, plan.file, plan.wave, plan.wave_name, plan.depends_on) for plan in kiln.plans] == [
        ("kiln/oven-1.1", "openspec/changes/kiln/oven/tasks.md", 1, "oven › 1. A", ()),
        ("kiln/oven-1.2", "openspec/changes/kiln/oven/tasks.md", 1, "oven › 1. A", ("kiln/oven-1.1",)),
        ("kiln/panel-1.1", "openspec/changes/kiln/panel/tasks.md", 2, "panel", ()),
    ]
    assert kiln.folder == "openspec/changes/kiln"


@pytest.mark.parametrize(
    ("operation", "name", "text"),
    [
        (Tick("panel-1.1"), "panel", DONE),
        (AddTask("kiln", "Wire"), "panel", OPEN + "- [ ] 1.2 Wire\n"),
        (RenameTask("panel-1.1", "Wire"), "panel", "- [ ] 1.1 Wire\n"),
        (RemoveTask("oven-1.2"), "oven", "## 1. A\n- [x] 1.1 Lay\n"),
    ],
)
def test_an_edit_goes_to_the_tasks_own_file(operation, name, text):
    files = project("**/tasks.md", SEVERAL)
    changes = rehearsed("openspec", files, operation).changes
    assert [(it.path, it.after.decode()) for it in changes] == [(f"openspec/changes/kiln/{name}/tasks.md", text)]
    assert read(files_after(files, changes)).revision != read(files).revision


@pytest.mark.parametrize(
    ("files", "file", "says"),
    [
        ({"kiln/.openspec.yaml": "schema: mine\n"}, "changes/kiln/.openspec.yaml", "'mine' is not in this project"),
        ({"kiln/.openspec.yaml": "schema: [\n"}, "changes/kiln/.openspec.yaml", "No schema can be read"),
        ({"kiln/.openspec.yaml": "schema: !!python/name:os.getcwd\n"}, "changes/kiln/.openspec.yaml", "No schema"),
        *(
            ({OWN: f"a: !!{tag} x"}, "schemas/own/schema.yaml", "cannot be read")
            for tag in ("bool", "timestamp", "int")
        ),
        ({OWN: "artifacts: 3\n"}, "schemas/own/schema.yaml", "cannot be read"),
        ({OWN: "[" * 5000}, "schemas/own/schema.yaml", "cannot be read"),
        ({OWN: "artifacts:\n- {id: a, generates: a, requires: [a]}"}, "schemas/own/schema.yaml", "cannot be read"),
        ({OWN: schema("@(a|b).md")}, "schemas/own/schema.yaml", "is not understood"),
        ({OWN: schema("../other/tasks.md")}, "schemas/own/schema.yaml", "is not understood"),
        ({OWN: schema("steps.md", generates="s*.md")}, "schemas/own/schema.yaml", "No artifact generates"),
    ],
)
def test_a_schema_that_cannot_be_followed_is_reported(files, file, says):
    board = read(project("steps.md", {"kiln/tasks.md": DONE, "kiln/steps.md": OPEN, **files}))
    assert counts(board) == [(1, 1)]
    assert [(problem.file, says in problem.message) for problem in board.problems] == [(f"openspec/{file}", True)]


def test_a_task_list_that_is_not_tracked_is_reported():
    board = read(project("steps.md", {"kiln/steps.md": DONE, "kiln/tasks.md": OPEN, "kiln/old/tasks.md": DONE}))
    assert counts(board) == [(1, 1)]
    assert [(part.file, part.may_be_open) for part in board.left_out] == [("openspec/changes/kiln/tasks.md", True)]


@pytest.mark.parametrize(
    ("glob", "named"),
    [
        ("*.md", ["a.md"]),
        ("**/*.md", ["a.md", "t/b.md", "t/u/c.md"]),
        ("./t/**", ["t/b.md", "t/u/c.md", "t/b.txt"]),
        ("t/[ab].{md,txt}", ["t/b.md", "t/b.txt"]),
        ("?/*/[^b].md", ["t/u/c.md"]),
    ],
)
def test_globs(glob, named):
    paths = ["a.md", ".a.md", "t/b.md", "t/u/c.md", ".t/b.md", "t/b.txt"]
    assert [path for path in paths if globs.fits(path, glob)] == named


def test_a_glob_with_too_many_choices_is_not_followed():
    assert (globs.is_understood("{a,b}" * 6), globs.is_understood("{a,b}" * 90)) == (True, False)
