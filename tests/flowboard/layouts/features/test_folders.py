"""Which folders are features, what they are called, and how far their documents have come."""

import pytest

from flowboard.layouts.features.tool import folder_of, name_of
from stickies import api
from tests.support.folders import write

OPEN, DONE = "- [ ] 1. Lay\n", "- [x] 1. Lay\n"
BASES = {"speckit": "specs", "openspec": "openspec/changes", "kiro": ".kiro/specs"}


@pytest.fixture
def read(tmp_path):
    def board(tool, files, *empty):
        write(tmp_path, {".git/HEAD": ""})
        write(tmp_path / BASES[tool], files)
        for folder in empty:
            (tmp_path / BASES[tool] / folder).mkdir(parents=True)
        return api.read_board(tmp_path)

    return board


def papers(card):
    return " ".join(name.upper() if is_written else name for name, is_written in card.papers)


UNFILLED = "# {}: [FEATURE NAME]\n\n**Branch**: `[###-feature-name]`\n\n- [ ] T001 A sample\n"


@pytest.mark.parametrize(
    ("tool", "files", "expected"),
    [
        ("speckit", {"spec.md": "Heat."}, "SPEC plan tasks"),
        ("speckit", {"spec.md": "Heat.", "plan.md": UNFILLED.format("Plan")}, "SPEC plan tasks"),
        ("speckit", {"spec.md": "Heat.", "plan.md": "# Plan: [FEATURE]\nBricks."}, "SPEC PLAN tasks"),
        ("speckit", {"spec.md": UNFILLED.format("Feature Specification")}, "spec plan tasks"),
        ("speckit", {"plan.md": "Bricks.", "tasks.md": UNFILLED.format("Tasks")}, "spec PLAN tasks"),
        ("speckit", {"spec.md": "", "checklists/tasks.md": OPEN, "contracts/spec.md": ""}, "SPEC plan tasks"),
        ("openspec", {".openspec.yaml": "schema: spec-driven\n"}, "proposal specs design tasks"),
        ("openspec", {"proposal.md": "", "specs/oven/door/spec.md": ""}, "PROPOSAL SPECS design tasks"),
        ("openspec", {".openspec.yaml": "schema: spec-driven\nskip_specs: true\n"}, "proposal design tasks"),
        ("kiro", {"requirements.md": "Heat."}, "REQUIREMENTS design tasks"),
        ("kiro", {"bugfix.md": "Cold.", "design.md": "Seal."}, "BUGFIX DESIGN tasks"),
        ("kiro", {"design.md": "Bricks."}, "DESIGN requirements tasks"),
        ("kiro", {".config.kiro": '{"workflowType": "design-first"}'}, "design requirements tasks"),
        ("kiro", {".config.kiro": '{"specType": "bugfix"}'}, "bugfix design tasks"),
    ],
)
def test_a_feature_with_no_tasks_yet_has_its_papers(read, tool, files, expected):
    board = read(tool, {"000-done/tasks.md": DONE, **{f"001-kiln/{name}": text for name, text in files.items()}})
    _, kiln = board.phases
    assert (papers(kiln), kiln.column, kiln.plans, board.problems) == (expected, "todo", (), ())
    assert kiln.title.endswith(("Kiln", "kiln"))
    assert {document.path for document in kiln.documents} == {f"{folder_of(kiln)}/{name}" for name in files}


@pytest.mark.parametrize("tool", BASES)
def test_an_empty_folder_is_a_feature(read, tool):
    board = read(tool, {"001-glaze/tasks.md": DONE}, "002-kiln", "archive")
    assert [(folder_of(card), name_of(card), card.column) for card in board.phases] == [
        (f"{BASES[tool]}/001-glaze", "001-glaze", "done"),
        (f"{BASES[tool]}/002-kiln", "002-kiln", "todo"),
    ]
    assert board.problems == ()


@pytest.mark.parametrize("tool", ["speckit", "kiro"])
def test_a_feature_in_a_category_is_shown_and_takes_no_id_from_another(read, tool):
    names = ("001-kiln", "shop/001-kiln", "studio/001-kiln", "studio/back/001-wheel", "archived/002-clay")
    cards = read(tool, {f"{name}/tasks.md": OPEN for name in names}).phases
    assert [(card.id, card.group, card.column) for card in cards] == [
        ("2" if tool == "speckit" else "002-clay", None, "done"),
        ("1" if tool == "speckit" else "001-kiln", None, "todo"),
        ("shop-001-kiln", "shop", "todo"),
        ("studio-001-kiln", "studio", "todo"),
        ("001-wheel", "studio/back", "todo"),
    ]
    assert folder_of(cards[-1]) == f"{BASES[tool]}/studio/back/001-wheel"


@pytest.mark.parametrize("tool", ["speckit", "kiro"])
def test_a_project_whose_features_all_lie_in_categories_is_found(read, tool):
    assert [card.plans_total for card in read(tool, {"studio/001-kiln/tasks.md": OPEN}).phases] == [1]


def test_a_change_inside_another_folder_is_reported_and_not_offered(read):
    board = read("openspec", {"studio/kiln/tasks.md": OPEN, "studio/kiln/proposal.md": ""})
    assert [(card.id, card.plans, card.blocked) for card in board.phases] == [("studio", (), True)]
    assert [(part.title, part.may_be_open) for part in board.left_out] == [("studio/kiln", True)]
    assert "sees no change inside another folder" in board.problems[0].message


def test_what_is_in_no_feature_is_left_out(read):
    files = {"001-kiln/tasks.md": DONE, "main/plan.md": "Bricks.", "ideas/later.md": OPEN, "tasks.md": OPEN}
    files |= {"README.md": "Our specs.", "HOWTO.md": f"<!-- stickies: ignore -->\n{OPEN}"}
    assert [(part.file, part.may_be_open) for part in read("speckit", files).left_out] == [
        ("specs/ideas/later.md", True),
        ("specs/main/plan.md", False),
        ("specs/tasks.md", True),
    ]


@pytest.mark.parametrize(
    ("tool", "folder", "card_id"),
    [
        ("speckit", "20260304-101500-brick-kiln", "20260304-101500-brick-kiln"),
        ("openspec", "2026-03-04-brick-kiln", "2026-03-04-brick-kiln"),
        ("openspec", "archive/2026-04-05-2026-03-04-brick-kiln", "2026-03-04-brick-kiln"),
        ("kiro", "20260304_brick-kiln", "20260304_brick-kiln"),
    ],
)
def test_a_stamp_is_no_part_of_a_title(read, tool, folder, card_id):
    assert [(card.id, card.title) for card in read(tool, {f"{folder}/tasks.md": OPEN}).phases] == [
        (card_id, "Brick kiln")
    ]
