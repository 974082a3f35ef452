"""A note stays on its card through each of our own edits and its undoing, with no git."""

import json
import random
import shutil
from contextlib import suppress
from pathlib import Path

import pytest

from flowboard.edit.card_operations import Add, Order, Park, Remove, Rename, Unpark
from flowboard.edit.operations import Move
from flowboard.edit.task_operations import RenameTask
from flowboard.errors import StickiesError
from stickies import settings
from stickies.services import editing
from stickies.services.notes.links import links_of, phase_tags
from stickies.services.notes.notebook import Notebook
from stickies.services.project.project import find_project, load_board
from sticky_links import database
from tests.support.paths import FIXTURES

MAPS = "- [ ] Offline maps\n- [ ] Dark mode\n"
TWINS = "## Now\n\n- Docs\n- Kiln\n\n## Next\n\n- Docs\n- Racks\n\n## Done\n\n- Setup\n"
OTHER_WORDS = "Charts without a signal"


def apply(operation, **options):
    return editing.apply(find_project(), operation, **options)


def undo():
    return editing.undo(find_project())


def exported(plan):
    return json.loads(plan.run("export", "-f", "-").stdout)["stickies"]


@pytest.mark.parametrize("how", [("--phase", "offline-maps"), ("-t", "offline-maps")])
def test_a_note_keeps_to_a_wholly_new_title_and_not_to_the_old_one(plan, how):
    plan.save(MAPS)
    plan.add("Tiles", *how)
    apply(Rename("offline-maps", OTHER_WORDS))
    apply(Add("Offline maps"))
    assert (plan.cards(), plan.warnings()) == ({"Tiles": [OTHER_WORDS]}, "")
    undo()
    undo()
    assert plan.cards() == {"Tiles": ["Offline maps"]}


def test_a_committed_note_and_a_later_one_go_back_with_an_undo(plan):
    note = {"id": "n1", "content": "Shared", "category": "todo", "tags": ["phase-offline-maps"]}
    plan.save(json.dumps({"notes": [note]}), ".stickies/notes.json")
    plan.save(MAPS)
    apply(Rename("offline-maps", OTHER_WORDS))
    plan.add("Later", "--phase", OTHER_WORDS)
    assert plan.cards() == {"Shared": [OTHER_WORDS], "Later": [OTHER_WORDS]}
    undo()
    assert plan.cards() == {"Shared": ["Offline maps"], "Later": ["Offline maps"]}


@pytest.mark.parametrize("roadmap", [MAPS, "# Kiln\n\n- [ ] Offline maps\n"])
def test_a_removed_cards_note_goes_to_no_other_until_the_removal_is_undone(plan, roadmap):
    plan.save(roadmap)
    plan.add("Tiles", "--phase", "offline-maps")
    apply(Remove("offline-maps"))
    apply(Add("Offline maps"))
    assert (plan.cards(), "has lost" in plan.warnings()) == ({"Tiles": []}, True)
    undo()
    undo()
    assert (plan.cards(), plan.warnings()) == ({"Tiles": ["Offline maps"]}, "")


@pytest.mark.parametrize("operation", [Remove("offline-maps"), Rename("offline-maps", OTHER_WORDS)])
def test_a_note_comes_back_when_git_restores_the_file(plan, operation):
    plan.save(MAPS)
    plan.add("Tiles", "--phase", "offline-maps")
    apply(operation)
    plan.save(MAPS)
    assert plan.cards() == {"Tiles": ["Offline maps"]}


def test_a_card_that_we_add_is_not_one_that_was_deleted_by_hand(plan):
    plan.save("- [ ] Dark mode\n- [ ] Kiln\n- [ ] Offline maps\n")
    plan.add("Tiles", "--phase", "offline-maps")
    plan.save("- [ ] Dark mode\n- [ ] Kiln\n")
    apply(Add("Offline star maps"))
    assert plan.cards() == {"Tiles": []}


def test_twins_keep_their_notes_when_they_change_places(plan):
    plan.save(TWINS)
    plan.add("First", "--phase", "docs")
    plan.add("Second", "--phase", "docs-2")
    apply(Move("docs", "done"))
    apply(Move("docs", "doing"))
    columns = {card.id: card.column for card in load_board(find_project()).phases}
    assert {text: columns[card] for text, (card,) in plan.cards("id").items()} == {"First": "done", "Second": "doing"}


def test_another_machine_follows_our_rename_and_a_dismissal_there_still_wins(plan, monkeypatch, tmp_path):
    plan.save(MAPS)
    plan.add("Tiles", "--phase", "offline-maps")
    closed = plan.add("Pins", "--phase", "offline-maps")
    plan.run("export", "-f", tmp_path / "first.json")
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("STICKIES_DB", str(tmp_path / "other.db"))
        plan.run("import", "-f", tmp_path / "first.json")
        plan.run("dismiss", closed)
    apply(Rename("offline-maps", OTHER_WORDS))
    plan.run("export", "-f", tmp_path / "second.json")
    shutil.rmtree(".flow")
    monkeypatch.setenv("STICKIES_DB", str(tmp_path / "other.db"))
    plan.run("import", "-f", tmp_path / "second.json")
    assert plan.cards() == {"Tiles": [OTHER_WORDS]}


def test_a_dry_run_changes_no_note_and_an_edit_makes_no_store(plan):
    plan.save(MAPS)
    apply(Rename("dark-mode", "Night colours"))
    assert not Path(settings.store_file()).exists()
    plan.add("Tiles", "--phase", "offline-maps")
    stored = exported(plan)
    apply(Rename("offline-maps", OTHER_WORDS), dry_run=True)
    assert (exported(plan), plan.cards()) == (stored, {"Tiles": ["Offline maps"]})


def test_a_busy_store_does_not_fail_the_edit(plan, monkeypatch):
    plan.save(MAPS)
    plan.add("Tiles", "--phase", "offline-maps")
    monkeypatch.setattr("stickies.services.notes.anchoring._WAIT_SECONDS", 0.01)
    with database.writing(settings.store_file(), print):
        (warning,) = apply(Rename("offline-maps", OTHER_WORDS)).written.warnings
    assert warning.startswith("Notes may not follow this change.")
    assert plan.cards() == {"Tiles": [OTHER_WORDS]}


def test_diff_and_history_know_of_our_renames(repo, plan):
    (repo.root / ".planning").rmdir()
    plan.save("## Maps\n\n- [x] Tiles\n- [ ] Pins\n\n## Shop\n\n- [ ] Till\n\n## Kiln\n\n- [ ] Bricks\n")
    repo.commit(2)
    apply(RenameTask("maps/tiles", "Paint a background"))
    apply(RenameTask("shop/till", "Take money"))
    apply(Rename("shop", "Selling"))
    repo.commit(17)
    changes = json.loads(plan.run("diff", "HEAD~1", "--format", "json").stdout)["changes"]
    assert [(change["kind"], change["formerly"]) for change in changes] == [("renamed", "Shop")]
    assert json.loads(plan.run("history", "--format", "json").stdout)["weeks"][-1]["plans"] == 0


def test_a_stored_record_of_renames_is_read(repo, plan):
    (repo.root / ".planning").rmdir()
    plan.save(MAPS)
    repo.commit(2)
    plan.save(MAPS.replace("Offline maps", OTHER_WORDS))
    shutil.copytree(FIXTURES / "renames-1", ".flow/roadmap-backups")
    assert f"{OTHER_WORDS}: was Offline maps" in plan.run("diff").stdout


def random_operation(chance, board):
    if not board.phases:
        return Add("Docs")
    card, other = (chance.choice(board.phases).id for _ in range(2))
    title = chance.choice(["Docs", "Docs site", "Kiln", "Glaze"])
    moves = [Move(card, column) for column in ("todo", "doing", "done")]
    unparking = [Unpark(parked.id) for parked in board.parked[:1]]
    return chance.choice(
        [Add(title), Rename(card, title), Remove(card), Park(card), Order(card, other), *moves, *unparking]
    )


ROADMAPS = [
    TWINS,
    "- [ ] **Docs** — for users\n- [ ] **Docs** — for builders\n- [x] Kiln\n- [ ] Docs site\n",
    "## Phase 1: Docs\n\n- [ ] Write\n\n## Phase 2: Docs\n\n- [ ] Write\n\n## Phase 3: Kiln\n\n- [x] Fire\n",
]


@pytest.mark.parametrize("seed", range(9))
def test_notes_stay_on_their_cards_through_any_edits_and_their_undoing(plan, seed):
    plan.save(ROADMAPS[seed % len(ROADMAPS)])
    chance, states = random.Random(seed), [{}]
    for card in load_board(find_project()).phases:
        book = Notebook(".")
        states[0][book.add("A note", category="todo", tags=phase_tags(book, [card.id])).id] = card.id

    def check():
        book, shown = Notebook("."), {card.id for card in load_board(find_project()).phases}
        links = links_of(book, book.read())
        found = {note: [card.id for card in links.phases(note)] for note in states[-1]}
        assert found == {note: [card] if card in shown else [] for note, card in states[-1].items()}

    for _ in range(12):
        with suppress(StickiesError):
            applied = apply(random_operation(chance, load_board(find_project())))
            if applied.changes:
                states.append({note: applied.renamed.get(card) for note, card in states[-1].items()})
        check()
    assert len(states) > 2
    while states.pop() and states:
        undo()
        check()


def test_a_gsd_note_follows_its_phase_and_not_the_next_to_get_its_number(plan):
    sections = (f"### Phase {n}: {title}\n**Goal**: Have it\n\n" for n, title in enumerate(("Clay", "Glaze"), 1))
    plan.save(
        "# Kiln\n\n- [ ] **Phase 1: Clay**\n- [ ] **Phase 2: Glaze**\n\n" + "".join(sections), ".planning/ROADMAP.md"
    )
    plan.add("Too thin", "--phase", "2")
    apply(Rename("2", "Colours"))
    apply(Park("2"))
    assert (plan.cards(), plan.warnings()) == ({"Too thin": []}, "")
    undo()
    assert plan.cards() == {"Too thin": ["Colours"]}
    apply(Remove("2"))
    assert apply(Add("Till")).written.card == "2"
    assert (plan.cards(), "“2 Colours”" in plan.warnings()) == ({"Too thin": []}, True)
    for _ in range(3):
        undo()
    assert plan.cards() == {"Too thin": ["Glaze"]}


def test_ids_that_are_too_long_for_a_tag_link_all_the_same(plan):
    names = [f"add-support-for-exporting-every-order-as-{kind}" for kind in ("csv", "pdf")]
    for name in names:
        plan.save("- [ ] 1.1 Write it\n", f"openspec/changes/{name}/tasks.md")
    for name in names:
        plan.add(name[-3:], "--phase", name)
    expected = {name[-3:]: [name] for name in names}
    assert (plan.cards("id"), plan.warnings()) == (expected, "")
    with database.writing(settings.store_file(), print) as db:  # As on another machine.
        db.execute("DELETE FROM anchors")
    assert plan.cards("id") == expected
