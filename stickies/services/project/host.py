"""The agent host or the shell that is asking, as the environment tells of it. The statusline loads this."""

from __future__ import annotations

from flowboard.layouts.host import Host
from stickies import settings

# An agent host's name, and its id for the session.
HostSession = tuple[str, str]


def current_host(name: str | None = None, session: HostSession | None = None) -> Host:
    """The host that is named, if we know it, or else the one that runs us."""
    return Host(
        name=name if name and _is_known(name) else _running_host(),
        prefix=settings.COMMAND_PREFIX.text(),
        claude_folder=settings.CLAUDE_CONFIG_DIR.path() or "~/.claude",
        codex_folder=settings.CODEX_HOME.path() or "~/.codex",
        workstream=settings.GSD_WORKSTREAM.text(),
        subproject=settings.GSD_PROJECT.text(),
        feature=settings.SPECIFY_FEATURE_DIRECTORY.text(),
        # An older host does not give its tools the session's id, so that is tried without too.
        sessions=(settings.session_keys(session), settings.session_keys()),
        temporary_folder=settings.temporary_folder(),
    )


def anybody() -> Host:
    """A host with no workstream of its own, which gets what everybody in the checkout gets."""
    return Host(subproject=settings.GSD_PROJECT.text())


def _is_known(name: str) -> bool:
    from flowboard.layouts.hosts import kind_of

    return kind_of(name) is not None


def _running_host() -> str:
    named = (name for name, variable in settings.HOST_MARKS.items() if variable.text())
    return next(named, settings.GSD_RUNTIME.text() or "")
