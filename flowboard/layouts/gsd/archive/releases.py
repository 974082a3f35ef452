"""Every milestone that the project has had, from the roadmap, the log and the names of the archives."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace

from flowboard.ids import milestone_id, order
from flowboard.layouts.gsd.archive.outline import CurrentRoadmap
from flowboard.layouts.gsd.facts.milestones import Milestones
from flowboard.layouts.gsd.roadmap.log import MilestoneLog
from flowboard.layouts.gsd.roadmap.records import MilestoneLine, ParsedRoadmap
from flowboard.model import Milestone
from flowboard.words.states import State


class Releases:
    """The milestones, oldest first. One that the roadmap lists has shipped only if the roadmap says so.

    `roadmaps` are the archived roadmaps, and `folders` the archives of phase folders, by the names of their files.
    """

    def __init__(
        self, outline: CurrentRoadmap, log: MilestoneLog, roadmaps: Mapping[str, ParsedRoadmap], folders: Iterable[str]
    ) -> None:
        self._spellings: dict[str, str] = {}
        self._learn_spellings(outline, log, (list(roadmaps), list(folders)))
        said = self._lines_about_milestones(outline, log, roadmaps)
        self._ranges = {line.id: line.ranges for line in reversed(said) if line.ranges}
        self._spans = [(order(low), order(high), name) for name, spans in self._ranges.items() for low, high in spans]
        found = self._described(outline, said)
        self.milestones = Milestones(ParsedRoadmap(milestones=[self._as_line(it) for it in found.values()]), None)
        self.by_id = {name: found[name] for name in (*self.milestones.by_id, *found)}
        self.rank = {name: index for index, name in enumerate(self.by_id)}

    def _learn_spellings(self, outline: CurrentRoadmap, log: MilestoneLog, kinds: Iterable[list[str]]) -> None:
        """The roadmap's spelling of a milestone wins, then the log's, and then that of each kind of archive."""
        listed = [milestone.id for milestone in outline.milestones]
        for name in (*listed, *(line.id for line in reversed(log.lines))):
            self._spellings.setdefault(milestone_id(name), name)
        for archives in kinds:
            for name in archives:
                meant = self.leading(name, words=2)
                is_only_one = meant not in map(self.named, archives)
                self._spellings.setdefault(milestone_id(name), meant if meant and is_only_one else name)

    def _lines_about_milestones(
        self, outline: CurrentRoadmap, log: MilestoneLog, roadmaps: Mapping[str, ParsedRoadmap]
    ) -> list[MilestoneLine]:
        """The most trusted first. An archive counts only for its own milestone."""
        lines = [*outline.spans, *log.lines]
        for name, roadmap in roadmaps.items():
            lines += [line for line in roadmap.milestones if self.named(line.id) == self.named(name)]
        return [line._replace(id=known) for line in lines if (known := self.named(line.id))]

    def _described(self, outline: CurrentRoadmap, said: list[MilestoneLine]) -> dict[str, Milestone]:
        """Each milestone, with the name and the date that the roadmap leaves out."""
        listed = {milestone.id: milestone for milestone in outline.milestones}
        names = {line.id: line.name for line in reversed(said) if line.name}
        dates = {line.id: line.date for line in reversed(said) if line.date}
        found = {}
        for name in dict.fromkeys((*listed, *self._spellings.values())):
            known = listed.get(name) or Milestone(id=name, shipped=True)
            date = dates.get(name) if known.shipped else None
            found[name] = replace(known, name=known.name or names.get(name, ""), shipped_on=known.shipped_on or date)
        return found

    def _as_line(self, milestone: Milestone) -> MilestoneLine:
        state: State = "done" if milestone.shipped else "planned"
        ranges = self._ranges.get(milestone.id, ())
        return MilestoneLine(milestone.id, milestone.name, 1, state, milestone.shipped_on, ranges)

    def named(self, written: str | None) -> str | None:
        """The id of a milestone, however a file spells it."""
        return self._spellings.get(milestone_id(written)) if written else None

    def leading(self, name: str, words: int = 1) -> str | None:
        """The milestone that a file's name begins with, before that many more words: `v1.1-screw-lids`."""
        version, *rest = name.split("-")
        return self.named(version) if len(rest) >= words and version[:1] in "vV" else None

    def is_shipped(self, name: str | None) -> bool:
        """Whether this is a milestone that has shipped."""
        return self.milestones.is_shipped(name)

    def has_range(self, name: str) -> bool:
        """Whether any file says which numbers a milestone spans."""
        return name in self._ranges

    def up_to(self, last: str, names: Iterable[str]) -> list[str]:
        """Those of the milestones that are no later than `last`."""
        return [name for name in names if self.rank[name] <= self.rank[last]]

    def spanning(self, number: str) -> list[str]:
        """The milestones whose numbers take this one in, oldest first. `Phases 4-6` takes in 6.1."""
        key = order(number)
        found = {name for low, high, name in self._spans if low <= key and key[: len(high)] <= high}
        return sorted(found, key=self.rank.__getitem__)
