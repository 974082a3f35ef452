"""A note stays with its phase when GSD renumbers."""

import json
import os
import subprocess
import time

import pytest


def roadmap(*titles, head=""):
    return f"# Kiln\n\n{head}" + "".join(f"- [ ] **Phase {n}: {title}**\n" for n, title in enumerate(titles, 1))


def linked(run):
    (note,) = json.loads(run("list", "--json").stdout)["stickies"]
    return [f"{phase['id']} {phase['title']}" for phase in note["phases"]]


LONG = "Export every ledger of the workshop to "


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (("Clay", "Export", "Till"), ("Export", "Till"), ["1 Export"]),
        (("Clay", "Export", "Till"), ("Clay", "Glaze", "Export", "Till"), ["3 Export"]),
        (("Clay", "Export", "Till"), ("Clay", "Spreadsheets", "Till"), ["2 Spreadsheets"]),
        (("Clay", "Export CSV", "Export PDF"), ("Clay", "Export PDF"), []),
        (("Clay", LONG + "CSV", LONG + "PDF"), (LONG + "CSV", LONG + "PDF"), [f"1 {LONG}CSV"]),
        (("粘土", "書き出し", "レジ"), ("書き出し", "レジ"), ["1 書き出し"]),
    ],
)
def test_a_pinned_note_needs_no_commit(repo, run, before, after, expected):
    repo.write(roadmap(*before))
    run("add", "Phase 2 needs semicolons", "--phase", "2")
    repo.write(roadmap(*after))
    assert linked(run) == expected


def test_a_note_does_not_pass_to_the_next_milestones_phase_of_that_number(repo, run):
    repo.write(roadmap("Clay", head="## 🚧 v1.0 Pots\n\n"))
    run("add", "Too wet", "--phase", "1")
    repo.write(roadmap("Clay").replace("[ ]", "[x]"), "milestones/v1.0-ROADMAP.md")
    repo.write(roadmap("Till", head="- ✅ v1.0 Pots (shipped)\n\n## 🚧 v2.0 Shop\n\n"))
    assert (linked(run), "Too wet" in run("why", "1").stdout) == (["v1.0/1 Clay"], False)


@pytest.mark.parametrize(
    "written", [("Use semicolons", "-t", "phase-2"), ("Use semicolons", "-t", "2"), ("Semicolons in phase 2",)]
)
@pytest.mark.parametrize(("after", "expected"), [(("Export", "Till"), ["1 Export"]), (("Clay", "Till"), [])])
def test_git_tells_what_a_bare_number_meant(repo, run, written, after, expected):
    repo.commit(2, roadmap("Clay", "Export", "Till"))
    run("add", *written)
    repo.write(roadmap(*after))
    os.utime(repo.root / ".planning/ROADMAP.md", (time.time() + 5,) * 2)
    assert linked(run) == expected
    assert "emicolons" not in run("why", "2").stdout


def test_a_note_written_after_an_uncommitted_renumbering_means_the_new_number(repo, run):
    repo.commit(2, roadmap("Clay", "Export", "Till"))
    repo.write(roadmap("Export", "Till"))
    os.utime(repo.root / ".planning/ROADMAP.md", (time.time() - 5,) * 2)
    run("add", "Take cards", "-t", "phase-2")
    assert linked(run) == ["2 Till"]


KILN = ("Auth", "Cart", "Export", "Search")
WITH_BILLING = ("Auth", "Cart", "Billing", "Export", "Search")


def added(run, *words):
    return json.loads(run("add", *words, "--json").stdout)


def stored_tags(run):
    return json.loads(run("export", "-f", "-").stdout)["stickies"][0]["tags"]


def saved(repo, text):
    time.sleep(0.02)  # A file's clock is coarser than a note's.
    repo.write(text)
    time.sleep(0.02)


@pytest.mark.parametrize("how", [("-t", "phase-3"), ("--phase", "3")])
def test_no_change_to_a_note_moves_it(repo, run, how):
    repo.commit(2, roadmap(*KILN))
    name = added(run, "Semicolons", *how)["id"]
    saved(repo, roadmap(*WITH_BILLING))
    for steps in ([("edit", "-d", "3d")], [("edit", "--tags", "ops,phase-3,urgent")], [("dismiss",), ("restore",)]):
        for verb, *flags in steps:
            assert run(verb, name, *flags).exit_code == 0
        assert linked(run) == ["4 Export"]


def test_a_number_that_an_edit_brings_in_means_todays_phase(repo, run):
    repo.commit(2, roadmap(*KILN))
    name = added(run, "Semicolons")["id"]
    saved(repo, roadmap(*WITH_BILLING))
    run("edit", name, "Semicolons in phase 3")
    assert linked(run) == ["3 Billing"]
    run("edit", name, "Semicolons")
    assert stored_tags(run) == []


def test_a_further_phase_keeps_the_one_that_had_its_number(repo, run):
    repo.write(roadmap(*KILN))
    name = added(run, "Semicolons", "--phase", "3")["id"]
    saved(repo, roadmap(*WITH_BILLING))
    run("edit", name, "--phase", "3")
    assert linked(run) == ["3 Billing", "4 Export"]
    assert [tag.rpartition(":")[2] for tag in stored_tags(run)] == ["phase-3", "phase-4", "billing", "export"]


@pytest.mark.parametrize("how", [("-t", "phase-3"), ("--phase", "3")])
@pytest.mark.parametrize(
    ("last", "expected"),
    [(("Auth", "Cart", "Billing", "Search"), []), (("Auth", "Cart", "Billing", "Reports", "Search"), ["4 Reports"])],
)
def test_the_commits_between_tell_a_removal_from_a_new_title(repo, run, how, last, expected):
    repo.commit(2, roadmap(*KILN))
    run("add", "Semicolons", *how)
    repo.write(roadmap(*WITH_BILLING))
    later = {**os.environ, "GIT_COMMITTER_DATE": f"{int(time.time()) + 60} +0000"}
    author = ("-c", "user.name=a", "-c", "user.email=a@example.com")
    subprocess.run(["git", *author, "commit", "-qam", "Insert"], cwd=repo.root, env=later, check=True)
    saved(repo, roadmap(*last))
    assert linked(run) == expected


@pytest.mark.parametrize("head", ["", "- ✅ v1.0 Pots (shipped)\n\n## 🚧 v2.0 Shop\n\n"])
def test_a_note_from_before_milestones_had_names_stays_with_its_shipped_phase(repo, run, head):
    repo.write(roadmap(*KILN))
    run("add", "Semicolons", "-c", "blocker", "--phase", "3")
    repo.write(roadmap(*KILN).replace("[ ]", "[x]"), "milestones/v1.0-ROADMAP.md")
    saved(repo, roadmap("Till", "Stock", "Refund", head=head))
    assert linked(run) == ["v1.0/3 Export"]
    assert "Semicolons" not in run("why", "3").stdout
    (shown,) = (line for line in run("show").stdout.splitlines() if "Semicolons" in line)
    assert "Refund" not in shown


def test_only_the_store_and_its_export_have_the_pin(repo, run):
    repo.write(roadmap(*KILN))
    assert added(run, "Semicolons", "--phase", "3")["tags"] == ["phase-3"]
    assert [run("search", word).stdout for word in ("pin", "export")] == ["(none)\n"] * 2
    assert stored_tags(run)[1].startswith("pin:3:")


def test_a_pin_gives_way_to_the_twentieth_tag(repo, run):
    repo.write(roadmap(*KILN))
    tags = [f"t{n}" for n in range(19)]
    assert added(run, "Full", "-t", ",".join(tags), "--phase", "2")["tags"] == [*tags, "phase-2"] == stored_tags(run)


@pytest.mark.parametrize(
    ("tag", "stays"), [("404", False), ("phase-9", False), ("export", True), ("3", True), ("phase-3", True)]
)
def test_a_blocker_stays_only_if_the_board_has_its_phase(repo, run, tag, stays):
    repo.write(roadmap(*KILN))
    note = added(run, "Stuck", "-c", "blocker", "-t", tag)
    edited = json.loads(run("edit", note["id"], "-i", "P1", "--json").stdout)
    assert [note["expires_at"] is None, edited["expires_at"] is None] == [stays, stays]
