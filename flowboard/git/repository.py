"""The git repository that holds a plan: what a ref or a date means, and which commits changed the plan."""

import os
import re
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from flowboard.errors import NoRoadmap, StickiesError
from flowboard.git.dates import EXAMPLES, parse_moment
from flowboard.git.run import SECONDS, GitError, run

MOST_COMMITS = 50_000
UNSHALLOW = "Get the rest with `git fetch --unshallow`."
# A partial clone would otherwise fetch what it lacks, one file at a time.
OFFLINE = ("-c", "protocol.allow=never")


class Commit(NamedTuple):
    """`when` is the committer's date, in the committer's time zone."""

    id: str
    tree: str
    when: datetime

    @property
    def label(self) -> str:
        return f"{self.id[:7]} ({self.when:%Y-%m-%d})"


class Repository:
    """`places` maps each folder that may hold the plan, best first, to its path from the top of the repository.

    `plan` names it in messages, and `file` is its name where it is one file in the folder.
    """

    # The files and folders next to the plan's folder that are a part of the plan too.
    beside: tuple[str, ...] = ()

    def __init__(self, root: str, plan: str, *bases: str, file: str | None = None) -> None:
        self.base, self._plan, self._file = bases[0], plan, file
        # Asked from inside the folder, git also finds a plan that is a repository of its own.
        inside = os.path.join(root, self.base)
        questions = ("--show-toplevel", "--is-shallow-repository", "--verify", "--quiet", "HEAD")
        found = run(inside if os.path.isdir(inside) else root, "rev-parse", *questions)
        if "not a git repository" in found.stderr:
            raise StickiesError(
                f"{root} is not in a git repository, so it has no past.", f"Run `git init` and commit {self._plan}."
            )
        if found.code == 1:
            raise StickiesError("This branch has no commit yet.", f"Commit {self._plan} to start its history.")
        if not found.ok:
            raise GitError(f"Git cannot read the repository of {root}: {found.complaint}.", "Try `git status` there.")
        self.top, shallow, self.head = os.fsdecode(found.stdout).rstrip("\r\n").rsplit("\n", 2)
        self.shallow = shallow == "true"
        top, folders = Path(self.top).resolve(), {base: Path(root, base).resolve() for base in bases}
        self.places = {base: path.relative_to(top).parts for base, path in folders.items() if path.is_relative_to(top)}

    def resolve(self, typed: str, now: datetime) -> Commit:
        """The commit that a ref names or, for a date, the last one up to then that changed the plan."""
        named, moment = self._named(typed), parse_moment(typed, now, end_of_day=True)
        if named and not (moment and named.startswith(typed)):  # `100d` is a date, though a hash may begin so.
            return self.commit(named)
        if not moment:
            hint = f" This clone is shallow. {UNSHALLOW}" if self.shallow else ""
            raise StickiesError(
                f"{typed[:80]!r} is not a commit, tag or branch here, nor a date like {EXAMPLES}.{hint}"
            )
        commits = self.commits()
        if found := last_before(commits, moment):
            return found
        raise self.too_early(commits[0], moment)

    def commit(self, name: str) -> Commit:
        """A commit by its full id."""
        return self._listed("--max-count=1", name, "--")[0]

    def commits(self, end: str | None = None, seconds: float = SECONDS) -> list[Commit]:
        """The commits that changed the plan, oldest first. A merged branch is one step, dated by the merge."""
        paths = [f":(literal){'/'.join(parts)}" if parts else "." for parts in self.places.values()]
        if self._file:
            paths = [f":(icase,literal){'/'.join((*parts, self._file))}" for parts in self.places.values()]
        paths += [f":(literal){'/'.join((*it[:-1], name))}" for it in self.places.values() for name in self.beside]
        walk = ("--first-parent", f"--max-count={MOST_COMMITS + 1}", end or self.head)
        found = self._listed(*walk, "--", *paths, seconds=seconds)
        if len(found) > MOST_COMMITS:
            raise StickiesError(f"Over {MOST_COMMITS:,} commits changed {self._plan}.", "Use a shallow clone.")
        if not found:
            raise self.no_roadmap("any commit")
        return _in_order(found[::-1])

    def was_moved(self, file: str, old: str, new: str) -> bool:
        """Whether a commit moved a file from one of `places` to another."""
        if not {old, new} <= self.places.keys():
            return False
        paths = [f":(literal){'/'.join((*self.places[base], file))}" for base in (old, new)]
        walk = ("--first-parent", "--diff-merges=first-parent", "--find-renames", "--diff-filter=R", "--max-count=1")
        return bool(run(self.top, *OFFLINE, "log", *walk, "--no-patch", "--format=%H", self.head, "--", *paths).text)

    def fork(self, one: Commit, other: Commit) -> Commit:
        """Where two lines of work parted."""
        found = run(self.top, "merge-base", one.id, other.id)
        if not found.ok:
            hint = f"This clone is shallow. {UNSHALLOW}" if self.shallow else "Compare them with two dots."
            raise StickiesError(f"{one.label} and {other.label} have no commit in common.", hint)
        return self.commit(found.text)

    def too_early(self, first: Commit, moment: datetime) -> StickiesError:
        if self.shallow:
            return StickiesError(f"This clone is shallow, and reaches back only to {first.label}.", UNSHALLOW)
        return StickiesError(
            f"The plan was first committed in {first.label}, after {moment:%Y-%m-%d %H:%M}.", "Choose a later date."
        )

    def no_roadmap(self, where: str) -> NoRoadmap:
        """The error for a commit, or for all, in which there is no plan."""
        path = "/".join((".", *self.places.get(self.base, ()), self._plan.removeprefix(f"{self.base}/")))
        if run(self.top, "check-ignore", "--quiet", "--", path).ok:
            return NoRoadmap(
                f"Git ignores {self._plan}, so there is no roadmap in {where}.",
                "Stop ignoring it or, in a GSD project, commit the snapshot that `stickies board --snapshot` writes.",
            )
        return NoRoadmap(f"There is no {self._plan} in {where}.", "Commit it, or choose a commit that has it.")

    def _named(self, ref: str) -> str | None:
        if ref.startswith("-") or not ref.isprintable() or not 0 < len(ref) < 1000:
            return None
        for _ in range(2):  # In two steps, since `:/words` would take a suffix for more words.
            found = run(self.top, *OFFLINE, "rev-parse", "--verify", "--quiet", ref)
            if not (found.ok and re.fullmatch(r"[0-9a-f]+", found.text)):
                return None
            ref = found.text + "^{commit}"
        return found.text

    def _listed(self, *args: str, seconds: float = SECONDS) -> list[Commit]:
        found = run(self.top, *OFFLINE, "rev-list", "--format=%H %T %ct %cI", *args, seconds=seconds)
        if not found.ok:
            raise GitError(f"Git cannot list the commits of {self.top}: {found.complaint}.", "Try `git log` there.")
        rows = (line.split(" ") for line in found.text.splitlines() if not line.startswith("commit "))
        return [Commit(name, tree, _date(epoch, written)) for name, tree, epoch, written in rows]


def last_before(commits: list[Commit], moment: datetime) -> Commit | None:
    return next((commit for commit in reversed(commits) if commit.when <= moment), None)


def _date(epoch: str, written: str) -> datetime:
    try:
        return datetime.fromisoformat(written)
    except ValueError:  # Git keeps dates and time zones that Python refuses.
        return datetime.fromtimestamp(min(int(epoch or 0), 2**32), UTC)


def _in_order(commits: list[Commit]) -> list[Commit]:
    """A commit made under a wrong clock takes a neighbour's date, so that time never runs backwards."""
    ordered = commits[:1]
    if len(commits) > 2 and commits[1].when <= commits[2].when < commits[0].when:
        ordered = [commits[0]._replace(when=commits[1].when)]
    for index, commit in enumerate(commits[1:], 1):
        too_late = any(ordered[-1].when <= later.when < commit.when for later in commits[index + 1 : index + 2])
        ordered.append(commit._replace(when=ordered[-1].when) if too_late or commit.when < ordered[-1].when else commit)
    return ordered
