"""The agent hosts, and how each spells each tool's commands. This is data, checked against the tools' installers."""

from __future__ import annotations

ANY_SHELF = "*"
# The folders of a host in which tools put their commands.
SHELVES = ("skills", "commands", "command", "prompts", "workflows", "recipes", "agent/commands", "openspec/commands")


class HostKind:
    """A host whose name begins with one of `names`. It reads `folders`, in the project and in the user's home.

    `usual` is how each of the `TOOLS` begins its commands there. `signs` says what is typed before the name of a file
    on each shelf that it reads.
    """

    def __init__(
        self, names: str, folders: str, usual: str = "/gsd- /speckit. /opsx:", signs: dict[str, str] | None = None
    ) -> None:
        self.names, self.folders = tuple(names.split(",")), folders.split()
        self.usual = dict(zip(TOOLS, usual.split(), strict=True))
        self.signs = signs or {ANY_SHELF: "/"}


# How a tool's files begin, newest first, where a slash ends a folder of commands; and the verbs that we look for.
TOOLS = {
    "gsd": (("gsd-", "gsd/"), ("help",)),
    "speckit": (("speckit-", "speckit."), ("specify", "plan", "tasks", "implement", "converge")),
    "openspec": (("opsx/", "opsx-", "openspec-", "openspec/"), ("propose", "continue", "apply", "archive")),
}
# What OpenSpec's skills, and its first releases, call its verbs.
SKILL_NAMES = {"apply": "apply-change", "archive": "archive-change"}
OTHER_NAMES = {**SKILL_NAMES, "continue": "continue-change", "propose": "proposal"}

CLAUDE = HostKind("claude", ".claude", "/gsd- /speckit- /opsx:")
CODEX = HostKind("codex", ".codex .agents", "$gsd- $speckit- $openspec-", {"skills": "$", "prompts": "/prompts:"})
# Where a tool is installed for several and none is asking, the first counts.
HOSTS = (
    CLAUDE,
    HostKind("antigravity,agy", ".agents .agent", "/gsd- /speckit- /opsx-", {"workflows": "/"}),
    CODEX,
    HostKind("copilot,visual studio code", ".github .copilot", "/gsd- /speckit- /opsx-"),
    HostKind("cursor", ".cursor", "/gsd- /speckit- /opsx-"),
    HostKind("opencode", ".opencode", "/gsd- /speckit. /opsx-"),
    HostKind("gemini", ".gemini", "/gsd- /speckit. /opsx:"),
    HostKind("kiro", ".kiro", "/gsd- /speckit. /opsx-"),
    HostKind("zed", ".agents", "/gsd- /speckit- /openspec-"),
    HostKind("kimi", ".kimi-code", "/gsd- /skill:speckit- /skill:openspec-", {"skills": "/skill:"}),
    HostKind("zcode", ".zcode", "/gsd- $speckit- /opsx:", {"skills": "$", ANY_SHELF: "/"}),
    HostKind("command-code", ".commandcode", "/gsd- $speckit- /opsx-", {"skills": "$", ANY_SHELF: "/"}),
    HostKind("amazon", ".amazonq", "/gsd- /speckit. @opsx-", {"prompts": "@", ANY_SHELF: "/"}),
    HostKind("cline", ".clinerules .cline", "/gsd- /speckit- /opsx-"),
    HostKind("devin", ".devin", "/gsd- /speckit- /openspec-", {"skills": "/"}),
    HostKind("hermes", ".hermes", "/gsd- /speckit- /openspec-"),
    HostKind("minimax,mcode", ".minimax", "/gsd- /speckit- /openspec-"),
)
UNKNOWN = HostKind("", "")


def kind_of(name: str) -> HostKind | None:
    """The host that calls itself so, as `codex` or `codex-mcp-client` does."""
    return next((kind for kind in HOSTS if name.lower().startswith(kind.names)), None)
