"""Where on this machine the agents keep their histories, and which of them is asking."""

from __future__ import annotations

import glob
import os

from flowboard.errors import StickiesError
from stickies import settings
from sticky_links.transcripts.conversations import AGENTS, Conversation, find

_OTHER_NAMES = {"claude-code": "claude", "github-copilot": "copilot", "vscode": "copilot"}
# By a part of the name that an MCP client gives. These come first, since Cursor's name has "vscode" in it.
_CLIENTS_WITHOUT_HISTORY = ("cursor", "opencode", "claude-ai")
_CLIENTS = {"claude-code": "claude", "codex": "codex", "visual studio code": "copilot", "vscode": "copilot"}
_EDITORS = ("Code", "Code - Insiders", "Code - OSS", "VSCodium")
_REMOTE_EDITORS = (".vscode-server", ".vscode-server-insiders")


def current(root: str | None, client: str = "", conversation_id: str = "") -> Conversation:
    """The conversation that an MCP client is most likely having about the project at `root`."""
    agents = _agents(client.lower())
    own = settings.SESSION_HISTORY_DIR.path()
    found = find([_below(own, "**", "*")], root, agents or AGENTS, conversation_id) if own else None
    found = found or find([place for agent in agents for place in _places(agent)], root, agents, conversation_id)
    if found:
        return found
    if not agents:
        raise StickiesError(
            f"Triggered notes read the histories of Claude Code, Codex and Copilot, not of {client}.",
            f"Set {settings.AGENT_FRAMEWORK.name} to claude, codex or copilot.",
        )
    raise StickiesError(
        f"Found no history of {' or '.join(agents)} to match triggered notes against.",
        f"Set {settings.SESSION_HISTORY_DIR.name} to its folder, or {settings.AGENT_FRAMEWORK.name} to another agent.",
    )


def _agents(client: str) -> tuple[str, ...]:
    if chosen := settings.AGENT_FRAMEWORK.text():
        name = chosen.lower().replace("_", "-").replace(" ", "-")
        if (agent := _OTHER_NAMES.get(name, name)) not in AGENTS:
            raise StickiesError(
                f"{settings.AGENT_FRAMEWORK.name} is {chosen!r}.", f"Choose one of: {', '.join(AGENTS)}."
            )
        return (agent,)
    # Falling back to another agent's conversation would use up the notes that it has yet to be shown.
    if any(part in client for part in _CLIENTS_WITHOUT_HISTORY):
        return ()
    named = [agent for part, agent in _CLIENTS.items() if part in client]
    return tuple(named[:1]) or (("claude",) if settings.CLAUDECODE.text() else AGENTS)


def _places(agent: str) -> list[str]:
    """Glob patterns for an agent's histories."""
    home = os.path.expanduser("~")
    if agent == "claude":
        return [_below(settings.CLAUDE_CONFIG_DIR.path() or os.path.join(home, ".claude"), "projects", "*", "*.jsonl")]
    if agent == "codex":
        return [_below(settings.CODEX_HOME.path() or os.path.join(home, ".codex"), "sessions", "**", "*.jsonl*")]
    editors = [os.path.join(settings.apps_folder(), name) for name in _EDITORS]
    editors += [os.path.join(home, name, "data") for name in _REMOTE_EDITORS]
    chats = (("workspaceStorage", "*", "chatSessions"), ("globalStorage", "emptyWindowChatSessions"))
    return [_below(editor, "User", *chat, "*.json*") for editor in editors for chat in chats]


def _below(folder: str, *pattern: str) -> str:
    return os.path.join(glob.escape(folder), *pattern)
