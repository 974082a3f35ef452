"""Who is asking: the agent host or the shell, as far as a layout needs to know it. The statusline loads this."""

from __future__ import annotations

# The names and values of what may identify a session, best first.
SessionKeys = list[tuple[str, str | None]]


class Host:
    """`name` is such as `codex`, or empty where it is not known. `prefix` is how the user wants commands to begin.

    `workstream` and `subproject` are preset by the environment. `sessions` are the ways in which this session may have
    made itself known to a tool, which keeps what it knows of it in `temporary_folder`.
    """

    def __init__(
        self,
        *,
        name: str = "",
        prefix: str | None = None,
        claude_folder: str = "~/.claude",
        codex_folder: str = "~/.codex",
        workstream: str | None = None,
        subproject: str | None = None,
        sessions: tuple[SessionKeys, ...] = (),
        temporary_folder: str = "",
    ) -> None:
        self.name, self.prefix = name, prefix
        self.claude_folder, self.codex_folder = claude_folder, codex_folder
        self.workstream, self.subproject = workstream, subproject
        self.sessions, self.temporary_folder = sessions, temporary_folder
