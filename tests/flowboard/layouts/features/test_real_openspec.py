"""Our counts, papers and ticks beside those of the real OpenSpec."""

import random
import shutil

import pytest

from flowboard.edit.operations import Tick
from flowboard.layouts.features.tool import name_of
from stickies import api
from stickies.services import editing
from stickies.services.project.project import find_project
from tests.support.folders import write
from tests.support.openspec import schema
from tests.support.paths import FIXTURES

MARGINS = ["", "", "", "", " ", "  ", "  ", "    ", "\t", "        ", "> ", "\xa0"]
MARKERS = ["- ", "- ", "- ", "* ", "+ ", "1. ", "12) ", "-", "3.", "-   ", "-\t", "• ", "", "### ", "- - "]
BOXES = ["[ ]", "[x]"] * 6 + ["[X]", "[]", "[  ]", "[ x ]", "[~]", "[-]", "[?]", "[✓]", "[P]", "[1]", "[🚧]", "[WIP]"]
BOXES += ["[xx]", "\\[x\\]", "[ ]*", "[x](a.md)", "[ ](a.md)", "[][a]", "[!]"]
WORDS = [" 1.1 Lay", " 1.2 Fit", " 1.1.1 Weigh", " 2. Fire", "", "Seal", " ~~Glaze~~", " Sand (deferred)", " Done ✅"]
WORDS += [" a | b", " T001 [P] Dig", " Status: done", " (an aside that"]
OTHER_LINES = ["", "", "## 1. Oven", "## Legend", "## Won't do", "```", "~~~", "<!--", "-->", "---", "===", "Notes:"]
OTHER_LINES += ["  - a remark", "and so on", "> A quotation", "<details>", "</details>", "--- | ---", "**Bold**"]
TRACKED = ["steps.md", "**/tasks.md", "work/*.md", "work/**", "{steps,todo}.md", "tasks-?.md", "todo.txt", "*/[st]*.md"]
FILES = ["tasks.md", "steps.md", "todo.md", "todo.txt", "tasks-a.md", "oven/tasks.md", "oven/door/tasks.md", "brief.md"]
FILES += ["work/a.md", "work/more/b.md", "work/.draft.md", ".old/tasks.md", "proposal.md", "specs/oven/spec.md"]


def odd_list(chance):
    def line():
        if chance.random() < 0.3:
            return chance.choice(OTHER_LINES)
        return "".join(map(chance.choice, (MARGINS, MARKERS, BOXES, WORDS)))

    ending = chance.choice(["\n", "\n", "\r\n"])
    return chance.choice(["", "", "\ufeff"]) + ending.join(line() for _ in range(chance.randrange(25)))


def odd_project(root, seed, changes):
    chance = random.Random(seed)
    files = {f"schemas/own{at}/schema.yaml": schema(tracks) for at, tracks in enumerate(TRACKED)}
    names = ["spec-driven", *(f"own{at}" for at in range(len(TRACKED)))]
    files["config.yaml"] = f"schema: {names[seed % len(names)]}\n"
    for number in range(changes):
        files |= {f"changes/c{number}/{name}": odd_list(chance) for name in FILES if chance.random() < 0.4}
        if chance.random() < 0.7:
            files[f"changes/c{number}/.openspec.yaml"] = f"schema: {chance.choice(names)}\ncreated: 2026-03-04\n"
    write(root / "openspec", files)
    (root / "openspec/changes/empty").mkdir()
    return root


def our_counts(root):
    cards = api.read_board(root).phases
    return {name_of(card): (card.plans_done, card.plans_total) for card in cards if not card.is_archived}


def their_counts(openspec, root):
    return {it["name"]: (it["completedTasks"], it["totalTasks"]) for it in openspec(root, "list")["changes"]}


def test_the_sample_and_a_nested_change(openspec, tmp_path):
    root = shutil.copytree(FIXTURES / "layouts/openspec", tmp_path / "sample")
    write(root, {"openspec/changes/studio/kiln/tasks.md": "- [ ] 1.1 Lay\n"})
    assert our_counts(root) == their_counts(openspec, root)
    (warning,) = openspec(root, "list")["warnings"]
    assert [part.title for part in api.read_board(root).left_out] == warning["nested"]


@pytest.mark.parametrize("seed", range(3))
def test_odd_lists_and_schemas_are_counted_alike(openspec, tmp_path, seed):
    root = odd_project(tmp_path, seed, changes=120)
    theirs = their_counts(openspec, root)
    assert sum(total for _, total in theirs.values()) > 300
    assert our_counts(root) == theirs


def test_papers_and_the_order_of_tasks_are_alike(openspec, tmp_path):
    root = odd_project(tmp_path, 3, changes=4)
    cards = api.read_board(root).phases
    assert any(card.plans and card.papers[-1].is_written for card in cards)
    for card in cards:
        artifacts = openspec(root, "status", "--change", name_of(card))["artifacts"]
        assert list(card.papers) == [(it["id"], it["status"] == "done") for it in artifacts]
        if not card.papers[-1].is_written:  # `list` then counts tasks.md, and `apply` nothing.
            continue
        tasks = openspec(root, "instructions", "apply", "--change", name_of(card))["tasks"]
        lines = [(root / plan.file).read_text(encoding="utf-8").split("\n")[plan.line - 1] for plan in card.plans]
        with_words = [plan for plan, line in zip(card.plans, lines, strict=True) if not line.endswith("]")]
        assert [plan.done for plan in with_words] == [task["done"] for task in tasks]


def test_a_change_whose_tasks_we_have_all_ticked_is_complete(openspec, tmp_path):
    root = odd_project(tmp_path, 4, changes=12)
    before = their_counts(openspec, root)
    assert any(done < total for done, total in before.values())
    for card in api.read_board(root).phases:
        for at in range(len(card.plans)):
            editing.apply(find_project(root), Tick(api.read_board(root).phase(card.id).plans[at].id))
    assert their_counts(openspec, root) == {name: (total, total) for name, (_, total) in before.items()}
