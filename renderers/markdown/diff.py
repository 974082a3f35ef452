"""Two boards compared, as Markdown for a weekly update or a pull request."""

from __future__ import annotations

from collections.abc import Callable

from renderers.comparison import ChangeGroup, Comparison
from renderers.markdown.escape import inert
from renderers.text import counted
from renderers.updates import NOT_COMPARED, UNCHANGED, Updates

MOST_UNFOLDED_PLANS = 12
FOLD_START, FOLD_END = "<details>", "</details>"

# Turns a user's text into Markdown.
Shown = Callable[[str], str]


def diff_markdown(compared: Comparison) -> str:
    """A summary, the changes, and what the update closes with."""
    summary = [f"**{inert(compared.headline)}**", *map(inert, filter(None, (compared.period, compared.standing)))]
    lines = [f"### {inert(compared.title)}", "", "  \n".join(summary), *change_lines(compared, inert)]
    for section in compared.closing:
        lines += _section(section, inert, with_plans=False)
    if command := compared.command:
        lines += ["", f"Run: {inert(command)}" if "`" in command else f"Run: `{command}`"]
    return _joined(lines)


def change_lines(compared: Comparison, shown: Shown) -> list[str]:
    """The changes as a list under each heading. Many plans are folded away, so that the phases can be seen."""
    with_plans = [item for section in compared.sections for item in section.items if item.plans]
    count = sum(len(item.plans) for item in with_plans)
    is_folded = count > MOST_UNFOLDED_PLANS
    lines = []
    for section in compared.sections:
        lines += _section(section, shown, with_plans=not is_folded)
    if is_folded:
        noun = f"finished {compared.after.board.traits.nouns.plan}"
        lines += ["", f"{FOLD_START}<summary>{counted(count, noun)}</summary>", ""]
        for item in with_plans:
            lines += [f"- **{shown(item.name)}**", *_plans(item.plans, shown)]
        lines += ["", FOLD_END]
    return lines


def updates_markdown(updates: Updates) -> str:
    """Each project that has news, and then the others by name."""
    parts = [diff_markdown(compared) for _, compared in updates.told]
    unchanged = [f"- **{inert(name)}**" for name in updates.unchanged]
    troubled = [f"- **{inert(name)}**: {inert(why)}" for name, why in updates.not_compared]
    rest = ((UNCHANGED, unchanged), (NOT_COMPARED, troubled))
    return "\n".join([*parts, *(_joined([f"### {heading}", "", *lines]) for heading, lines in rest if lines)])


def _joined(lines: list[str]) -> str:
    return "\n".join(lines) + "\n"


def _section(section: ChangeGroup, shown: Shown, *, with_plans: bool) -> list[str]:
    lines = ["", f"#### {shown(section.heading)}", "", *([section.remark] if section.remark else [])]
    for name, detail, plans in section.items:
        lines.append(f"- **{shown(name)}**" + (f": {shown(detail)}" if detail else ""))
        lines += _plans(plans, shown) if with_plans else []
    return lines


def _plans(plans: tuple[str, ...], shown: Shown) -> list[str]:
    return [f"  - ✓ {shown(plan)}" for plan in plans]
