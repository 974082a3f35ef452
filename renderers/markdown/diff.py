"""Two boards compared, as Markdown for a weekly update or a pull request."""

from __future__ import annotations

from renderers.comparison import ChangeGroup, Comparison
from renderers.markdown.escape import escaped
from renderers.text import counted
from renderers.updates import NOT_COMPARED, UNCHANGED, Updates

MOST_UNFOLDED_PLANS = 12


def diff_markdown(compared: Comparison) -> str:
    """The changes as a list under each heading. Many plans are folded away, so that the phases can be seen."""
    summary = [f"**{escaped(compared.headline)}**", *map(escaped, filter(None, (compared.period, compared.standing)))]
    lines = [f"### {escaped(compared.title)}", "", "  \n".join(summary)]
    with_plans = [item for section in compared.sections for item in section.items if item.plans]
    count = sum(len(item.plans) for item in with_plans)
    is_folded = count > MOST_UNFOLDED_PLANS
    for section in compared.sections:
        lines += _section(section, with_plans=not is_folded)
    if is_folded:
        noun = f"finished {compared.after.board.traits.nouns.plan}"
        lines += ["", f"<details><summary>{counted(count, noun)}</summary>", ""]
        for item in with_plans:
            lines += [f"- **{escaped(item.name)}**", *_plans(item.plans)]
        lines += ["", "</details>"]
    for section in compared.closing:
        lines += _section(section, with_plans=False)
    if command := compared.command:
        lines += ["", f"Run: {escaped(command)}" if "`" in command else f"Run: `{command}`"]
    return _joined(lines)


def updates_markdown(updates: Updates) -> str:
    """Each project that has news, and then the others by name."""
    parts = [diff_markdown(compared) for _, compared in updates.told]
    unchanged = [f"- **{escaped(name)}**" for name in updates.unchanged]
    troubled = [f"- **{escaped(name)}**: {escaped(why)}" for name, why in updates.not_compared]
    rest = ((UNCHANGED, unchanged), (NOT_COMPARED, troubled))
    return "\n".join([*parts, *(_joined([f"### {heading}", "", *lines]) for heading, lines in rest if lines)])


def _joined(lines: list[str]) -> str:
    # A word joiner after the @ keeps a title in a pull request comment from notifying anyone.
    return "\n".join(lines).replace("@", "@\u2060") + "\n"


def _section(section: ChangeGroup, *, with_plans: bool) -> list[str]:
    lines = ["", f"#### {escaped(section.heading)}", "", *([section.remark] if section.remark else [])]
    for name, detail, plans in section.items:
        lines.append(f"- **{escaped(name)}**" + (f": {escaped(detail)}" if detail else ""))
        lines += _plans(plans) if with_plans else []
    return lines


def _plans(plans: tuple[str, ...]) -> list[str]:
    return [f"  - ✓ {escaped(plan)}" for plan in plans]
