"""A project in the current folder, whose plan is edited by hand, with the cards that its notes are on."""

import json
import time
from pathlib import Path


class Linked:
    def __init__(self, run):
        self.run = run

    def save(self, text, path="ROADMAP.md"):
        time.sleep(0.01)  # A file's clock is coarser than a note's.
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_text(text, encoding="utf-8")

    def add(self, *words):
        """Add a note, and return its id."""
        return json.loads(self.run("add", *words, "--json").stdout)["id"]

    def cards(self, key="title"):
        """By each note's text, the cards that it is on."""
        notes = json.loads(self.run("list", "--json").stdout)["stickies"]
        return {note["content"]: [card[key] for card in note["phases"]] for note in notes}

    def tasks(self):
        """By each note's text, the ids of the tasks that it is on."""
        notes = json.loads(self.run("list", "--json").stdout)["stickies"]
        return {note["content"]: [task["id"] for task in note["tasks"]] for note in notes}

    def warnings(self, *command):
        return self.run(*(command or ["list"])).stderr
