"""Keeping the secrets that a caller saw only as `[REDACTED]` when it sends a note's text back."""

from __future__ import annotations

from sticky_links.apple.errors import AppleError
from sticky_links.portable.redaction import MARK, redact


def with_secrets(wanted: str, current: str) -> str:
    """`wanted`, with each redacted line that came back unchanged as it is in `current`. Any other mark is refused.

    Only whole lines are put back: a secret moved away from its `password:` would be shown at the next reading.
    """
    shown = redact(current)
    if shown == current or MARK not in wanted:
        return wanted
    pairs = [(redact(line), line) for line in current.split("\n")]
    if "\n".join(seen for seen, _ in pairs) != shown:
        raise _refusal("The note holds a secret of several lines")
    originals: dict[str, set[str]] = {}
    for seen, line in pairs:
        originals.setdefault(seen, set()).add(line)
    lines = wanted.split("\n")
    for index, line in enumerate(lines):
        if MARK not in line:
            continue
        if line not in originals:
            raise _refusal(f"Line {index + 1} is not as it was read", "Send that line back unchanged")
        if len(originals[line]) > 1:
            raise _refusal(f"Line {index + 1} could be any of {len(originals[line])} lines with different secrets")
        (lines[index],) = originals[line]
    return "\n".join(lines)


def _refusal(cause: str, advice: str = "Append instead") -> AppleError:
    return AppleError(
        "redacted",
        f"{cause}, so {MARK} would be written over a secret. Nothing was changed.",
        f"{advice}, or edit the note in Stickies.",
    )
