import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from flowboard import graph
from flowboard.agenda import agenda
from tests.support.boards import board_of, folder, header

EARLIER = "".join(f"### Phase {number}: P\n" for number in ("1", "2", "2.1", "3", "4"))


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Phase 01, Phase 2.1", "1 2.1"),
        ("Phases 1, 2 and 4", "1 2 4"),
        ("Phase 1 + Phase 3.", "1 3"),
        ("Phase 1 (schema) and 3 (API)", "1 3"),
        ("1, 3", "1 3"),
        ("Phases 1–3", "1 2 2.1 3"),
        ("Phase 3 through Phase 4", "3 4"),
        ("All previous phases", "1 2 2.1 3 4"),
        ("Previous phase", "4"),
        ("Nothing (parallel with Phase 4)", ""),
        ("None — independent of Phase 2", ""),
        ("Phase 2 (can run in parallel with Phase 4)", "2"),
        ("Phase 2, can run in parallel with Phase 4", "2"),
        ("Phase 2. Parallel-friendly with Phase 4", "2"),
        ("Phase 2; Phase 4 recommended", "2"),
        ("Phase 2 (data); Phase 4 (charts)", "2 4"),
        ("Phase 2 — reuses the table from Phase 1", "2"),
        ("Phase 2, 3 weeks of data", "2"),
        ("Phase 3 shipped on 2026-01-04 with v1.2 and AUTH-01", "3"),
        ("Phases 1, 2, 3 all complete", "1 2 3"),
        ("Phase 1 — the schema, Phase 2 — the login", "1 2"),
        ("Phase 1 - 3 endpoints must exist", "1"),
        ("Phase 1 | **Required by:** Phase 3", "1"),
        ("Phase 1\nThis feeds Phase 3 later.", "1"),
        ("Phase 1,\nPhase 3", "1 3"),
        ("\n- The schema from Phase 1\n- The login from Phase 2", "1 2"),
        ("v1.0 complete (Phases 3-4)", "3 4"),
        ("All phases complete", "1 2 2.1 3 4"),
        ("v0.9 Phase 7", "7"),
        ("Can start once Phase 1 is done", "1"),
        ("Cannot start until Phases 1 and 2 are finished", "1 2"),
        ("Not before Phase 3", "3"),
        ("After Phase 1, in parallel with Phase 2", "1"),
        ("Phase 1, ideally after Phase 2", "1"),
        ("Phase 1, does not need Phase 2", "1"),
        ("Phase 1, Phase 2 is not required", "1"),
        ("Phase 1; also needs Phase 3", "1 3"),
        ("Phase 1 but not Phase 2", "1"),
        ("Only Phase 3", "3"),
        ("This cannot begin without Phase 1", "1"),
        ("May begin as soon as Phase 3 lands", "3"),
        ("The parallel runner from Phase 2", "2"),
        ("Phase 1 blocks and Phase 2 grid", "1 2"),
        ("Phase 1, blocks Phase 2", "1"),
        ("Phase 1 (and Phase 3 for the charts)", "1 3"),
        ("~~Phase 1~~ Phase 2", "2"),
        ("Phase 1 e2e tests", "1"),
        ("No hard dependency, but Phase 1 helps", ""),
        ("Фаза 1, фаза 2 не нужна", "1"),
        ("None except Phase 1", "1"),
        ("Nothing but Phase 1", "1"),
        ("None, other than Phases 3-4", "3 4"),
        ("Nothing (except Phase 2)", "2"),
        ("No dependency on Phase 2", ""),
        ("Independent of Phase 2", ""),
        ("Can run in parallel with Phase 2", ""),
        ("All previous phases except Phase 2.1", "1 2 3 4"),
        ("Phases 1-3 (v1.0), excluding Phase 2", "1 2.1 3"),
        ("The previous phase and Phase 1", "4 1"),
        ("Software from Phase 1", "1"),
        ("Clay (Phase 1), glaze (Phase 3)", "1 3"),
        ("Phase 3 (Phase 1)", "3"),
        ("Phase 1 — Phase 3 is unrelated", "1"),
        ("Phase 1 — Phase 3 와는 무관함", "1"),
        ("Phase 1 - Phase 3 builds the rest", "1"),
        ("Phase 1; Phase 3 와는 무관함", "1"),
        ("Phase 3 - Phase 4", "3 4"),
        ("Phase 3 – 4", "3 4"),
        ("Phase #1, Phase-3", "1 3"),
        ("[1, 3]", "1 3"),
        ("Фаза 1", "1"),
        ("После фазы 1 и фазы 3", "1 3"),
        ("Фазы 1 и 3, параллельно с фазой 4", "1 3"),
        ("Нет, кроме фазы 2", "2"),
        ("フェーズ1とフェーズ3の完了", "1 3"),
        ("フェーズ３〜４", "3 4"),
        ("フェーズ1（フェーズ2と並行）", "1"),
        ("なし", ""),
        ("第1阶段和第3阶段", "1 3"),
        ("需要阶段 1、3", "1 3"),
        ("1단계, 3단계", "1 3"),
        ("Fases 1 y 3", "1 3"),
        ("Phasen 3 bis 4", "3 4"),
        ("Phases 1 et 3", "1 3"),
        ("v1.0 complete", ""),
        ("\n- Phase 1: the schema\n- Phase 3", "1 3"),
    ],
)
def test_reading_a_depends_on_field(written, expected):
    board = board_of(f"{EARLIER}### Phase 5: Last\n**Depends on**: {written}")
    assert (board.phase("5").depends_on, board.problems) == (tuple(expected.split()), ())


@pytest.mark.parametrize(
    "label",
    [
        "**Blocked by:**",
        "**Prerequisites**:",
        "Dependencies:",
        "**Depende de**:",
        "Зависит от:",
        "**依存関係**：",
        "依赖：",
        "__Depends on__:",
        "**Depends\xa0on**:",
        "**Depends  on:**",
        "**Prerequisites**: A licence\n**Depends on**:",
    ],
)
def test_other_names_for_the_field(label):
    assert board_of(f"### Phase 1: A\n### Phase 2: B\n{label} Phase 1").phases[1].waiting_on == ("1",)


def test_a_depends_on_column():
    board = board_of("| Phase | Name | Depends on |\n|-|-|-|\n| 1 | A | — |\n| 2 | B | 1 |")
    assert [(phase.depends_on, phase.blocked) for phase in board.phases] == [((), False), (("1",), True)]


def test_an_unknown_dependency_is_reported_and_does_not_block():
    board = board_of("### Phase 1: A\n**Depends on**: Phase 7")
    assert (board.phases[0].depends_on, board.phases[0].blocked) == (("7",), False)
    assert [(problem.line, problem.severity) for problem in board.problems] == [(2, "error")]


def test_a_vague_dependency_is_reported_and_not_guessed():
    board = board_of("### Phase 1: Login\n### Phase 2: B\n**Depends on**: the login phase")
    assert board.phases[1].depends_on == ()
    assert "not clear" in board.problems[0].message


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Login", ()),
        ("Vaihe 1", ()),
        ("P1, P2", ()),
        ("阶段一", ()),
        ("May use Phase 1", ()),
        ("Nothing, but Phase 1 has the schema", ()),
        ("Nothing (but it reads the tables of Phase 1)", ()),
        ("None — Phase 1 has the schema", ()),
        ("The schema (which Phase 1 writes)", ()),
        ("\n- A licence\n- the login phase", ()),
        ("Phase 1; the charts come from Phase 2", ("1",)),
    ],
)
def test_a_phase_that_is_named_and_gives_no_edge_is_reported(written, expected):
    board = board_of(f"### Phase 1: Login\n### Phase 2: Charts\n### Phase 3: C\n**Depends on**: {written}")
    assert (board.phase("3").depends_on, [problem.line for problem in board.problems]) == (expected, [4])


def test_a_dependency_in_an_archived_milestone_is_met():
    board = board_of("- ✅ v1.0 A — Phases 1-4 (shipped)\n## Now\n### Phase 5: B\n**Depends on**: Phases 3-4")
    assert (board.phases[0].depends_on, board.phases[0].blocked, board.problems) == (("3", "4"), False, ())


def test_what_needed_a_merged_phase_needs_the_one_that_took_it_over():
    fields = {"3": "Phase 1", "4": "Phase 2", "5": "Phases 1-3"}
    roadmap = "".join(f"### Phase {number}: X\n**Depends on**: {field}\n" for number, field in fields.items())
    merged = "### Phase 1: Y (merged into Phase 2)\n### Phase 2: Z (merged into Phase 4)\n"
    assert [phase.depends_on for phase in board_of(merged + roadmap).phases] == [("4",), (), ("4", "3")]


def test_an_open_plan_of_another_phase_blocks():
    files = folder("01-a", "01-01-PLAN", "01-02-PLAN") | {"phases/02-b/02-01-PLAN.md": header(depends_on="[01-01]")}
    roadmap = "### Phase 1: A\n### Phase 2: B"
    assert board_of(roadmap, files).phases[1].waiting_on == ("1",)
    assert not board_of(roadmap, files | folder("01-a", "01-01-SUMMARY")).phases[1].blocked
    halted = files | {"phases/01-a/01-01-SUMMARY.md": header(status="halted")}
    assert board_of(roadmap, halted).phases[1].blocked


def test_a_status_can_say_blocked():
    (phase,) = board_of("### Phase 1: A\n**Status:** Blocked until the keys arrive").phases
    assert (phase.column, phase.blocked) == ("todo", True)


def test_a_cycle_is_an_error_and_leaves_nothing_to_run():
    board = board_of("### Phase 1: A\n**Depends on**: Phase 2\n### Phase 2: B\n**Depends on**: Phase 1")
    assert [(problem.severity, "cycle" in problem.message) for problem in board.problems] == [("error", True)]
    assert agenda(board).command is None


@pytest.mark.parametrize(
    ("roadmap", "files", "command"),
    [
        ("### Phase 1: A", {}, "discuss-phase 1"),
        ("### Phase 1: A", folder("01-a", "01-CONTEXT"), "plan-phase 1"),
        ("### Phase 1: A", folder("01-a", "01-01-PLAN"), "execute-phase 1"),
        ("### Phase 1: A (in progress)", folder("01-a", "PLAN", "SUMMARY"), "execute-phase 1"),
        ("### Phase 1: A", {"phases/01-a/VERIFICATION.md": header(status="gaps_found")}, "plan-phase 1 --gaps"),
        ("- [x] Phase 1: A", {}, "complete-milestone"),
        ("## v1.0 (shipped)\n- [x] Phase 1: A", {}, "new-milestone"),
    ],
)
def test_the_next_gsd_command(roadmap, files, command):
    assert agenda(board_of(roadmap, files)).command == f"/gsd-{command}"


@given(st.lists(st.tuples(st.integers(0, 7), st.integers(0, 7))), st.permutations(range(8)))
def test_implied_edges_and_the_longest_chain_agree_with_networkx(pairs, order):
    edges = {(str(min(pair)), str(max(pair))) for pair in pairs if pair[0] != pair[1]}
    needs = {str(node): [need for need, other in sorted(edges) if other == str(node)] for node in order}
    reference = networkx.DiGraph(edges)
    assert set(graph.direct_edges(needs)) == set(networkx.transitive_reduction(reference).edges)
    assert len(graph.longest_chain(needs)) == len(networkx.dag_longest_path(reference))
    waves = graph.waves(needs, dict.fromkeys(needs))
    assert all(waves[need] < waves[node] for need, node in edges)
