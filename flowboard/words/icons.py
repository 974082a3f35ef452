"""The icons in which people write a status."""

from __future__ import annotations

from flowboard.patterns import one_of
from flowboard.words.states import State

ICONS: dict[State, str] = {
    "done": "✅✓✔☑√🟢",
    "doing": "🚧🔄🟡🔨🏗▶◆◐🟠",
    "todo": "📋⬜☐○⏳🔲🔜⚪📝❌🔵",
    "blocked": "⛔🚫🔴⏸",
}
# The codes that GitHub draws as icons.
SHORTCODES = {
    ":white_check_mark:": "✅",
    ":heavy_check_mark:": "✔",
    ":construction:": "🚧",
    ":hourglass_flowing_sand:": "⏳",
}

ICON = f"[{''.join(ICONS.values())}]\ufe0f?"
# One picture, with what joins or colours it. A legend may give any of them a meaning.
PICTURE = r"[\u2190-\u21ff\u221a\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]\ufe0f?"
ANY_ICON = one_of(PICTURE, *SHORTCODES)

_SELDOM_DECORATION = ("✅", "✓", "✔", "☑", "🚧", "⬜", "☐", "🔲", "⏳", "🔜", "⏸", *SHORTCODES)


def icon_state(icon: str) -> State:
    """The status that an icon stands for."""
    shown = SHORTCODES.get(icon, icon)
    return next((state for state, icons in ICONS.items() if shown and shown[0] in icons), "unknown")


def is_sure(icon: str) -> bool:
    """Whether an icon says a status wherever it stands. The others are as often decoration."""
    return icon.startswith(_SELDOM_DECORATION)
