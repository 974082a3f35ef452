"""Standard input, as hosts, shells and terminals leave it."""

import json
import os
import sys
import threading

import pytest

from stickies.hooks import host_input
from stickies.hooks.host_input import read_host_json


@pytest.fixture
def pipe(monkeypatch):
    """The writing end of standard input, which stays open."""
    read_end, write_end = os.pipe()
    with open(read_end) as stdin, open(write_end, "wb", buffering=0) as writer:
        monkeypatch.setattr(sys, "stdin", stdin)
        yield writer


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_whole_object_needs_no_end_of_file(pipe, encoding):
    pipe.write('{"cwd": "é"}\r\n'.encode(encoding))
    assert read_host_json(3600) == {"cwd": "é"}


@pytest.mark.parametrize("data", [b"", b'{"cwd": {}', b"[1]", b"\xff\xfe\xfd", b'{"a":' * 5000 + b"}"])
def test_anything_else_is_an_empty_object(pipe, data):
    pipe.write(data)
    assert read_host_json(0.01) == {}


def test_an_object_larger_than_the_pipe_arrives(pipe):
    event = {"text": "}" * 500_000}
    threading.Thread(target=pipe.write, args=(json.dumps(event).encode(),)).start()
    assert read_host_json(3600) == event


def test_too_much_is_refused(pipe, monkeypatch):
    monkeypatch.setattr(host_input, "MOST_BYTES", 10)
    pipe.write(b'{"cwd": "far too long"}')
    assert read_host_json(3600) == {}


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_is_not_read(monkeypatch):
    keyboard, terminal = os.openpty()
    with open(keyboard, "wb", buffering=0) as keys, open(terminal) as stdin:
        keys.write(b'{"typed": 1}\n')
        monkeypatch.setattr(sys, "stdin", stdin)
        assert read_host_json(3600) == {}
