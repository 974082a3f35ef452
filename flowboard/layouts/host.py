"""Who is asking: the agent host or the shell, as far as a layout needs to know it. The statusline loads this."""

from __future__ import annotations

import os

# The names and values of what may identify a session, best first.
SessionKeys = list[tuple[str, str | None]]


class Host:
    """`name` is such as `codex`, or empty where it is not known. `prefix` is how the user wants commands to begin.

    `workstream`, `subproject` and `feature` are preset by the environment. `sessions` are the ways in which this
    session may have made itself known to a tool, which keeps what it knows of it in `temporary_folder`.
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
        feature: str | None = None,
        sessions: tuple[SessionKeys, ...] = (),
        temporary_folder: str = "",
    ) -> None:
        self.name, self.prefix = name, prefix
        self._moved = {".claude": claude_folder, ".codex": codex_folder}
        self.workstream, self.subproject, self.feature = workstream, subproject, feature
        self.sessions, self.temporary_folder = sessions, temporary_folder

    def own_folder(self, name: str) -> str:
        """Where the user keeps a host's folder, such as `.claude`."""
        return os.path.expanduser(self._moved.get(name, f"~/{name}"))
