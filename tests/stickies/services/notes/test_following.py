"""A note stays with its card through edits by hand, here or on another machine, or is reported as lost."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from stickies import settings
from sticky_links.scope import find_scope
from tests.support.paths import FIXTURES

MAPS = "- [ ] Offline maps\n- [ ] Dark mode\n"
EXPORT = "- [ ] Add export to CSV\n- [ ] Dark mode\n"
TWINS = "## Now\n- Fix login\n  - on Android\n## Next\n- Fix login\n  - on iOS\n## Done\n- Setup\n"


@pytest.fixture
def committed(repo, plan):
    """Save a roadmap and commit it. Every commit is dated before any note, as one that is pulled may be."""
    (repo.root / ".planning").rmdir()

    def commit(text):
        plan.save(text)
        repo.commit(2)

    return commit


@pytest.mark.parametrize("how", [("Tiles", "--phase", "offline-maps"), ("Tiles", "-t", "offline-maps")])
@pytest.mark.parametrize("title", ["Offline vector maps", "Maps, offline"])
def test_a_note_follows_a_rewording_without_git(plan, how, title):
    plan.save(MAPS)
    plan.add(*how)
    plan.save(MAPS.replace("Offline maps", title))
    assert (plan.cards(), plan.warnings()) == ({"Tiles": [title]}, "")


def test_an_id_in_the_text_does_not_pass_to_the_card_that_gets_it(plan):
    plan.save(EXPORT)
    plan.add("add-export needs semicolons")
    plan.save(EXPORT.replace("CSV", "PDF") + "- [ ] Export to CSV\n")
    assert plan.cards() == {"add-export needs semicolons": ["Export to CSV"]}


@pytest.mark.parametrize("command", [("list",), ("show",), ("next",), ("why", "dark-mode")])
def test_a_lost_link_is_reported_until_it_is_made_again(plan, command):
    plan.save(EXPORT)
    note = plan.add("Semicolons", "-c", "blocker", "--phase", "add-export")[:8]
    plan.save(EXPORT.replace("CSV", "PDF"))
    assert plan.cards() == {"Semicolons": []}
    assert f"“Add export to CSV”. Link it again with `stickies edit {note} --phase ID`" in plan.warnings(*command)
    edited = json.loads(plan.run("edit", note, "--phase", "dark-mode", "--json").stdout)
    assert (edited["tags"], edited["expires_at"]) == (["phase-dark-mode"], None)
    assert (plan.cards(), plan.warnings(*command)) == ({"Semicolons": ["Dark mode"]}, "")


def test_a_lost_number_in_the_text_is_settled_by_a_new_link(plan):
    plan.save("- [ ] Phase 1: Clay\n- [ ] Phase 2: Export\n- [ ] Phase 3: Till\n", ".planning/ROADMAP.md")
    note = plan.add("Phase 2 needs commas")
    plan.save("- [ ] Phase 1: Clay\n- [ ] Phase 2: Till\n", ".planning/ROADMAP.md")
    assert "“2 Export”" in plan.warnings()
    plan.run("edit", note, "--phase", "1")
    assert (plan.cards(), plan.warnings()) == ({"Phase 2 needs commas": ["Clay"]}, "")


def test_a_card_whose_line_is_left_out_is_reported(plan):
    plan.save("## Next\n- Ferry\n## Later\n- Maps\n")
    plan.add("Tiles", "--phase", "maps")
    plan.save("## Next\n- Ferry\n## Later\n<!-- stickies: ignore -->\n- Maps\n")
    assert "lost its link to “Maps”" in plan.warnings()


def test_closed_notes_and_finished_cards_are_not_reported(plan):
    plan.save("- [x] Kiln\n" + MAPS)
    plan.add("Hot", "--phase", "kiln")
    plan.run("dismiss", plan.add("Tiles", "--phase", "offline-maps"))
    plan.save("- [ ] Dark mode\n- [ ] Racks\n")
    assert (plan.cards(), plan.warnings("list", "--closed")) == ({"Hot": []}, "")


def test_many_lost_links_are_counted_on_the_board_and_named_in_the_list(plan):
    plan.save(MAPS)
    for number in range(5):
        plan.add(f"Tile {number}", "--phase", "offline-maps")
    plan.save("- [ ] Dark mode\n- [ ] Racks\n")
    assert [plan.warnings(command).count("has lost") for command in ("show", "list")] == [2, 5]
    assert "3 more links are lost" in plan.warnings("show")


def test_a_note_waits_with_its_parked_card(plan):
    plan.save("## Next\n- Offline maps\n- Kiln\n")
    plan.add("Tiles", "--phase", "offline-maps")
    plan.save("## Next\n- Kiln\n## Ideas\n- Offline maps\n")
    assert (plan.cards(), plan.warnings()) == ({"Tiles": []}, "")
    plan.save("## Next\n- Kiln\n- Offline maps\n")
    assert plan.cards() == {"Tiles": ["Offline maps"]}


def test_a_note_follows_a_renamed_folder(plan):
    plan.save("- [ ] 1. Write it\n- [x] 2. Plan it\n", ".kiro/specs/data-export/tasks.md")
    plan.add("Semicolons", "--phase", "data-export")
    assert plan.cards("id") == {"Semicolons": ["data-export"]}
    shutil.move(".kiro/specs/data-export", ".kiro/specs/spreadsheets")
    assert plan.cards("id") == {"Semicolons": ["spreadsheets"]}


def test_a_note_goes_to_the_archive_with_its_change_and_not_to_the_next_of_that_name(plan):
    plan.save("# Login\n", "openspec/changes/add-login/proposal.md")
    plan.add("Mind", "--phase", "add-login")
    plan.save("- [x] 1.1 First\n", "openspec/changes/archive/2026-01-05-add-login/tasks.md")
    plan.save("- [ ] 1.1 Again\n", "openspec/changes/add-login/tasks.md")
    assert plan.cards("id") == {"Mind": ["2026-01-05-add-login"]}


def test_a_note_of_one_roadmap_is_neither_on_another_nor_lost_there(plan):
    plan.save("- [ ] Phase 1: Clay\n- [ ] Phase 2: Export\n")
    plan.add("Semicolons", "--phase", "2")
    plan.save("- [ ] Phase 1: Till\n- [ ] Phase 2: Bags\n", "PLAN.md")
    shown = plan.run("why", "2", "--roadmap", "PLAN.md")
    assert ("Bags" in shown.stdout, "Semicolons" in shown.stdout, shown.stderr) == (True, False, "")


def test_commits_carry_a_note_through_steps_that_the_ends_do_not_show(committed, plan):
    committed(MAPS)
    plan.add("Tiles", "--phase", "offline-maps")
    for title in ("Offline vector maps", "Vector maps", "Vector maps of the coast"):
        committed(MAPS.replace("Offline maps", title))
    assert plan.cards() == {"Tiles": ["Vector maps of the coast"]}


@pytest.mark.parametrize("namesake", ["Offline vector maps", "Offline maps"])
def test_commits_tell_a_namesake_that_outlived_the_card(committed, plan, namesake):
    committed("## Now\n- Offline maps\n- Kiln\n## Next\n- Racks\n")
    plan.add("Tiles", "--phase", "offline-maps")
    committed(f"## Now\n- Offline maps\n- Kiln\n## Next\n- Racks\n- {namesake}\n")
    committed(f"## Now\n- Kiln\n## Next\n- Racks\n- {namesake}\n")
    assert (plan.cards(), "has lost" in plan.warnings()) == ({"Tiles": []}, True)


@pytest.mark.parametrize(
    ("before", "name", "after", "expected"),
    [
        (MAPS, "offline-maps", MAPS.replace("Offline", "Offline vector"), ["offline-vector"]),
        (EXPORT, "add-export", EXPORT.replace("CSV", "PDF"), []),
        ("- [ ] Dark mode\n- [ ] Dark mode emails\n", "Dark mode", "- [ ] Dark mode emails\n- [ ] Kiln\n", []),
        (
            TWINS,
            "fix-login",
            TWINS.replace("Android", "x").replace("iOS", "Android").replace("- on x", "- on iOS"),
            ["fix-login-2"],
        ),
        (TWINS, "fix-login", TWINS.replace("- Fix login\n  - on Android", "- Kiln"), []),
    ],
)
def test_a_pin_is_enough_on_another_machine(plan, move_machines, before, name, after, expected):
    plan.save(before)
    plan.add("Mind", "--phase", name)
    move_machines()
    plan.save(after)
    assert (plan.cards("id"), "has lost" in plan.warnings()) == ({"Mind": expected}, not expected)


def test_git_serves_another_machine_where_the_pin_does_not(committed, plan, move_machines):
    committed("## Maps\n- [ ] Tiles\n- [ ] Pins\n## Shop\n- [ ] Till\n")
    plan.add("Mind", "--phase", "maps")
    move_machines()
    committed("## Getting around\n- [ ] Tiles\n- [ ] Pins\n## Shop\n- [ ] Till\n")
    assert plan.cards() == {"Mind": ["Getting around"]}


def test_a_committed_note_follows_its_card_by_git(committed, plan):
    note = {"id": "n1", "content": "Mind", "category": "todo", "tags": ["phase-add-export"]}
    plan.save(json.dumps({"notes": [note | {"created": "2026-03-03T00:00:00Z"}]}), ".stickies/notes.json")
    committed(EXPORT)
    plan.save("- [ ] Add export to PDF\n- [ ] Dark mode\n- [ ] CSV export\n")
    assert plan.cards() == {"Mind": ["CSV export"]}
    plan.save("- [ ] Add export to PDF\n- [ ] Dark mode\n")
    assert (plan.cards(), "`stickies dismiss n1`" in plan.warnings()) == ({"Mind": []}, True)


def test_a_damaged_sketch_leaves_the_pin_to_serve(plan):
    plan.save(MAPS)
    plan.add("Tiles", "--phase", "offline-maps")
    with closing(sqlite3.connect(settings.store_file())) as db, db:
        assert db.execute("UPDATE sketches SET value = x'00'").rowcount == 1
    plan.save("- [ ] Kiln\n" + MAPS)
    assert plan.cards() == {"Tiles": ["Offline maps"]}


def test_a_stored_anchor_is_read_even_in_another_checkout(plan):
    Path(settings.store_file()).parent.mkdir()
    with closing(sqlite3.connect(settings.store_file())) as db, db:
        db.executescript((FIXTURES / "anchors-1/stickies.sql").read_text())
        db.execute("UPDATE stickies SET project_path = ?", (find_scope(".").root,))
    plan.save("## Getting around\n- [ ] Tiles\n- [ ] Pins\n## Shop\n- [ ] Till\n")
    assert plan.cards() == {"Mind": ["Getting around"]}
