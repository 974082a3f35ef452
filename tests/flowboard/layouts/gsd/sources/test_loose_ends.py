import pytest

from tests.support.boards import board_of, folder, header

ROADMAP = "- [x] Phase 1: Clay\n- [ ] Phase 2: Glaze\n"
CONCERNS = """### Blockers/Concerns

- No white clay,
  and none on order
- None yet.
- ~~The wheel wobbles~~
- The kiln leaks (resolved in 1)
- [x] Cones
- Fixed prices are too low

### Pending Todos
- Sweep
"""
DEFERRED = (
    "# Deferred\n\n## Rim\n- **Found:** in 1\n- **Why:** time\n\n## Foot\n**Status:** resolved\n\n## Later\n- A\n- B\n"
)
OPEN = {
    "STATE.md": CONCERNS,
    "todos/pending/a.md": header(title='"Buy cones"'),
    "debug/rim.md": header(status="investigating", trigger="Rims crack"),
    "phases/01-clay/deferred-items.md": DEFERRED,
    "quick/260301-abc-mend-shelf/260301-abc-PLAN.md": "",
    "HANDOFF.json": '{"phase": "02", "next_action": "Mix it"}',
}


def items(files):
    return [(item.kind, item.text, item.line) for item in board_of(ROADMAP, files).open_items]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", " \n"])
def test_each_kind_is_read_however_it_was_saved(encoding, ending):
    assert items({name: text.replace("\n", ending).encode(encoding) for name, text in OPEN.items()}) == [
        ("paused", "Mix it", 1),
        ("concern", "No white clay, and none on order", 3),
        ("concern", "Fixed prices are too low", 9),
        ("todo", "Buy cones", 2),
        ("debug", "Rims crack", 2),
        ("deferred", "Rim", 3),
        ("deferred", "A", 11),
        ("deferred", "B", 12),
        ("quick", "mend shelf", 1),
    ]


@pytest.mark.parametrize(
    "files",
    [
        {"todos/pending/a.md": header(audit_acknowledged="true")},
        {"debug/rim.md": header(status="resolved"), "debug/knowledge-base.md": "# Known"},
        {"debug/rim.md": header(status="shipped"), "debug/lid.md": header(status="VERIFIED FIX - fixed")},
        {"STATE.md": "## Blockers\n\n- The kiln is cold\n- Status: resolved\n"},
        {"quick/1-a/1-PLAN.md": "", "quick/1-a/1-SUMMARY.md": ""},
        {"phases/01-clay/.continue-here.md": "Go on"},
        {"HANDOFF.json": '{"phase": "17"}'},
        {"HANDOFF.json": '{"phase": 2, "plan": 1}', **folder("02-glaze", "02-01-PLAN", "02-02-PLAN", "02-01-SUMMARY")},
        {"HANDOFF.json": '{"timestamp": "2026-03-01T10:00"}', "STATE.md": "Last activity: 2026-03-02"},
    ],
)
def test_what_is_closed_stale_or_acknowledged_is_left_out(files):
    assert items(files) == []


@pytest.mark.parametrize("content", ["{", "[]", b"\xff\xfe\x00", pytest.param("[" * 50_000, id="deep")])
def test_a_broken_handoff_is_a_problem(content):
    board = board_of(ROADMAP, {"HANDOFF.json": content})
    assert ([problem.file for problem in board.problems], board.open_items) == ([".planning/HANDOFF.json"], ())


@pytest.mark.parametrize(
    "text",
    [
        "Socket is CLOSED by the proxy after 60s",
        "Payment sandbox down (fixed IP needed)",
        "Completed 3 orders vanish from the list",
        "Complete the CSV export",
        "Fixed-width font overflows",
        "Closed in-app browsers lose the cart",
        "The leak must be RESOLVED before the firing",
        "Resolved names are cached for too long",
    ],
)
def test_a_closing_word_inside_a_sentence_closes_nothing(text):
    files = {"STATE.md": f"## Blockers\n- {text}\n", "deferred-items.md": f"## {text}\nNo time.\n"}
    assert items(files) == [("concern", text, 2), ("deferred", text, 1)]


@pytest.mark.parametrize(
    "text",
    [
        "[Phase 2 resolved]: The kiln leaks",
        "Fixed in 02-03: the kiln leaks",
        "**Resolved:** the kiln leaks",
        "Completed 2026-03-01, the new flue",
        "The kiln leaks — FIXED",
        "The kiln leaks (fixed)",
        "The kiln leaks (resolved by a new seal)",
        "The leak was FIXED in Phase 2",
    ],
)
def test_a_verdict_that_is_set_apart_closes_it(text):
    assert items({"STATE.md": f"## Blockers\n- {text}\n", "deferred-items.md": f"## {text}\nNo time.\n"}) == []


def test_a_status_listed_below_a_concern_is_no_concern_of_its_own():
    found = items({"STATE.md": "## Blockers\n\n- The kiln is cold\n- Status: waiting for parts\n- No clay\n"})
    assert [line for _, _, line in found] == [3, 5]
