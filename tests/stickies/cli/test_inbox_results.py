"""Checks by hand: how they are read, and `inbox pass`, `fail` and `skip`."""

import codecs
import shutil

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from flowboard.edit.requests import OPERATIONS
from tests.support.inboxes import FOLDER, HUMAN_NEEDED, ROADMAP, TESTING, UAT, VERIFICATION

REMINDER = "The acceptance test is complete, but the verification still says human_needed"
BOXES = "# Try by hand\n\n## Set-up\n\n- [ ] Plug it in\n\n## Tries\n\n- [x] It turns\n- [ ] It slows\n- [ ] It stops\n"
SHAPES = {
    "headings": "---\nstatus: testing\n---\n### 1. It slows\nresult: [pending]\n\n### 2. It stops\nresult: [pending]",
    "bold fields": "### Test 1: It slows\n- **Result:** pending\n\n### Test 2: It stops\n- **Result:** pending\n",
    "no results": "### 1. It slows\nexpected: Soon\n\n---\n\n### 2. It stops\nexpected: At once\n",
    "boxes": BOXES,
    "inner boxes": "1. [x] The wheel\n   * [ ] It slows\n   * [ ] It stops\n",
    "choices": "### 1. It slows\n- [ ] Pass\n- [ ] Fail\n\n### 2. It stops\n- [ ] Pass\n- [ ] Fail\n",
    "unfilled": "### 1. It slows\n**Result:** [ ] Pass [ ] Fail\n\n### 2. It stops\n**Result:** PASS / FAIL\n",
    "table": "| # | Test | Pass? |\n|---|---|---|\n| 1 | It slows | ☐ |\n| 2 | It stops | |\n",
    "short rows": "| ID | Test | Notes | Result |\n|---|---|---|---|\n| T1 | It slows |||\n| T2 | It stops |\n",
    "mixed": "### 1. It turns\nresult: pass\n## More\n- [ ] It slows\n\n|Test|Result|\n|-|-|\n|It stops|pending|\n",
    "prose": "---\nstatus: testing\n---\n### 1. It turns\nresult: pass\n### 2. It slows\nTry.\n### 3. It stops\nTry.\n",
    "numbered twice": "## Web\n### 1. It slows\nresult: pending\n## Phone\n### 1. It stops\nresult: pending\n",
    "open parents": "- [ ] It slows\n  - [x] It turns\n- [ ] It stops\n",
    "open fence": "```sh\nmake\n\n### 1. It slows\nresult: [pending]\n\n### 2. It stops\nresult: [pending]\n",
    "long": "Some words.\n" * 7000 + "\n- [ ] It slows\n- [ ] It stops\n",
}


def gaps_in(text):
    return yaml.safe_load(text.partition("\n## Gaps\n")[2])


def test_a_pass_writes_what_verify_work_would(desk):
    inbox = desk({UAT: TESTING})
    said = inbox.settle("pass", "Wedge")
    assert "Passed “Wedge the clay”" in said and "stickies undo" in said
    text = inbox.read(UAT)
    assert "expected: No air is left\nresult: pass\n\n" in text
    assert "passed: 1\nissues: 0\npending: 0\nskipped: 0\nblocked: 1" in text
    assert "status: partial" in text and "updated: 2026-03-01" not in text and "started: 2026-03-01" in text
    assert "1 Clay: Doing → Done" in inbox.settle("pass", "Centre")
    text = inbox.read(UAT)
    assert "status: complete" in text and "-->\n\n[testing complete]\n\n## Tests" in text
    assert "blocked_by" not in text and "wheel is away" not in text
    assert inbox.items() == []


def test_a_failure_records_the_reason_and_the_gap(desk):
    inbox, reason = desk({UAT: TESTING}), 'It is "full": of air # a \\ lot'
    name = inbox.item("Wedge")["id"]
    assert "run: /gsd-plan-phase 1 --gaps" in inbox.settle("fail", "Wedge", message=reason)
    text = inbox.read(UAT)
    assert yaml.safe_load(text.partition("### 1. Wedge the clay")[2].partition("###")[0]) == {
        "expected": "No air is left",
        "result": "issue",
        "reported": reason,
        "severity": "major",
    }
    assert gaps_in(text) == [
        {
            "gap_id": "G-01-1",
            "truth": "No air is left",
            "status": "failed",
            "reason": f"User reported: {reason}",
            "severity": "major",
            "test": 1,
            "artifacts": [],
            "missing": [],
        }
    ]
    assert [inbox.item("Wedge")[key] for key in ("id", "kind", "detail")] == [name, "gap", reason]


def test_a_failed_test_can_pass_later(desk):
    inbox = desk({UAT: TESTING})
    inbox.settle("fail", "Wedge", "Centre", message="No")
    inbox.settle("pass", "Wedge")
    assert [gap["status"] for gap in gaps_in(inbox.read(UAT))] == ["resolved", "failed"]
    assert inbox.texts() == ["Centre it"]


def test_fixes_from_before_a_failure_do_not_close_it(desk):
    def fix(number):
        return {
            f"{FOLDER}/01-0{number}-PLAN.md": "---\ngap_closure: true\n---\n",
            f"{FOLDER}/01-0{number}-SUMMARY.md": "",
        }

    inbox = desk({VERIFICATION: HUMAN_NEEDED, **fix(2)})
    inbox.settle("fail", "tray", message="It sticks")
    assert inbox.item("tray")["kind"] == "gap"
    for name, text in fix(3).items():
        inbox.write(name, text)
    assert inbox.texts() == ["Turn the wheel_speed dial"]


@pytest.mark.parametrize(("message", "status"), [("No wheel here", "complete"), (None, "partial")])
def test_a_skip_needs_a_reason_to_complete_the_session(desk, message, status):
    inbox = desk({UAT: TESTING})
    inbox.settle("skip", "Wedge", "Centre", message=message)
    assert f"status: {status}\n" in inbox.read(UAT) and "skipped: 2" in inbox.read(UAT)
    assert inbox.items() == []


def test_a_verifications_checks_go_to_a_uat_file_and_keep_their_ids(desk):
    inbox = desk({VERIFICATION: HUMAN_NEEDED})
    other = inbox.item("dial")["id"]
    inbox.settle("pass", "tray")
    assert [(item["id"], item["file"]) for item in inbox.items()] == [(other, f".planning/{UAT}")]
    assert "source: [01-VERIFICATION.md]" in inbox.read(UAT)
    assert "number: 1\nname: Turn the `wheel_speed` dial\n" in inbox.read(UAT)


@pytest.mark.parametrize(("box", "is_pressing"), [("[ ]", True), ("[x]", False)])
def test_the_verification_is_never_passed_and_one_line_remains(desk, box, is_pressing):
    inbox = desk({VERIFICATION: HUMAN_NEEDED}, ROADMAP.replace("[ ]", box, 1))
    assert "run: /gsd-verify-work 1" in inbox.settle("pass", "tray", "dial")
    assert inbox.read(VERIFICATION) == HUMAN_NEEDED
    (left,) = inbox.items()
    assert (left["text"], left["command"], left["pressing"]) == (REMINDER, "/gsd-verify-work 1", is_pressing)
    refused = inbox.run("inbox", "pass", left["id"])
    assert refused.exit_code == 1 and "Run /gsd-verify-work 1" in refused.stderr


def test_checks_that_have_results_do_not_come_back_after_a_failure(desk):
    inbox = desk({VERIFICATION: HUMAN_NEEDED})
    inbox.settle("pass", "dial")
    inbox.settle("fail", "tray")
    assert [(item["kind"], item["text"]) for item in inbox.items()] == [("gap", "Lift the tray")]


def test_a_later_verifications_checks_are_not_hidden_by_an_earlier_session(desk):
    over = "---\nstatus: complete\nupdated: 2026-03-01\n---\n### 1. Lift the tray\nresult: pass\n"
    inbox = desk({UAT: over, VERIFICATION: HUMAN_NEEDED.replace("---\n", "---\nverified: 2026-03-09\n", 1)})
    assert inbox.texts() == ["Turn the wheel_speed dial"]
    inbox.settle("pass", "dial")
    assert inbox.read(UAT) == over and "result: pass" in inbox.read(f"{FOLDER}/01-HUMAN-UAT.md")


@pytest.mark.parametrize(
    "body",
    [
        "- [x] It turns\n- [ ] It slows\n- [ ] It stops",
        "1. It slows\n2. It stops",
        "| # | Test |\n|-|-|\n| 1 | It slows |\n| 2 | It stops |",
    ],
)
def test_a_verification_may_list_its_checks_in_any_shape(desk, body):
    inbox = desk({VERIFICATION: f"---\nstatus: human_needed\n---\n## Human Verification Required\n\n{body}\n"})
    inbox.settle("pass", "slows")
    assert inbox.texts() == ["It stops"]


@pytest.mark.parametrize(
    "files", [{UAT: "---\nstatus: testing\n---\n"}, {VERIFICATION: "---\nstatus: human_needed\n---\n"}]
)
def test_a_file_that_lists_no_check_is_one(desk, files):
    inbox = desk(files)
    inbox.ok("inbox", "fail", inbox.items()[0]["id"], "-m", "It cracked")
    assert [(item["kind"], item["detail"]) for item in inbox.items()] == [("gap", "It cracked")]


@pytest.mark.parametrize("action", ["pass", "fail", "skip"])
@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_of_test_is_listed_one_by_one_and_settled(desk, shape, action):
    inbox = desk({UAT: SHAPES[shape]})
    before, (first, second) = inbox.files(), inbox.items()
    assert (first["text"], second["text"]) == ("It slows", "It stops")
    inbox.settle(action, "slows", message="A | remark")
    gap = [(first["id"], "gap", "A | remark")] if action == "fail" else []
    left = [(item["id"], item["kind"], item["detail"]) for item in inbox.items()]
    assert left == [*gap, (second["id"], "check", second["detail"])]
    inbox.settle("pass", "stops")
    assert "status: complete" in inbox.read(UAT)
    inbox.ok("undo")
    inbox.ok("undo")
    assert inbox.files() == before


def test_a_box_is_only_ticked(desk):
    inbox = desk({UAT: BOXES})
    inbox.settle("pass", "slows")
    assert inbox.read(UAT) == BOXES.replace("[ ] It slows", "[x] It slows")


def test_checks_with_one_title_keep_their_ids(desk):
    inbox = desk({UAT: "### 1. Look\nresult: [pending]\n\n### 2. Look\nresult: [pending]\n"})
    first, second = (item["id"] for item in inbox.items())
    inbox.ok("inbox", "pass", first)
    assert [item["id"] for item in inbox.items()] == [second]
    assert "has no item" in inbox.run("inbox", "pass", first).stderr


@pytest.mark.parametrize(("mark", "encoding"), [(codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_LE, "utf-16-le")])
def test_a_file_keeps_its_encoding_and_line_endings(desk, mark, encoding):
    inbox = desk({UAT: mark + TESTING.replace("\n", "\r\n").encode(encoding)})
    inbox.settle("fail", "Wedge", message="Größe")
    data = inbox.path(UAT).read_bytes()
    text = data.removeprefix(mark).decode(encoding)
    assert data.startswith(mark) and 'reported: "Größe"\r\n' in text and text.count("\n") == text.count("\r\n")


def test_any_reason_stays_text(desk):
    inbox = desk({UAT: TESTING})
    name = inbox.item("Wedge")["id"]
    pieces = st.sampled_from(
        ["\n### 3. New\nresult: pass", "```", "<!--", '"', "\\", "---", "## Gaps", "é", ": ", "a", "\u2028"]
    )

    @settings(max_examples=15)
    @given(st.lists(pieces, min_size=1, max_size=5).map("".join).filter(str.strip))
    def check(reason):
        inbox.ok("inbox", "fail", name, "-m", reason)
        assert gaps_in(inbox.read(UAT))[0]["reason"] == f"User reported: {' '.join(reason.split())}"
        assert [item["kind"] for item in inbox.items()] == ["gap", "check"]
        inbox.ok("undo")

    check()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("pass", "nothing"), "has no item 'nothing'"),
        (("close",), "Use `stickies inbox pass|fail|skip"),
        (("fail", "-m", "x" * 501), "over 500"),
    ],
)
def test_a_refusal_changes_nothing(desk, words, cause):
    inbox = desk({UAT: TESTING})
    before = inbox.files()
    result = inbox.run("inbox", words[0], inbox.item("Wedge")["id"], *words[1:])
    assert result.exit_code == 1 and cause in result.stderr
    assert inbox.files() == before


def test_a_dry_run_and_a_merge_conflict_write_nothing(desk):
    inbox = desk({UAT: TESTING})
    assert "+ result: pass" in inbox.ok("inbox", "pass", inbox.item("Wedge")["id"], "--dry-run")
    assert inbox.read(UAT) == TESTING
    inbox.write(UAT, f"{TESTING}<<<<<<< HEAD\n")
    assert "merge conflict" in inbox.run("inbox", "pass", inbox.item("Wedge")["id"]).stderr


def test_the_project_may_be_named_before_the_command(desk, run):
    inbox = desk({UAT: TESTING})
    result = run("inbox", "--project", inbox.root, "pass", inbox.item("Wedge")["id"].upper())
    assert f"stickies undo --project {inbox.root}" in result.stdout
    assert inbox.texts() == ["Centre it (blocked by physical-device: The wheel is away)"]


def test_no_action_that_agents_can_name_settles_a_check():
    assert not {"settle", "pass", "fail", "skip"} & set(OPERATIONS)


def test_a_pass_leaves_every_other_failure_open(desk):
    failed = "---\nstatus: complete\nupdated: 2026-03-01\n---\n### 1. Wedge it\nresult: issue\n"
    inbox = desk({UAT: failed, f"{FOLDER}/01-UAT-phone.md": SHAPES["numbered twice"]})
    inbox.settle("fail", "slows", "stops")
    inbox.settle("pass", "slows")
    assert sorted(inbox.texts()) == ["It stops", "Wedge it"]


def test_what_a_person_wrote_among_gsds_lines_stays(desk):
    own = [
        "First run:\n\n```\nmake seed\n```\n",
        "  - Wait for it\nUse the staging account.\n1. Sign in\n",
        "None of the phones was tried yet\n",
    ]
    text = f"## Current Test\n\nnumber: 1\n{own[0]}\n## Tests\n\n"
    text += f"### 1. It slows\nresult: pending\n{own[1]}\n## Gaps\n\n{own[2]}"
    inbox = desk({UAT: text})
    inbox.settle("fail", "slows")
    assert all(part in inbox.read(UAT) for part in own) and "number: 1" not in inbox.read(UAT)


def test_a_snapshot_has_the_same_ids_and_settles_nothing(desk):
    inbox = desk({UAT: TESTING})
    name = inbox.item("Wedge")["id"]
    inbox.ok("board", "--snapshot")
    shutil.rmtree(inbox.root / ".planning")
    assert [inbox.item("Wedge")[key] for key in ("id", "actions")] == [name, []]
    assert "comes from a snapshot" in inbox.run("inbox", "pass", name).stderr
