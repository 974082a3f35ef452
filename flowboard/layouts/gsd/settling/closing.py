"""Closing a todo, a debug session, a quick task, a deferred item or a concern, as GSD does."""

import re
from collections.abc import Callable

from flowboard.items import OpenItem
from flowboard.layouts.gsd.documents.loose_ends import Listed, bullets, concerns_section, deferred_entries
from flowboard.layouts.gsd.documents.reports import ReportSection, row_cells, section, table_records
from flowboard.layouts.gsd.settling.page import Page
from flowboard.markdown.literal import escaped

_STATUS = re.compile(r"\s*(?:[-*+] +)?(?P<label>[*_]*status[*_]*:[*_]*)", re.IGNORECASE)


def complete_todo(page: Page, today: str) -> str:
    """It returns the path that the file should go to."""
    page.set_key("completed", today)
    page.set_key("status", "completed")
    todos, _, name = page.path.rsplit("/", 2)
    return f"{todos}/completed/{name}"


def unlist_todo(state: Page, todo: OpenItem) -> None:
    """Take it out of STATE.md's Pending Todos, if a line there names its file."""

    def is_only_about_it(entry: Listed) -> bool:
        named = set(re.findall(r"[^\s/`(\[]+\.md", entry.text))
        return entry.line == entry.end and named == {todo.file.rpartition("/")[2]}

    _remove(state, _pending_todos, is_only_about_it, "None yet.")


def resolve_debug_session(page: Page, now: str) -> str:
    """It returns the path that the file should go to."""
    page.set_key("status", "resolved")
    if page.header().entry("updated"):
        page.set_key("updated", now)
    debug, _, name = page.path.rpartition("/")
    return f"{debug}/resolved/{name}"


def quick_summary(task: OpenItem, today: str) -> Page:
    """The summary of a quick task that has none, named after its plan."""
    text = f"---\nstatus: complete\ncompleted: {today}\n---\n\n# {escaped(task.text)}\n\nClosed by hand.\n"
    return Page.begun(task.file[: -len("PLAN.md")] + "SUMMARY.md", text)


def resolve_deferred(page: Page, item: OpenItem) -> None:
    """Its status is rewritten, or one is added below it. GSD reads only `status:` and `**Status:**`."""
    lines = page.lines()
    entry = next(entry for entry in deferred_entries(lines) if entry.line == item.line)
    if row := next((row for row in table_records(lines, every_table=True) if row.line == entry.line), None):
        page.set_cell(row.line, row.cell or len(row_cells(lines[row.line - 1])), "resolved")
        return
    for number in range(entry.line + 1, entry.end + 1):
        if found := _STATUS.match(lines[number - 1]):
            label = found["label"] if found["label"] == "**Status:**" else "status:"
            page.replace(number, number, [f"{page.line(number)[: found.start('label')]}{label} resolved"])
            return
    last = lines[entry.end - 1]
    marker = re.match(r" ?(?:[-*+]|\d+[.)])\s+", lines[entry.line - 1])
    gap = [""] if last.lstrip().startswith("|") else []
    page.insert(entry.end, [*gap, f"{' ' * (len(marker[0]) if marker else 2)}status: resolved"])


def hides_others_from_gsd(page: Page) -> bool:
    """Whether an open bullet shares a heading with a resolved one. GSD keeps them apart only under Deferred Items."""
    lines = page.lines()
    heads = [index for index, line in enumerate(lines) if line.startswith("#")]
    still_open = [entry.line - 1 for entry in deferred_entries(lines)]
    for start, end in zip(heads, [*heads[1:], len(lines)], strict=False):
        has_resolved = any(line.strip() == "status: resolved" for line in lines[start:end])
        if has_resolved and lines[start].lower() != "## deferred items" and any(start < at < end for at in still_open):
            return True
    return False


def remove_concern(state: Page, item: OpenItem) -> None:
    _remove(state, concerns_section, lambda entry: entry.line == item.line, "None")


def _pending_todos(lines: list[str]) -> ReportSection | None:
    return section(lines, "pending todos")


def _remove(
    page: Page, find: Callable[[list[str]], ReportSection | None], is_meant: Callable[[Listed], bool], nothing: str
) -> None:
    """Take a bullet out of a section, which says `nothing` once it is empty."""
    found = find(page.lines())
    entry = next(filter(is_meant, bullets(*found)), None) if found else None
    if found and entry:
        filled = (number for number, line in enumerate(found.lines, found.line) if line)
        is_the_last = all(entry.line <= number <= entry.end for number in filled)
        end = max(entry.end, page.end_of(entry.line))  # A code fence is hidden from the reader.
        page.replace(entry.line, end, [nothing] if is_the_last else [])
