"""The quick tasks that are finished. They belong to no phase, so no board shows them."""

from __future__ import annotations

import re

from flowboard.files.listing import Files
from flowboard.layouts.gsd.documents.headers import Header, read_header
from flowboard.layouts.gsd.facts.outcomes import summary_outcome
from flowboard.patterns import verbose

_NUMBER = r"(?: \d{6,8}-[a-z\d]{3} | \d+ )"
_FOLDER_NUMBER = verbose(rf"^ {_NUMBER} -  # 260102-abc-")
_LEAD_IN = verbose(
    rf"""^ (?: phase[ ]\S+[ ] )? (?: quick[ -] (?: (?:task|plan)[ ] )? | plan[ ] )?  # Quick Task
    \#? {_NUMBER} (?: [ ]plan[ ]\d+ )? (?: [ ]summary )? (?: [ ]?[:—–][ ]* | [ ]-[ ] | $ )  # 260102-abc:
    | ^ quick[ ]task (?: [ ]summary )? (?: :[ ]* | $ )
    """,
    re.IGNORECASE,
)
_SUMMARY = verbose(r"^ summary \b (?: :[ ]* | [ ]\(.* | $ ) | [ :—–-]+ summary $", re.IGNORECASE)


def finished(files: Files) -> dict[str, str]:
    """The title of each, by its folder's name. `files` are their summaries."""
    summaries: dict[str, list[Header]] = {}
    for name in files.names():
        summaries.setdefault(name.split("/")[-2], []).append(read_header(files, name))
    return {
        folder: _title(headers[0]) or _FOLDER_NUMBER.sub("", folder).replace("-", " ")
        for folder, headers in summaries.items()
        if all(map(_is_finished, headers))
    }


def status_of(summary: Header) -> str:
    """What a summary says of itself, in its front matter or its body."""
    return summary.first("status") or (summary.own_status[0] if summary.own_status else "")


def _is_finished(summary: Header) -> bool:
    return summary_outcome(status_of(summary)) == "finished"


def _title(header: Header) -> str:
    return _SUMMARY.sub("", _LEAD_IN.sub("", header.title)).strip()
