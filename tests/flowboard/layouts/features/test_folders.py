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


HEADER = "# Kiln: [FEATURE NAME]\n\n**Branch**: `[###-feature-name]`\n\n"
SUMMARY = "## Summary\n[Extract from feature spec: the need]\n"
SAMPLES = "- [ ] T001 Start a [language] project\n- [ ] T002 Model [Entity1]\n"


@pytest.mark.parametrize(
    ("tool", "files", "expected"),
    [
        ("speckit", {"spec.md": "Heat."}, "SPEC plan tasks"),
        (
            "speckit",
            {"spec.md": "Heat.", "plan.md": HEADER + SUMMARY + "Language: [e.g., Python 3]"},
            "SPEC plan tasks",
        ),
        ("speckit", {"spec.md": "Heat.", "plan.md": HEADER + SUMMARY + "Language: Go"}, "SPEC PLAN tasks"),
        ("speckit", {"spec.md": HEADER + "Given a cold kiln, it MUST heat"}, "SPEC plan tasks"),
        ("speckit", {"spec.md": "Heat.", "plan.md": "# Plan: [FEATURE]\nBricks."}, "SPEC PLAN tasks"),
        ("speckit", {"spec.md": HEADER + "Given [initial state], it MUST [specific capability]"}, "spec plan tasks"),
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


def open_parts(board):
    return [(part.file, part.reason) for part in board.left_out if part.may_be_open]


def test_real_tasks_count_under_a_templates_header_and_its_samples_are_reported(read):
    board = read("speckit", {"001-kiln/tasks.md": HEADER + OPEN, "002-shop/tasks.md": HEADER + SAMPLES})
    assert [(card.plans_total, papers(card)) for card in board.phases] == [
        (1, "spec plan TASKS"),
        (0, "spec plan tasks"),
    ]
    assert open_parts(board) == [("specs/002-shop/tasks.md", "it still has its template's sample tasks")]


@pytest.mark.parametrize(
    ("file", "text", "layout"),
    [
        ("specs/http/404-page/spec.md", "Gone.", "plain"),
        ("specs/http/404-page/tasks.md", "Prose.", "plain"),
        ("specs/http/404-page/tasks.md", OPEN, "speckit"),
    ],
)
def test_without_the_tool_only_boxes_make_a_deeper_folder_a_feature(tmp_path, file, text, layout):
    write(tmp_path, {".git/HEAD": "", "ROADMAP.md": "- [ ] Dig\n", file: text})
    assert api.read_board(tmp_path).layout == layout


@pytest.mark.parametrize(("tool", "name"), [("kiro", "archived"), ("speckit", "archive"), ("openspec", "Archive")])
def test_a_feature_may_have_the_name_of_an_archive(read, tool, name):
    board = read(tool, {f"{name}/tasks.md": OPEN})
    assert [(card.id, card.column, card.plans_total) for card in board.phases] == [(name, "todo", 1)]


def test_an_archives_own_list_is_reported_and_its_features_stay_archived(read):
    board = read("kiro", {"archive/tasks.md": OPEN, "archive/kiln/requirements.md": ""})
    assert [(card.id, card.is_archived) for card in board.phases] == [("kiln", True)]
    assert [file for file, _ in open_parts(board)] == [".kiro/specs/archive/tasks.md"]


@pytest.mark.parametrize("deep", ["a/b/c/002-shop/tasks.md", "001-kiln/b/c/d/e/shop/tasks.md"])
def test_a_list_that_lies_too_deep_is_reported(read, deep):
    board = read("speckit", {"001-kiln/tasks.md": DONE, deep: OPEN})
    assert open_parts(board) == [(f"specs/{deep}", "it lies over 2 folders deeper than usual")]


def test_a_folder_in_a_feature_needs_a_number_or_tasks_to_be_one(read):
    inner = {"001-kiln/research/spec.md": "", "001-kiln/002-door/spec.md": "", "001-kiln/flue/tasks.md": OPEN}
    assert [card.id for card in read("speckit", {"001-kiln/tasks.md": DONE, **inner}).phases] == ["1", "2", "flue"]
