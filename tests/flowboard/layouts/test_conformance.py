"""What holds in every layout, including one that the product has never heard of."""

import codecs
import json
import shutil
from pathlib import Path

import pytest

from flowboard import agenda
from flowboard.edit.changes import FileChange
from flowboard.edit.operations import Move, Tick
from flowboard.errors import MoveRefused, StickiesError
from flowboard.files.limits import LARGEST_FILE, MOST_CARDS
from flowboard.files.safe_write import Conflict
from flowboard.layouts.registry import LAYOUTS
from flowboard.memo import no_memo
from stickies.api import read_board
from stickies.services import editing
from stickies.services.project.project import find_project
from tests.support import todo_txt
from tests.support.boards import in_memory
from tests.support.specimens import SPECIMENS

SAVED_AS = {
    "utf-8": lambda text: text.encode(),
    "bom and crlf": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16-le": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
}

each_layout = pytest.mark.parametrize("specimen", SPECIMENS, ids=lambda specimen: specimen.layout)
each_operation = pytest.mark.parametrize(
    ("specimen", "operation"),
    [pytest.param(it, operation, id=f"{it.layout} {operation}") for it in SPECIMENS for operation in it.operations],
)


def each_with(variant):
    having = [specimen for specimen in SPECIMENS if variant in specimen.variants]
    return pytest.mark.parametrize("specimen", having, ids=lambda specimen: specimen.layout)


@pytest.fixture(autouse=True)
def with_todo_txt():
    own = list(LAYOUTS)
    todo_txt.register()
    yield
    LAYOUTS[:] = own


def write(files, saved=str.encode):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(saved(text))


def on_disk():
    files = (path for path in Path().rglob("*") if path.is_file() and path.parts[0] not in (".flow", ".git"))
    return {path.as_posix(): path.read_bytes() for path in files}


def cards(board=None):
    return {card.title: card for card in (board or read_board()).phases}


def standing(board=None):
    return {title: (card.column, card.plans_done) for title, card in cards(board).items()}


def variant(specimen, name):
    write(specimen.files | specimen.variants[name])
    return cards()


def words_of(operation):
    if isinstance(operation, Move):
        return "move", operation.card, operation.column
    return "tick", operation.task, *([] if operation.done else ["--off"])


def test_every_layout_has_a_specimen():
    assert {layout.name for layout in LAYOUTS if not layout.is_snapshot} == {it.layout for it in SPECIMENS}


# Reading


@each_layout
@pytest.mark.parametrize("saved_as", SAVED_AS)
def test_it_is_found_from_below_and_read_however_it_was_saved(specimen, saved_as):
    write(specimen.files, SAVED_AS[saved_as])
    Path(".git").mkdir()
    Path("src").mkdir()
    board = read_board("src")
    hull, mast, sail = (cards(board)[title] for title in ("Hull", "Mast", "Sail"))
    assert (board.layout, board.problems) == (specimen.layout, ())
    assert [(card.column, card.blocked) for card in (hull, mast, sail)] == [
        ("done", False),
        ("doing", False),
        ("todo", True),
    ]
    assert sail.depends_on == sail.waiting_on == (mast.id,)


@each_layout
def test_every_verdict_has_a_rule_and_evidence_that_can_be_looked_up(specimen):
    write(specimen.files)
    board = read_board()
    for card in board.phases:
        assert board.traits.rule(card.verdict.rule) and card.verdict.evidence
        for place in (card, *card.verdict.evidence):
            assert 1 <= place.line <= specimen.files[place.file].count("\n")


@each_layout
def test_every_surface_shows_its_cards(specimen, run):
    write(specimen.files)
    for command in ("show", "board -o -", "board --json", "board --html -o -", "graph --format dot -o -"):
        result = run(*command.split())
        assert (result.exit_code, "Sail" in result.stdout) == (0, True), result.output
    assert "Mast" in run("next").stdout
    assert "Mast" in run("why", cards()["Sail"].id).stdout
    assert run("check").exit_code == 0


@each_with("gone ahead")
def test_a_card_with_a_finished_plan_has_gone_ahead_of_what_it_needs(specimen):
    sail = variant(specimen, "gone ahead")["Sail"]
    assert (sail.column, len(sail.depends_on), sail.waiting_on, sail.blocked) == ("doing", 1, (), False)


@each_with("blocked")
def test_a_card_that_says_blocked_is(specimen):
    assert variant(specimen, "blocked")["Mast"].blocked


@each_with("in order")
def test_a_later_group_of_plans_is_not_ready(specimen):
    assert [plan.title for plan in agenda.ready_plans(variant(specimen, "in order")["Sail"])] == ["Cut"]


@each_with("unfinished")
def test_a_status_does_not_finish_a_card_whose_work_has_stopped(specimen):
    assert variant(specimen, "unfinished")["Sail"].column == "doing"


@each_with("missing need")
def test_needing_a_card_that_is_not_there_is_an_error(specimen):
    sail = variant(specimen, "missing need")["Sail"]
    assert [(problem.severity, problem.phase) for problem in read_board().problems] == [("error", sail.id)]


@each_layout
@pytest.mark.parametrize("added", ["План\n".encode("cp1251"), "Oars\r\n".encode("utf-16-le")], ids=["cp1251", ">>"])
def test_bytes_that_are_not_utf_8_are_reported_and_never_guessed_at(specimen, added):
    write(specimen.files)
    Path(specimen.main).write_bytes(f"{specimen.files[specimen.main]}\n".encode() + added)
    [problem] = read_board().problems
    assert (problem.file, "not UTF-8" in problem.message) == (specimen.main, True)


# Git revisions


@each_layout
def test_a_commit_reads_as_its_files_did(specimen, run, git):
    write(specimen.files)
    then = json.loads(run("board", "--json").stdout)
    git(Path(), "init")
    git(Path(), "add", "--all")
    git(Path(), "commit", "-m", "First")
    run(*words_of(specimen.operations[0]))
    git(Path(), "add", "--all")
    git(Path(), "commit", "-m", "Second")
    assert json.loads(run("board", "--json").stdout)["phases"] != then["phases"]
    assert json.loads(run("board", "--json", "--at", "HEAD~").stdout)["phases"] == then["phases"]
    assert run("diff", "HEAD~").exit_code == run("history").exit_code == 0


# Writing


@each_operation
@pytest.mark.parametrize("saved_as", SAVED_AS)
def test_a_write_changes_one_card_and_undo_restores_every_byte(specimen, operation, saved_as, run):
    write(specimen.files, SAVED_AS[saved_as])
    files, before = on_disk(), standing()
    assert (run(*words_of(operation), "--dry-run").exit_code, on_disk(), Path(".flow").exists()) == (0, files, False)
    assert run(*words_of(operation)).exit_code == 0
    assert (len(standing().items() - before.items()), standing().keys()) == (1, before.keys())
    assert all(data[:2] == files[name][:2] for name, data in on_disk().items() if not files[name].isascii())
    assert run("undo").exit_code == 0
    assert on_disk() == files


@each_operation
def test_a_write_that_is_repeated_changes_nothing_more(specimen, operation):
    write(specimen.files)
    first = editing.apply(find_project(), operation).written
    files = on_disk()
    second = editing.apply(find_project(), operation).written
    assert (first.operation, second.operation, on_disk()) == (1, None, files)
    assert first.revision == second.revision == read_board().revision


@each_operation
def test_a_stale_revision_is_refused(specimen, operation, run):
    write(specimen.files)
    seen = read_board().revision
    write({specimen.main: specimen.files[specimen.main] + "\nTyped since\n"})
    files = on_disk()
    with pytest.raises(Conflict, match="has changed since you saw it"):
        editing.apply(find_project(), operation, revision=seen)
    assert (run(*words_of(operation), "--revision", seen).exit_code, on_disk()) == (1, files)
    assert run(*words_of(operation), "--revision", read_board().revision).exit_code == 0


@each_operation
@pytest.mark.parametrize("slip", [0, 1], ids=["a column", "a detail"])
def test_an_editor_that_slips_is_caught_by_the_read_back(specimen, operation, slip, monkeypatch):
    write(specimen.files)
    files, ways = on_disk(), type(operation).ways
    path, old, new = specimen.slips[slip]

    def slipping(operation, editor):
        for changes in ways(operation, editor):
            by_path = {path: FileChange(path, files[path], files[path])} | {it.path: it for it in changes}
            assert old.encode() in by_path[path].after
            by_path[path] = by_path[path]._replace(after=by_path[path].after.replace(old.encode(), new.encode()))
            yield tuple(by_path.values())

    monkeypatch.setattr(type(operation), "ways", slipping)
    with pytest.raises(MoveRefused):
        editing.apply(find_project(), operation)
    assert on_disk() == files


@each_operation
def test_undo_leaves_a_later_edit_alone(specimen, operation, run):
    write(specimen.files)
    change = editing.apply(find_project(), operation).changes[-1]
    edited = Path(change.path)
    edited.write_bytes(b"Typed over\n")
    files = on_disk()
    assert ("has changed since" in run("undo").stderr, on_disk()) == (True, files)
    edited.write_bytes(b"Typed since\n\n" + change.after)
    assert (run("undo").exit_code, edited.read_bytes()) == (0, b"Typed since\n\n" + change.before)


@each_layout
def test_an_operation_that_is_not_on_offer_is_refused_with_a_reason(specimen, run):
    write(specimen.files)
    files, sail = on_disk(), cards()["Sail"]
    for operation in (Move(sail.id, "doing"), Tick(sail.id)):
        if operation.name not in read_board().traits.operations:
            result = run(*words_of(operation))
            assert (result.exit_code, "tick" in result.stderr, on_disk()) == (1, True, files)
    assert {operation.name for operation in specimen.operations} <= set(read_board().traits.operations)


def test_a_snapshot_reads_as_its_plan_did_and_refuses_every_write(run):
    write(SPECIMENS[0].files)
    before = standing()
    run("board", "--snapshot")
    shutil.rmtree(".planning")
    assert (standing(), read_board().traits.operations) == (before, ())
    for command in ("move 3 doing", "tick 03-01", "check --fix"):
        assert "read-only" in run(*command.split()).stderr


# Limits


@each_layout
def test_a_file_that_is_too_large_is_named(specimen, run):
    write(specimen.files | {specimen.main: specimen.files[specimen.main] + "\n" * LARGEST_FILE})
    result = run("check")
    assert (result.exit_code, f"{specimen.main} is larger than 10 MB" in result.output) == (1, True)


@each_layout
def test_too_many_cards_are_refused(specimen):
    write(specimen.files)
    project = find_project()
    files = {name.removeprefix(f"{project.base}/"): text for name, text in specimen.many(MOST_CARDS + 1).items()}
    with pytest.raises(StickiesError, match="10,000"):
        project.layout.read(in_memory(project.base, files), no_memo)
