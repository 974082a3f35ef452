"""Where a remark or a field can be added to a line without parting its sentence."""

from __future__ import annotations

import re

from flowboard.layouts.plain.edits.draft import Draft
from flowboard.layouts.plain.edits.title_places import TitlePlace
from flowboard.markdown.tree import Node, title_span
from flowboard.patterns import verbose

_END_OF_WORDS = verbose(
    r"""(?: [ ]*<!--.*--> | [ ]\{\#[\w-]+\} | [ ]?<a[ ][^<>]*></a>
    | [ ]\^[\w-]+ )* \s* $                                                      # Obsidian's id of a block
    """
)


def end_of_words(node: Node) -> int:
    """Where a line's words end, before any comment or anchor, a last colon, or an item's full stop."""
    _, start, end = title_span(node)
    found = _END_OF_WORDS.search(node.text, max(start, end - 1000), end)
    end = found.start() if found else end
    return end - bool(re.search(r"(?<!\betc)(?<!\.)\.$|:$" if node.kind == "item" else ":$", node.text[:end]))


def after_title(title: TitlePlace) -> int:
    """Where a remark can stand without parting a sentence: after an item's title, or else at the end of the line."""
    node, text = title.node, title.node.text
    if node.kind in ("heading", "label") or not title.signs:
        return end_of_words(node)
    ends_in_a_stop = re.match(r"[.:]\*\*", text[title.end :])
    if ends_in_a_stop or (node.kind == "text" and text.startswith("**", title.end)):
        return title.end
    is_apart = re.match(r" ?[—–:.;] | - |\.?\s*$", text[title.outer_end : title_span(node).end])
    return min(title.outer_end, end_of_words(node)) if is_apart else end_of_words(node)


def add_field(draft: Draft, node: Node, field: str, below: Node | None = None) -> None:
    """Write a line such as `Status: Done` under a heading or an item, or else `below` one of its fields."""
    if below:
        line = draft.lines[below.last_line - 1]
        is_set_off = below.kind == "text" and not line.endswith(("  ", "\\"))
        draft.write_below(below.last_line, [*[""] * is_set_off, field])
        return
    if node.kind == "item":
        draft.write(node, len(node.text), f"\n{field}")
        return
    last = node.line + node.underlined
    following = draft.lines[last].strip() if last < len(draft.lines) else ""
    first = next((line for line in draft.lines[last : last + 3] if line.strip()), "")
    joins_a_list = field.startswith(("- ", "* ")) and re.match(r"[-*] (?!\[)", first) and not following
    if joins_a_list:
        draft.write_below(last + 1, [field])
        return
    gap_above = [""] * (not following or node.kind == "label")
    gap_below = [""] * bool(following and not re.match(r"[-*+] |<!--|\*\*[^*]{1,30}(?::\*\*|\*\*:)", following))
    draft.write_below(last, [*gap_above, field, *gap_below])
