import pytest

from flowboard.model import Plan, Verdict
from sticky_links.links import link_notes, phase_tag
from sticky_links.pins import pin
from sticky_links.portable.note import Note
from tests.support.boards import gsd_board, gsd_phase, plain_board


def phase(id, title, **fields):
    return gsd_phase(id=id, title=title, verdict=Verdict(column="todo", rule=6, reason=""), **fields)


BOARD = gsd_board(
    title="Shop",
    phases=(
        phase("v1.0/5", "Payments", shipped=True, milestone="v1.0", plans=(Plan(id="05-02"),)),
        phase("1", "Catalog"),
        phase("2", "Café & Checkout", requirements=("AUTH-01", "None")),
        phase("5", "Payments", plans=(Plan(id="05-02", requirements=("PAY-1",)),)),
        phase("8", "Reports"),
        phase("8.1", "Hotfix", plans=(Plan(id="08.1-01"),)),
        phase("12", "Search", plans=(Plan(id="12-25"),)),
    ),
)


def linked(content="A note", tags=()):
    note = Note(id="n", content=content, tags=tags, project_path="/shop")
    return " ".join(phase.id for phase in link_notes(BOARD, [note]).phases("n"))


@pytest.mark.parametrize(
    ("tag", "expected"),
    [
        *((tag, "2") for tag in ("2", "02", "phase-2", "Phase 02", "#phase2", "cafe-checkout", "café-and-checkout")),
        *((tag, "") for tag in ("phase-13", "phase-8.2", "check", "v2", "2026")),
        ("8.1", "8.1"),
        ("payments", "5"),
        ("auth-01", "2"),
        ("v1.0/5", "v1.0/5"),
    ],
)
def test_tags(tag, expected):
    assert linked(tags=[tag]) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Finish Phase 02.", "2"),
        ("phase 8.1 first", "8.1"),
        ("phase 8.2, phase 13, phase 8.1xy, phase 1st, multiphase 1", ""),
        ("phases 1, 8 and 12", "1 8 12"),
        ("phase 1, 2 days late", "1"),
        *((f"phases {span}", "2 5 8") for span in ("2-8", "2–8", "02 to 08", "2 through 5 and 8")),
        ("phases 2-99, phases 8 to 2, phases 12-25, deadline 12-25", ""),
        ("blocked on 05-02.", "5"),
        ("see phases/05-payments/05-02-PLAN.md", "5"),
        ("plan 5-2", "5"),
        ("08.1-01 fails", "8.1"),
        ("2026-05-02, 05-02-2026, 2026-12-25T10:00, 12-25/2026, due 12-25, 105-02, 10:05-02", ""),
        ("auth-01は必須, and PAY-1", "2 5"),
        ("OAUTH-01, AUTH-010, PAY-12, none of 2", ""),
    ],
)
def test_text(text, expected):
    assert linked(text) == expected


def test_each_phases_own_tag_links_to_it_alone():
    assert [linked(tags=[phase_tag(phase)]) for phase in BOARD.phases] == [phase.id for phase in BOARD.phases]


def test_both_directions_and_no_global_notes():
    blocker = Note(id="a", content="Phase 2 waits", tags=["2"], category="blocker", project_path="/shop")
    committed = Note(id="b", content="AUTH-01", committed=True)
    links = link_notes(BOARD, [blocker, committed, Note(id="c", content="Phase 2 of the house move")])
    assert links.notes("2") == (blocker, committed)
    assert links.notes("1") == links.phases("c") == ()


LONG = "Fire the pots in the big kiln behind the shed: slowly at first, and then as hot as it will go"


@pytest.mark.parametrize(
    ("roadmap", "earlier", "title", "expected"),
    [
        ("- [ ] Export — writes a file\n- [ ] Kiln\n", "export-writes", "Export — writes a file", "export"),
        ("## Next\n| Area | What |\n|-|-|\n| Shop | Till |\n| Shop | Bags |\n", "shop-2", "Shop", "bags"),
        ("## Next\n### 7. Better glaze\nx\n### 8. Kiln\ny\n", "better-glaze", "7. Better glaze", "better-glaze"),
        (f"- [ ] {LONG}\n- [ ] Kiln\n", "fire-pots", LONG, "fire-pots"),
        ("## Next\n| Area | What |\n|-|-|\n| Shop | Till |\n| Shop | Bags |\n", "shop", "Shop", "till"),
        ("## Future goals\n- Ferry\n- Fares\n## Past goals\n- Maps\n", "future-goals", "Future goals", "ferry fares"),
        ("## Studio\n- [ ] Buy clay\n## Shop\n- Till\n", "buy-clay", "Buy clay", "studio"),
        ("_0.1_ - Done\n\n- Draft the spec now\n\n_0.2_\n\n- Review\n", "draft-spec", "Draft the spec now", "0.1"),
        ("## P1: Logs\n- [ ] a\n## P1: Traces\n- [ ] b\n", "P1-2", "Traces", "p1-traces"),
        ("## 2027 H1\n- a\n## 2028\n- b\n", "h1-2027", "", "h1-2027"),
        ("## v1.0\n- [x] a\n## v2.0\n- [ ] b\n", "v2.0", "", "v2.0"),
        ("## 2027\n- [ ] a\n## 2026\n- [x] b\n", "2026", "2026", "2026"),
        ("- [ ] Kiln\n- [ ] Racks\n", "export-writes", "Export — writes a file", ""),
    ],
)
@pytest.mark.parametrize("is_pinned", [True, False])
def test_a_note_stays_on_the_card_that_had_its_id(roadmap, earlier, title, expected, is_pinned):
    pins = [pin(earlier, phase(earlier, title), None).tag] * is_pinned
    note = Note(id="n", content="A note", tags=[f"phase-{earlier}"], pins=pins, project_path="/shop")
    assert " ".join(card.id for card in link_notes(plain_board(roadmap), [note]).phases("n")) == expected
