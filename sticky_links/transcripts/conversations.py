"""Which conversation an agent is having, and what has been said in it.

Where a call names no conversation and two are open in one project, the one that wrote last is taken. VS Code saves a
chat only from time to time, so its latest messages may be missing.
"""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from flowboard.errors import StickiesError
from sticky_links.free_text import visible
from sticky_links.transcripts import claude, codex, copilot, records
from sticky_links.transcripts.records import Utterance, mapping

AGENTS = ("claude", "codex", "copilot")
MAX_FILES = 500

_ENDINGS = (".jsonl", ".jsonl.zst", ".json")
# A call that writes or reads triggered notes quotes their patterns, and would set them off.
_OWN_CALL = (
    r"(?:call:|Tool Call: )\S*(?:create_sticky_note|read_relevant_sticky_notes)\b"
    r"|(?:call:|Tool Call: )(?s:.{0,200})\bstickies(?:\.exe)? (?:add .*--when|list .*--triggered)\b"
)


class Conversation(NamedTuple):
    """An agent's conversation and the file of its history. `id` is the agent's own; `folders` are where it worked."""

    agent: str
    id: str
    file: str
    folders: tuple[str, ...] = ()
    is_subagent: bool = False

    @property
    def key(self) -> str:
        return f"{self.agent}:{self.id}"


def find(patterns: Iterable[str], root: str | None, agents: Sequence[str], wanted: str = "") -> Conversation | None:
    """Among the files that the glob patterns match: the `wanted` id, else the project's newest, else the newest."""
    files = _newest_first(patterns)
    named = (file for file in files if wanted and _stem(file).endswith(wanted))
    if asked_for := next(_conversations(named, agents), None):
        return asked_for
    newest = None
    for conversation in _conversations(files[:MAX_FILES], agents):
        if conversation.is_subagent:
            continue
        if root is None or any(_is_inside(folder, root) for folder in conversation.folders):
            return conversation
        newest = newest or conversation
    return newest


def read(conversation: Conversation, start: int = 0) -> tuple[list[str], int]:
    """The distinct texts from byte `start` on, oldest first, and the byte to start from next time."""
    try:
        if conversation.agent == "copilot":
            return _texts(copilot.entries(copilot.load(conversation.file))), 0
        lines, end = records.tail(conversation.file, start)
    except OSError as error:
        raise StickiesError(
            f"Cannot read the history {conversation.file}: {error.strerror}.", "Check the file."
        ) from None
    return _texts((claude if conversation.agent == "claude" else codex).entries(lines)), end


def _texts(entries: Iterable[Utterance]) -> list[str]:
    is_own = re.compile(_OWN_CALL).match
    own_calls = set()
    texts: dict[str, None] = {}
    for text, call in entries:
        if is_own(text):
            own_calls.add(call or None)
        elif text.strip() and call not in own_calls:
            texts[text] = None
    return list(map(visible, texts))


def _newest_first(patterns: Iterable[str]) -> list[str]:
    import glob

    changed = {}
    for file in (file for pattern in patterns for file in glob.iglob(pattern, recursive=True)):
        try:
            if file.lower().endswith(_ENDINGS) and os.path.isfile(file):
                changed[file] = os.stat(file).st_mtime_ns
        except OSError:  # Agents delete and compress old histories as they go.
            continue
    return sorted(changed, key=lambda file: (changed[file], file), reverse=True)


def _conversations(files: Iterable[str], agents: Sequence[str]) -> Iterator[Conversation]:
    for file in files:
        try:
            conversation = _recognised(file)
        except (OSError, ValueError, StickiesError):  # One unreadable history must not hide the others.
            continue
        if conversation and conversation.agent in agents:
            yield conversation


def _recognised(file: str) -> Conversation | None:
    """The conversation in a file, known by what the file holds: one folder may mix several agents' histories."""
    stem, found = _stem(file), None
    if file.lower().endswith(".json"):
        is_chat = "requests" in copilot.load(file)
        return Conversation("copilot", stem, file, tuple(copilot.folders(file))) if is_chat else None
    for record in records.head(file):
        if "payload" in record:
            meta = mapping(record["payload"]) if record.get("type") == "session_meta" else {}
            is_subagent = "subagent" in mapping(meta.get("source"))
            return Conversation("codex", str(meta.get("id") or stem), file, _folder(meta), is_subagent)
        if isinstance(record.get("kind"), int):
            return Conversation("copilot", stem, file, tuple(copilot.folders(file)))
        if "sessionId" in record or record.get("type") in ("user", "assistant"):
            found = Conversation("claude", stem, file, _folder(record), stem.startswith("agent-"))
            if found.folders:
                break
    return found or _by_place(file)


def _by_place(file: str) -> Conversation | None:
    """A Copilot chat, known by its folder. Its log's first line can be longer than the head that is read."""
    if not os.path.dirname(file).lower().endswith("chatsessions"):
        return None
    return Conversation("copilot", _stem(file), file, tuple(copilot.folders(file)))


def _folder(record: records.Record) -> tuple[str, ...]:
    return (record["cwd"],) if isinstance(record.get("cwd"), str) and record["cwd"].isprintable() else ()


def _stem(file: str) -> str:
    return os.path.splitext(os.path.basename(file).removesuffix(".zst"))[0]


def _is_inside(folder: str, root: str) -> bool:
    inner, outer = (os.path.join(os.path.normcase(os.path.realpath(path)), "") for path in (folder, root))
    return inner.startswith(outer)
