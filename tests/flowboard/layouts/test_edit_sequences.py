"""Any run of edits, in any layout: each reads back as asked, no other card changes, notes stay, and undo restores all.

What is expected is kept in a model of its own here, apart from the product's read-back.
"""

import json
import random
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from tests.support.specimens import SPECIMENS

PLAIN = {
    "boxes": "# Boat\n\n- [x] Hull\n- [ ] Mast — pine\n  - [ ] Fell\n- [ ] Sail (depends on Mast)\n",
    "sections": "## Now\n\n1. Mast\n\n## Next\n\n1. Sail\n2. Oars\n\n## Done\n\n* Hull\n\n## Deferred\n\n- Flag\n",
    "table": "# Boat\n\n| Feature | Status |\n|---|---|\n| Hull | ✅ Done |\n| Mast | 🚧 Started |\n| Sail | Todo |\n",
    "topics": "# Boat\n\n## Planned\n\n### Mast\n\nPine.\n\n### Sail\n\nFlax.\n\n## Shipped\n\n### Hull\n\nOak.\n",
}
PLANS = {it.layout: it.files for it in SPECIMENS if it.layout != "todotxt"}
PLANS |= {f"plain {name}": {"ROADMAP.md": text} for name, text in PLAIN.items()}
SAVED_AS = (lambda text: text.encode(), lambda text: text.replace("\n", "\r\n").rstrip().encode("utf-8-sig"))
WORDS = ["Rig the", "Tar | paint the", "Hide <!-- the", "Carve a *new*", "Rig the spare", "Зашить"]
NOUNS = ["keel", "rudder", "anchor", "bow", "galley", "cleat", "boom", "hatch", "tiller", "bilge", "jib", "winch"]


@dataclass
class Card:
    title: str
    place: str
    tasks: list = field(default_factory=list)
    needs: set = field(default_factory=set)
    notes: int = 0


class Session:
    def __init__(self, run, chance):
        self.run, self.chance = run, chance
        self.nouns = chance.sample(NOUNS, len(NOUNS))
        self.written = 0
        self.look()

    def look(self):
        board = json.loads(self.run("board", "--json").stdout)
        every = [*board["phases"], *board["parked"]]
        self.ids = {card["title"]: card["id"] for card in every}
        self.order = [card["title"] for card in board["phases"]]
        self.task_ids = {
            (card["title"], plan["title"]): plan["id"] for card in board["phases"] for plan in card["plans"]
        }
        titles = {card["id"]: card["title"] for card in board["phases"]}
        self.cards = {card["title"]: Card(card["title"], "parked") for card in board["parked"]}
        for card in board["phases"]:
            needs = {titles[name] for name in card["depends_on"] if name in titles}
            tasks = [(plan["title"], plan["done"]) for plan in card["plans"]]
            self.cards[card["title"]] = Card(card["title"], card["column"], tasks, needs, len(card["notes"]))

    def step(self):
        """One edit, checked against what it should do."""
        before, chance = self.cards, self.chance
        title = f"{chance.choice(WORDS)} {self.nouns.pop()}"
        name, other = chance.choice(sorted(before)), chance.choice(sorted(before))
        card, own = before[name], self.ids[name]
        task = chance.choice(card.tasks)[0] if card.tasks else ""
        task_id = self.task_ids.get((name, task), "none")
        column = chance.choice(["todo", "doing", "done"])
        words, subject, holds = chance.choice(
            [
                (["card", "add", title], title, lambda now: now == Card(title, "todo")),
                (["card", "add", title, "--needs", own], title, lambda now: now == Card(title, "todo", needs={name})),
                (["card", "rename", own, title], title, lambda now: vars(now) == vars(card) | {"title": title}),
                (["card", "needs", own, self.ids[other]], name, lambda now: now.needs == card.needs | {other}),
                (
                    ["card", "needs", own, self.ids[other], "--remove"],
                    name,
                    lambda now: now.needs == card.needs - {other},
                ),
                (["card", "park", own, "--reason", title], name, lambda now: now.place == "parked"),
                (["card", "unpark", own], name, lambda now: now.place != "parked"),
                (["card", "order", own, "--after", self.ids[other]], name, lambda now: self.follows(name, other)),
                (["card", "remove", own], name, lambda now: now is None),
                (["move", own, column], name, lambda now: vars(now) == vars(card) | {"place": column}),
                (
                    ["task", "add", own, title],
                    name,
                    lambda now: sorted(now.tasks) == sorted([*card.tasks, (title, False)]),
                ),
                (["task", "rename", task_id, title], name, lambda now: title in dict(now.tasks).keys() - {task}),
                (
                    ["task", "remove", task_id],
                    name,
                    lambda now: now.tasks == [it for it in card.tasks if it[0] != task],
                ),
                (["tick", task_id], name, lambda now: dict(now.tasks) == dict(card.tasks) | {task: True}),
            ]
        )
        if words[:2] == ["card", "remove"] and len(self.order) < 3:
            return
        files, result = on_disk(), self.run(*words)
        if result.exit_code:
            assert (type(result.exception), on_disk()) == (SystemExit, files), words
            return
        self.written += on_disk() != files
        self.look()
        assert holds(self.cards.get(subject)), (words, result.output)
        changed = {name, subject} if words[:2] == ["card", "rename"] else {subject}
        assert self.others(self.cards, changed) == self.others(before, changed), (words, result.output)
        if subject in self.order and words[:2] != ["card", "unpark"]:
            assert self.cards[subject].notes == (0 if words[:2] == ["card", "add"] else card.notes), words

    def tick_several(self):
        """Some tasks of any cards, one of them twice, as one operation."""
        before, off = self.cards, self.chance.random() < 0.3
        chosen = self.chance.choices(sorted(self.task_ids), k=3)
        words = ["tick", *(self.task_ids[key] for key in [*chosen, chosen[0]]), *(["--off"] if off else [])]
        files, result = on_disk(), self.run(*words)
        if result.exit_code:
            assert ("summaries" in result.output, on_disk()) == (True, files), (words, result.output)
            return
        self.written += on_disk() != files
        self.look()
        named = {name for name, _ in chosen}
        assert self.others(self.cards, named) == self.others(before, named), (words, result.output)
        for name in named:
            wanted = [(task, not off if (name, task) in chosen else done) for task, done in before[name].tasks]
            assert (self.cards[name].tasks, self.cards[name].notes) == (wanted, before[name].notes), words

    def follows(self, name, other):
        return self.order.index(name) == self.order.index(other) + 1

    def others(self, cards, changed):
        return {
            name: vars(card) | {"needs": card.needs - changed} for name, card in cards.items() if name not in changed
        }


def on_disk():
    files = (path for path in Path().rglob("*") if path.is_file() and path.parts[0] != ".flow")
    return {path: path.read_bytes() for path in files}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("plan", PLANS)
def test_any_run_of_edits(plan, seed, run):
    for name, text in PLANS[plan].items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(SAVED_AS[seed % 2](text))
    files, session = on_disk(), Session(run, random.Random(f"{plan} {seed}"))
    for count, title in enumerate(session.order, 1):
        for note in range(count):
            run("add", f"Note {'abc'[note % 3]}{'x' * count}{'y' * note}", "--phase", session.ids[title])
    session.look()
    start = session.cards
    assert [start[title].notes for title in session.order] == list(range(1, len(session.order) + 1))
    while session.nouns:
        session.step()
        if session.task_ids and len(session.nouns) % 4 == 0:
            session.tick_several()
    assert session.written
    for _ in range(session.written):
        assert run("undo").exit_code == 0
    session.look()
    assert (on_disk(), session.cards) == (files, start)
