"""Text for a workflow's log, where the runner obeys `::name::` at the start of a line, and `##[name]` anywhere."""

from renderers.text import plain


def for_a_log(text: str) -> str:
    """One line that gives the runner no command, provided that it starts with words of ours."""
    return plain(text).replace("##[", "## [")
