"""The shared page as a stranger reads it, and what its owner can ask for."""

import re
import shutil
from dataclasses import replace
from html import unescape

import pytest

from flowboard.model import LeftOut, Problem
from renderers.html.preview import LONGEST
from renderers.html.shared import shared_page
from renderers.view import View
from stickies.services.notes.notebook import Notebook
from stickies.services.project.project import find_project
from stickies.services.publish.board_files import BoardFiles, Options
from tests.support.boards import board_of, plain_board
from tests.support.folders import write
from tests.support.inboxes import HUMAN_NEEDED
from tests.support.paths import FIXTURES

OWNERS_WORDS = re.compile(
    r"(?i:needs you|you were on|/gsd|files disagree|to check|not planned|inserted|why it is in|evidence)"
    r"|\b(?:stickies \w|[Ww]ave \d|discuss\b|execute\b|ready\b|Unblocks)"
)
CLAY = "### Phase 1: Clay\n**Goal**: Wedge it\n"
RUN = {"phases/01-clay/01-01-PLAN.md": "", "phases/01-clay/01-01-SUMMARY.md": "# Done\n"}
REPORT = "phases/01-clay/01-VERIFICATION.md"
TICKED = f"- [x] Phase 1: Clay\n\n{CLAY}"
LINKED = "# Kiln\n\nSee [the guide](guide.md).\n\n## Next\n\n- [ ] Shelves\n\n  As in [the spec](specs/a%20b.md#top).\n"


def words_of(html):
    """All that is read, or read aloud."""
    body = re.sub(r'<[^>]* aria-label="([^"]*)"[^>]*>', r" \1 ", html.rpartition("</style>")[2])
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", body)).split())


def card(html, name):
    return words_of(re.search(rf'(?s)<li class="card [^>]* id="card-{name}".*?</li>', html)[0])


def node(html, name):
    return words_of(re.search(rf'(?s)<[^>]*data-key="{name}".*?</a>', html)[0])


def meta(html, name):
    return unescape(re.search(rf'<meta (?:name|property)="{name}" content="([^"]*)">', html)[1])


@pytest.fixture
def page(run):
    def printed(project, *flags):
        result = run("board", "--html", "-o", "-", "--project", project, *flags)
        assert result.exit_code == 0
        return result.stdout

    return printed


@pytest.fixture(params=["gsd", "plain", "kanban", "speckit", "openspec", "kiro"])
def project(request, sample, tmp_path):
    if request.param == "gsd":
        return sample
    return shutil.copytree(FIXTURES / "layouts" / request.param, tmp_path / request.param)


def test_only_the_owner_is_told_what_to_do(page, project):
    strangers, owners = page(project), page(project, "--owner")
    assert OWNERS_WORDS.findall(words_of(strangers)) == []
    assert ('id="strip"' in strangers, 'id="strip"' in owners) == (False, True)
    assert "Why it is in" in words_of(owners)


def test_the_owner_gets_commands_stages_and_marks(page, sample):
    text = words_of(page(sample, "--owner"))
    assert [said for said in ("Needs you", "/gsd-verify-work 5", "wave 2", "execute") if said not in text] == []


@pytest.mark.parametrize("flags", [(), ("--owner",)])
def test_no_private_note_is_on_it_unasked(page, sample, flags):
    before = page(sample, *flags)
    Notebook(sample).add("The licence for phase 6 is unsigned", category="blocker")
    Notebook(sample).add("Ring the lawyer", category="blocker")
    assert page(sample, *flags) == before
    asked = page(sample, *flags, "--notes", "text")
    assert ("unsigned" in card(asked, 6), "unsigned" in asked.partition("</head>")[0]) == (True, False)


def test_a_card_has_its_goal_and_no_placeholder():
    html = shared_page(View(board_of(f"{CLAY}### Phase 2: Glaze\n**Goal**: [To be planned]\n")))
    assert (card(html, 1), card(html, 2)) == ("to do 1 Clay Wedge it", "to do 2 Glaze")
    assert "To be planned" not in html
    assert re.findall(r'data-column="(\w+)"', html) == ["todo"]


def test_a_sequence_is_no_blocker():
    roadmap = f"{CLAY}### Phase 2: Glaze\n**Depends on**: Phase 1\n### Phase 3: Fire\n**Status**: Blocked\n"
    html = shared_page(View(board_of(roadmap, {"phases/02-glaze/02-01-PLAN.md": ""})))
    assert card(html, 2) == "to do 2 Glaze 0/1 plans after 1 Clay"
    assert "block" not in node(html, 2) + words_of(html.partition('id="phase-2"')[2].partition("</aside>")[0])
    assert ("⛔ blocked" in card(html, 3), "⛔ blocked" in node(html, 3)) == (True, True)


@pytest.mark.parametrize(
    ("roadmap", "files", "said"),
    [
        (CLAY, {REPORT: HUMAN_NEEDED}, "awaiting verification"),
        (f"{CLAY}**Status**: In progress\n", {}, "awaiting verification"),
        (CLAY, {REPORT: "---\nstatus: gaps_found\n---\n"}, "verification found gaps"),
        (CLAY, {"phases/01-clay/01-01-SUMMARY.md": "---\nstatus: halted\n---\n"}, "stopped part-way"),
        (TICKED, {REPORT: HUMAN_NEEDED}, "awaiting verification"),
        (TICKED, {"STATE.md": "Phase: 1 (Clay)\nStatus: Awaiting human verification\n"}, "awaiting verification"),
    ],
)
def test_unverified_work_does_not_pass_for_finished(roadmap, files, said):
    html = shared_page(View(board_of(roadmap, RUN | files)))
    assert card(html, 1).endswith(said)
    assert said in html.partition('id="phase-1"')[2]
    assert "unverified" in node(html, 1)
    is_done = roadmap == TICKED
    assert ("1 phase in Done has yet to pass" in html, "unverified" in meta(html, "description")) == (is_done, is_done)


def test_verified_work_has_no_reservation():
    html = shared_page(View(board_of(TICKED, RUN | {REPORT: "---\nstatus: passed\n---\n"})))
    assert "verif" not in words_of(html) + meta(html, "description")


@pytest.mark.parametrize("severity", ["warning", "error"])
def test_a_stranger_hears_only_that_errors_may_mislead(severity):
    fault = Problem(file="ROADMAP.md", line=1, message="Two marks differ", severity=severity, phase="clay")
    view = View(replace(plain_board("- [ ] Clay\n"), problems=(fault,)))
    text = words_of(shared_page(view))
    assert ("may be incomplete" in text, "marks differ" in text, "problem" in text) == (
        severity == "error",
        False,
        False,
    )
    assert "marks differ" in shared_page(view, owner=True)


def test_ids_are_those_that_the_author_wrote():
    roadmap = (
        "## Milestone 1: Pots ✅\n### Phase 1: Clay\n**Status**: Complete\n## Milestone 2: Tiles\n### Phase 1: Cut\n"
    )
    view = View(board_of(roadmap))
    assert "m1/1" in words_of(shared_page(view, owner=True))
    assert not re.search(r"\bm\d", words_of(shared_page(view)))


def test_the_link_preview(page, sample):
    html = page(sample)
    assert "<title>Harbour · v1.1 Offline mode</title>" in html
    assert {name: meta(html, name) for name in ("og:title", "og:type", "twitter:card")} == {
        "og:title": "Harbour · v1.1 Offline mode",
        "og:type": "website",
        "twitter:card": "summary",
    }
    assert meta(html, "og:description") == meta(html, "description")
    assert meta(html, "description") == (
        "An app for booking berths and reading tides. This project is invented. 2 of 7 phases done, 2 under way. "
        "Under way: Sync engine; Offline charts."
    )


def test_a_preview_is_short_text_with_no_home_folder(page, tmp_path):
    about = 'Kept in /home/kim/pots, "5 > 4" & ' + "so on " * 200
    cards = "".join(f"- [ ] {'陶' * 60}{number}\n" for number in range(9))
    html = page(write(tmp_path, {"ROADMAP.md": f'# The "Kiln" & co\n\n{about}\n\n## Next\n\n{cards}'}))
    text = meta(html, "og:description")
    assert (meta(html, "og:title"), text.partition(" so on")[0]) == ('The "Kiln" & co', 'Kept in ~/pots, "5 > 4" &')
    assert ("0 of 9 items done" in text, len(text) <= LONGEST) == (True, True)


def test_a_preview_says_that_more_may_be_open():
    part = LeftOut(file="ROADMAP.md", line=3, end_line=4, title="Security", reason="It is prose", may_be_open=True)
    html = shared_page(View(replace(plain_board("- [x] Clay\n"), left_out=(part,))))
    assert meta(html, "description") == "1 item, done; more may be open."


@pytest.mark.parametrize(
    ("top", "overview"),
    [
        ("A diary\nfor **potters**: all of them.\n\nAnd more.", "A diary for potters: all of them."),
        ("> A diary.", "A diary."),
        ("**Created:** 2026-03-01\nMode: fine\n\n## Overview\n\nA diary.\n**Phases:** 3", "A diary."),
        ("- A list\n  that goes on\n\n```\nCode.\n```", ""),
        ("## Phases\n\nDecimal phases lie between the others.", ""),
    ],
)
def test_what_a_gsd_roadmap_says_of_itself(top, overview):
    board = board_of(f"# Roadmap: Kiln\n\n{top}\n\n{CLAY}")
    assert board.overview == overview
    assert words_of(shared_page(View(board))).startswith(f"Kiln Progress 0% 1 phase, not begun {overview or 'To-Do'}")


@pytest.mark.parametrize(
    ("files_url", "start"),
    [
        ("https://example.invalid/o/r/blob/main/sub/", "https://example.invalid/o/r/blob/main/sub/"),
        ('https://example.invalid/blob/a"b c', "https://example.invalid/blob/a%22b%20c/"),
        ("javascript:go()//", ""),
        (None, ""),
    ],
)
def test_relative_links_lead_to_the_files_on_the_web(tmp_path, files_url, start):
    root = write(tmp_path, {"docs/ROADMAP.md": LINKED})
    html = BoardFiles(find_project(root), Options(html=True, files_url=files_url), Notebook(root)).text()
    expected = {f"{start}docs/guide.md", f"{start}docs/specs/a%20b.md#top"}
    sources = {f"{start}docs/ROADMAP.md"} if start else set()
    assert set(re.findall(r'<a [^>]*href="([^"#][^"]*)"', html)) == expected | sources


def test_the_files_behind_a_snapshot_are_not_linked():
    view = View(replace(board_of(CLAY), from_snapshot=True))
    assert "example.invalid" not in shared_page(view, files_url="https://example.invalid/")
