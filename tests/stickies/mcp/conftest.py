"""The SDK's own client, talking to a real `stickies-mcp` process."""

import json
import os
import shutil
import sys
from contextlib import ExitStack
from pathlib import Path

import jsonschema
import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters
from mcp.types import Implementation

from stickies.mcp.results import MAX_BYTES


class Agent:
    """A connected client. Each result must match its tool's schema and its own text, and fit the cap."""

    def __init__(self, portal, client):
        self.portal, self.client = portal, client
        self.tools = {tool.name: tool for tool in portal.call(client.list_tools).tools}

    def call(self, name, **arguments):
        result = self._checked(name, arguments)
        assert not result.is_error, result.content
        return result.structured_content

    def refused(self, name, **arguments):
        result = self._checked(name, arguments)
        assert result.is_error
        assert result.structured_content["ok"] is False
        return result.structured_content["error"]

    def _checked(self, name, arguments):
        result = self.portal.call(self.client.call_tool, name, arguments)
        [block] = result.content
        assert json.loads(block.text) == result.structured_content
        assert len(block.text.encode()) <= MAX_BYTES
        jsonschema.validate(result.structured_content, self.tools[name].output_schema)
        return result


@pytest.fixture
def server_script():
    return shutil.which("stickies-mcp", path=Path(sys.executable).parent)


@pytest.fixture
def connect(server_script):
    with ExitStack() as stack:
        portal = stack.enter_context(start_blocking_portal())

        def start(cwd, tools="notes,board", mode="auto", roots=None, name="test", **variables):
            env = {**os.environ, "STICKIES_MCP_TOOLS": tools, **{key: str(it) for key, it in variables.items()}}
            client = Client(
                StdioServerParameters(command=server_script, cwd=cwd, env=env),
                mode=mode,
                list_roots_callback=roots,
                client_info=Implementation(name=name, version="1"),
            )
            return Agent(portal, stack.enter_context(portal.wrap_async_context_manager(client)))

        yield start
