"""Whether a host's server may change the plan: one variable among those that the host gives it."""

from collections.abc import Iterable

from stickies import settings
from stickies.install.jsonc import Settings
from stickies.install.parts import WiredPart

KIND = "board writes"
NAME = settings.BOARD_WRITEBACK.name


def variables(is_on: bool | None) -> dict[str, str]:
    """What to set. Off is written out, since the host may pass on a shell's variable."""
    return {} if is_on is None else {NAME: "1" if is_on else "0"}


def entries(env: Settings) -> list[WiredPart]:
    """What these variables say of it. A value such as `${NAME}` is the host's to fill in, and says nothing."""
    value = str(env.get(NAME, "")).strip().lower()
    if not value or "$" in value or "{" in value:
        return []
    return [WiredPart(KIND, "on" if value in settings.ON else "off")]


def state(wired: Iterable[WiredPart]) -> bool | None:
    """What the first of the entries that decide it says."""
    return next((entry.detail == "on" for entry in wired if entry.kind == KIND), None)
