"""What every history reader needs: the JSON objects in a file, and the text inside one."""

import io
import json
import os
from collections.abc import Iterator
from typing import IO, Any, NamedTuple

from flowboard.errors import StickiesError
from flowboard.files.encoding import decode
from sticky_links.free_text import names_a_secret

MAX_BYTES = 128 * 1024 * 1024
MAX_TAIL = 32 * 1024 * 1024
_HEAD_BYTES = 1024 * 1024

Record = dict[str, Any]

_NOT_TEXT = frozenset(("type", "id", "call_id", "status", "signature", "encrypted_content", "image_url"))
_PICTURES = ("image", "input_image", "audio", "document")


class Utterance(NamedTuple):
    """A message, thought, tool call or tool result. A call and its result have the same `call` id."""

    text: str
    call: str = ""


def head(file: str) -> Iterator[Record]:
    """The records at the start of a JSON Lines file."""
    with _open(file) as stream:
        data = stream.read(_HEAD_BYTES)
    return _records(data, json.detect_encoding(data))


def everything(file: str) -> Iterator[Record]:
    """All the records of a transcript."""
    data = whole(file)
    return _records(data, json.detect_encoding(data))


def tail(file: str, start: int = 0) -> tuple[Iterator[Record], int]:
    """The records from byte `start` on, as far as they lie in the last MAX_TAIL, and where to start next time."""
    with _open(file) as stream:
        encoding = json.detect_encoding(stream.read(4))
        if file.endswith(".zst") or not encoding.startswith("utf-8"):  # Only plain UTF-8 can be read from the middle.
            return everything(file), 0
        size = stream.seek(0, os.SEEK_END)
        start = stream.seek(max(start if start <= size else 0, size - MAX_TAIL))
        data = stream.read(size - start)
    return _records(data, encoding), start + data.rfind(b"\n") + 1


def whole(file: str) -> bytes:
    """All the bytes of a transcript."""
    with _open(file) as stream:
        data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise StickiesError(f"The history {file} is larger than {MAX_BYTES >> 20} MB.", "Start a new conversation.")
    return data


def parsed(text: str | bytes) -> Record:
    """The object in some JSON, or an empty one: the agent may be halfway through writing it."""
    try:
        value = json.loads(text if isinstance(text, str) else decode(text).readable())
    except (ValueError, RecursionError, StickiesError):
        return {}
    return mapping(value)


def mapping(value: object) -> Record:
    """The value if it is a JSON object, else an empty one."""
    return value if isinstance(value, dict) else {}


def listed(value: object) -> list[Any]:
    """A list as it is, None as an empty list, and anything else as a list of one."""
    if value is None:
        return []
    return value if isinstance(value, list) else [value]


def text_in(*values: object) -> str:
    """The strings inside JSON values, one to a line and without JSON's escapes. A command's words share a line."""
    lines = []
    waiting = list(reversed(values))
    while waiting:
        value = waiting.pop()
        if isinstance(value, str):
            lines.append(value)
        elif isinstance(value, list):
            waiting += reversed(value)
        elif isinstance(value, dict) and value.get("type") not in _PICTURES:
            waiting += reversed([_field(key, item) for key, item in value.items() if key not in _NOT_TEXT])
    return "\n".join(filter(None, lines))


def unpacked(value: object) -> object:
    """The object that a string holds as JSON, as arguments and results often do, or else the value as it is."""
    return (parsed(value) or value) if isinstance(value, str) and value.startswith("{") else value


def _field(key: str, item: object) -> object:
    if key == "command" and isinstance(item, list):
        return " ".join(word for word in item if isinstance(word, str))
    # Redaction knows such a value only by the name in front of it.
    return f"{key}: {json.dumps(item)}" if isinstance(item, str) and key != "text" and names_a_secret(key) else item


def _records(data: bytes, encoding: str) -> Iterator[Record]:
    lines = io.TextIOWrapper(io.BytesIO(data), encoding, errors="replace", newline="\n")
    # Files that were joined have a byte order mark at the start of each part.
    return filter(None, (parsed(line.lstrip("\ufeff")) for line in lines))


def _open(file: str) -> IO[bytes]:
    if not file.endswith(".zst"):
        return open(file, "rb")
    import zstandard

    with open(file, "rb") as packed:
        try:
            reader = zstandard.ZstdDecompressor().stream_reader(packed, read_across_frames=True)
            return io.BytesIO(reader.read(MAX_BYTES + 1))
        except zstandard.ZstdError as error:
            raise OSError(0, f"it is not a sound zstd file ({error})", file) from error
