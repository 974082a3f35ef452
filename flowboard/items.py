"""What waits for a person, as frozen values."""

from binascii import crc32
from dataclasses import dataclass, field
from typing import Literal

from flowboard.ids import PhaseId

ItemKind = Literal["check", "gap", "halted", "paused", "blocker", "concern", "todo", "debug", "deferred", "quick"]
# These hold the work up, and make up "Needs you". The other kinds can wait.
PRESSING: tuple[ItemKind, ...] = ("check", "gap", "halted", "paused", "blocker")
Action = Literal["pass", "fail", "skip", "close"]
RESULTS: tuple[Action, ...] = ("pass", "fail", "skip")
DONE: dict[Action, str] = {"pass": "Passed", "fail": "Failed", "skip": "Skipped", "close": "Closed"}

# No vowel, so that an id spells no word, and no sign that looks like another.
_SIGNS = "23456789bcdfghjkmnpqrstvwxz"
_ID_LENGTH = 6


@dataclass(frozen=True, kw_only=True)
class OpenItem:
    """Something that waits for a person. `detail` is what a check should show, or why a gap is one.

    `key` tells it from every other item of its project, where its file and its text do not or may change. `rest` is
    a digest of whatever else it says, and `dated` the day or moment that its file gives for it.

    `actions` are the ways to settle it from the board. One that `can_wait` is not pressing, whatever its kind. It may
    be dealt with in the phases that it is `about`, or by a commit that has its `name`. A `hint` is what the files
    say for its being settled.
    """

    kind: ItemKind
    text: str
    file: str
    line: int = 1
    phase: PhaseId | None = None
    detail: str = ""
    key: str = ""
    rest: str = ""
    dated: str = ""
    actions: tuple[Action, ...] = field(default=(), compare=False)  # It has none in a snapshot.
    can_wait: bool = False
    about: tuple[PhaseId, ...] = ()
    name: str = ""
    hint: str = ""
    own_id: str = ""

    @property
    def is_pressing(self) -> bool:
        return self.kind in PRESSING and not self.can_wait

    @property
    def id(self) -> str:
        """What a person types. It stays the same while lines move and other items come and go."""
        return self.own_id or digest(self.key or f"{self.file} {self.text}")

    @property
    def state(self) -> str:
        """What changes whenever the item does."""
        return digest(f"{self.kind} {self.rest or (self.text, self.detail)}")


def digest(text: str) -> str:
    """A few letters and digits that stand for a text."""
    number = crc32(text.encode("utf-8", "replace"))
    return "".join(_SIGNS[number // len(_SIGNS) ** place % len(_SIGNS)] for place in range(_ID_LENGTH))
