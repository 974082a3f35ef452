"""Which card of a later plain roadmap is which of an earlier one."""

import random
from dataclasses import dataclass

import pytest

from flowboard.identity import rewordings
from flowboard.identity.matching import matches
from flowboard.identity.sketches import Item, Sketch, sketch_of
from tests.support.boards import plain_board

MARK = "@"  # It ends the line of the card that is followed.


def line_of(text):
    return next((number for number, line in enumerate(text.split("\n"), 1) if line.endswith(MARK)), None)


def followed_to(before, after, renames=()):
    """The line to which the marked card is surely followed."""
    old, new = (plain_board(text.replace(MARK, "")) for text in (before, after))
    (at,) = (at for at, card in enumerate((*old.phases, *old.parked)) if card.line == line_of(before))
    sure = matches(sketch_of(old), sketch_of(new), renames).sure
    return next(((*new.phases, *new.parked)[later].line for later in sure if sure[later] == at), None)


def between_two(title):
    return f"- [ ] Kiln\n- [ ] {title}\n- [ ] Racks\n"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Offline maps", "Offline vector maps"),
        ("Offline maps", "Offline map support"),
        ("Support dark mode", "Add a dark mode"),
        ("Search", "Full text search"),
        ("Export to CSV", "CSV export"),
        ("Ofline maps", "Offline maps"),
        ("Validate the imports", "Import validation"),
        ("Café menu", "CAFE MENU!"),
        ("离线地图", "离线矢量地图"),
        ("Offline maps for hikers", "Offline maps"),
    ],
)
def test_a_reworded_card_is_the_same(old, new):
    assert followed_to(between_two(old + MARK), between_two(new)) == 2


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Add export to CSV", "Add export to PDF"),
        ("Export every ledger of the workshop to CSV", "Export every ledger of the workshop to PDF"),
        ("Convert CSV to JSON", "Convert JSON to CSV"),
        ("Add login", "Test login"),
        ("Dark mode", "Remove dark mode"),
        ("Python 3.11 wheels", "Python 3.12 wheels"),
        ("Bindings for C++", "Bindings for C#"),
        ("Support MySQL", "Support MSSQL"),
        ("Offline maps", "Take payments"),
    ],
)
def test_other_work_in_its_place_is_not(old, new):
    assert followed_to(between_two(old + MARK), between_two(new)) is None


TWINS = "## Now\n- Fix login@\n  - on Android\n## Next\n- Fix login\n  - on iOS\n## Done\n- Setup\n"
CASES = {
    "a namesake arrives ahead": ("- [ ] Export to CSV@\n- [ ] Kiln\n", "- [ ] Export to PDF\n- [ ] Export to CSV@\n"),
    "a namesake outlives it": ("- [ ] Export@\n- [ ] Export to PDF\n- [ ] Kiln\n", "- [ ] Export to PDF\n- [ ] Kiln\n"),
    "it is split in two": ("- [ ] Export@\n- [ ] Kiln\n", "- [ ] Export CSV\n- [ ] Export PDF\n- [ ] Kiln\n"),
    "twins change places": (TWINS, "## Now\n- Fix login\n  - on iOS\n## Next\n- Fix login@\n  - on Android\n"),
    "its twin takes its place": (TWINS, "## Now\n- Fix login\n  - on iOS\n## Done\n- Setup\n"),
    "a bare twin arrives": ("## Now\n- Kiln\n## Next\n- Docs@\n", "## Now\n- Kiln\n- Docs\n## Next\n- Docs@\n"),
    "a twin arrives beside it": ("- [ ] Docs@\n- [ ] Kiln\n", "- [ ] Docs\n- [ ] Docs\n- [ ] Kiln\n"),
    "a twin makes its title longer": (
        "- [ ] **Export** — as a spreadsheet@\n- [ ] Kiln\n",
        "- [ ] **Export** — as a letter\n- [ ] **Export** — as a spreadsheet@\n- [ ] Kiln\n",
    ),
    "its title passes to a new card": (
        "## Now\n- Fix login@\n  - on Android\n## Done\n- Setup\n",
        "## Now\n- Fix login\n  - on iOS\n- Fix the old login@\n  - on Android\n## Done\n- Setup\n",
    ),
    "a new title over the same tasks": (
        "## Maps@\n- [ ] Tiles\n- [ ] Pins\n## Shop\n- [ ] Till\n",
        "## Shop\n- [ ] Till\n## Getting around@\n- [x] Tiles\n- [ ] Pins\n- [ ] Routes\n",
    ),
    "its tasks go to a larger card": (
        "## Maps@\n- [ ] Tiles\n- [ ] Pins\n## Shop\n- [ ] Till\n",
        "## Shop\n- [ ] Till\n## Spring\n- [ ] Tiles\n- [ ] Pins\n- [ ] Ferry\n- [ ] Fares\n- [ ] Bags\n",
    ),
    "it is renumbered and reworded": (
        "## Phase 1: Clay\n- [ ] a\n## Phase 2: Offline maps@\n- [ ] b\n",
        "## Phase 1: Offline vector maps@\n- [ ] b\n## Phase 2: Till\n- [ ] c\n",
    ),
    "a new title on its number": (
        "- [ ] Phase 1: Clay\n- [ ] Phase 2: Export@\n",
        "- [ ] Phase 1: Clay\n- [ ] Phase 2: Spreadsheets@\n",
    ),
    "other work on its number": (
        "## Phase 1: Clay\n- [ ] Dig\n## Phase 2: Export@\n- [ ] Commas\n",
        "## Phase 1: Clay\n- [ ] Dig\n## Phase 2: Billing\n- [ ] Invoices\n",
    ),
    "it ships with a remark": (
        "## Next\n- Offline maps@\n- Kiln\n## Done\n- Setup\n",
        "## Next\n- Kiln\n## Done\n- Setup\n- Offline maps (thanks to the Bergen office, who drew them)@\n",
    ),
    "it is parked": ("## Next\n- Maps@\n- Kiln\n## Done\n- Setup\n", "## Next\n- Kiln\n## Ideas\n- Maps@\n"),
    "finished work gets a sequel": ("- [x] Search@\n- [ ] Kiln\n", "- [ ] Search v2\n- [ ] Kiln\n"),
}


@pytest.mark.parametrize("name", CASES)
def test_a_card_is_followed_or_lost(name):
    before, after = CASES[name]
    assert followed_to(before, after) == line_of(after)


def test_a_known_rename_beats_a_namesake_and_may_be_taken_back():
    renames = (("Maps", "Charts"), ("Charts", "Getting around"))
    assert followed_to("- [ ] Maps@\n- [ ] Kiln\n", "- [ ] Maps\n- [ ] Getting around\n", renames) == 2
    assert followed_to(between_two("Charts@"), between_two("Maps"), renames) == 2


def test_the_work_grows_with_the_cards_and_not_with_their_pairs(monkeypatch):
    tried = []
    proof = rewordings._proof
    monkeypatch.setattr(rewordings, "_proof", lambda *args, **named: tried.append(1) or proof(*args, **named))
    before, after = (
        Sketch(tuple(Item(str(n), "", f"paint {word}wall w{n}", "todo") for n in range(2000))) for word in ("", "red ")
    )
    assert matches(before, after).sure == {n: n for n in range(2000)}
    assert len(tried) < 4000


@dataclass(eq=False)
class Card:
    title: str
    detail: str
    section: str


def text_of(cards):
    lines, places = [], {}
    for section in ("Now", "Next", "Done"):
        lines += [f"## {section}", f"- Something for {section}"]
        for card in (card for card in cards if card.section == section):
            lines += [f"- {card.title}", f"  - {card.detail}"]
            places[len(lines) - 1] = card
    return "\n".join(lines) + "\n", places


@pytest.mark.parametrize("seed", range(60))
def test_after_any_edits_a_card_is_itself(seed):
    chance, details = random.Random(seed), (f"asked{n} by{n} customer{n}" for n in range(100))

    def new_card():
        title = f"{chance.choice(['Export', 'Print'])} {chance.choice(['orders', 'labels'])}"
        return Card(title, next(details), chance.choice(["Now", "Next"]))

    cards = [new_card() for _ in range(6)]
    before, old_places = text_of(cards)
    removed = chance.choice(cards)
    cards.remove(removed)
    for card in chance.sample(cards, 3):
        card.title = chance.choice([card.title, f"{card.title} quickly", "Something wholly different"])
        card.section = chance.choice(["Now", "Next", "Done"])
    cards += [card for card in (new_card(), new_card()) if card.title != removed.title]
    chance.shuffle(cards)
    after, new_places = text_of(cards)
    old, new = plain_board(before), plain_board(after)
    sure = matches(sketch_of(old), sketch_of(new)).sure
    found = {old_places.get(old.phases[was].line): new_places.get(new.phases[now].line) for now, was in sure.items()}
    assert found == {None: None} | {card: card for card in old_places.values() if card is not removed}
