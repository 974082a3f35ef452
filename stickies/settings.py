"""Every environment variable that the product reads, once. Only `os` is imported: the statusline loads this."""

import os
import sys

ALL: "list[Variable]" = []
ON = ("1", "true", "yes", "on")


class Variable:
    """An environment variable, read afresh on each use. `make docs` lists the meanings in docs/settings.md."""

    def __init__(self, name: str, meaning: str) -> None:
        self.name, self.meaning = name, meaning
        ALL.append(self)

    def text(self) -> str | None:
        """The value without stray spaces, or None when it is unset or empty."""
        return os.environ.get(self.name, "").strip() or None

    def path(self) -> str | None:
        """The value as a path, with `~` expanded."""
        value = self.text()
        return os.path.expanduser(value) if value else None

    def on(self, default: bool = False) -> bool:
        """True for 1, true, yes and on; false for 0, false, no and off; otherwise the default."""
        value = (self.text() or "").lower()
        return value in ON or (default and value not in ("0", "false", "no", "off"))


DB = Variable("STICKIES_DB", "The note store. Default: `~/.stickies/stickies.db`.")
HOME = Variable("STICKIES_HOME", "Holds the dashboard's key and other state, not the store. Default: `~/.stickies`.")
CACHE = Variable("STICKIES_CACHE", "The disposable cache. Default: `stickies` in the system's cache folder.")
BOARD_WRITEBACK = Variable("STICKIES_BOARD_WRITEBACK", "On: the dashboard and the MCP server may change the plan.")
THEME = Variable("STICKIES_THEME", "`light` or `dark`, for the statusline. Default: from `COLORFGBG`, else dark.")
STATUSLINE_VERBOSE = Variable("STICKIES_STATUSLINE_VERBOSE", "On: the statusline shows note text and the phase.")
DISCORD_WEBHOOK = Variable("STICKIES_DISCORD_WEBHOOK", "The Discord webhook's URL.")
NOTIFY_EVENTS = Variable("STICKIES_NOTIFY_EVENTS", "On: post added and dismissed notes, and the session report.")
DASHBOARD_PORT = Variable("STICKIES_DASHBOARD_PORT", "The dashboard's port. Default: 7317.")
DASHBOARD_AUTH = Variable("STICKIES_DASHBOARD_AUTH", "Off: the dashboard can be read without its key.")
DASHBOARD_AUTOSTART = Variable("STICKIES_DASHBOARD_AUTOSTART", "On: start the dashboard with each local agent session.")
SYNC_FILE = Variable("STICKIES_SYNC_FILE", "The file for export and import. Default: `~/.stickies/sync/stickies.json`.")
SYNC_REPO = Variable("STICKIES_SYNC_REPO", "The git working copy that `stickies sync` uses.")
AUTO_SYNC = Variable("STICKIES_AUTO_SYNC", "On: sync at session start and after writes, except MCP writes.")
SYNC_PUSH = Variable("STICKIES_SYNC_PUSH", "On: sync pushes too.")
ALLOW_SCRATCH_SYNC = Variable("STICKIES_ALLOW_SCRATCH_SYNC", "On: auto-sync even a store in a temporary folder.")
NO_GLOBAL_CAPTURE = Variable("STICKIES_NO_GLOBAL_CAPTURE", "On: `!!sticky … global` lines stay in their project.")
ORIGIN = Variable("STICKIES_ORIGIN", "The origin of MCP notes. Default: terminal under Claude Code, else desktop.")
REPO_AUTOCOMMIT = Variable("STICKIES_REPO_AUTOCOMMIT", "Off: repo-mode neither commits nor pushes.")
MCP_TOOLS = Variable("STICKIES_MCP_TOOLS", "The MCP tool groups to offer, separated by commas.")
APPLE_DIR = Variable("STICKIES_APPLE_DIR", "The folder of Apple Stickies notes. Default: the app's own.")
APPLE_LINKS = Variable("STICKIES_APPLE_LINKS", "On: Apple notes that name a phase appear on its card.")
AGENT_FRAMEWORK = Variable("MCP_AGENT_FRAMEWORK", "`claude`, `codex` or `copilot`: whose history triggers notes.")
STICKY_NOTES_DIR = Variable("STICKY_NOTES_DIR", "A folder whose `sticky_notes.jsonl` is imported as triggered notes.")
SESSION_HISTORY_DIR = Variable("SESSION_HISTORY_DIR", "Where to look first for agents' histories.")
GSD_WORKSTREAM = Variable("GSD_WORKSTREAM", "The workstream to read when `--workstream` is not given.")
GSD_PROJECT = Variable("GSD_PROJECT", "Read `.planning/NAME/` in place of `.planning/`.")
SPECIFY_FEATURE_DIRECTORY = Variable("SPECIFY_FEATURE_DIRECTORY", "The folder of Spec Kit's current feature.")
COMMAND_PREFIX = Variable("STICKIES_COMMAND_PREFIX", "How GSD's commands begin, such as `/gsd:`. Default: the host's.")
GSD_RUNTIME = Variable("GSD_RUNTIME", "The host to spell commands for, such as `codex`, where none is asking.")
_HOST = "Set by an agent in the programs that it starts, and tells which is asking."
CODEX_THREAD_ID = Variable("CODEX_THREAD_ID", _HOST)
_SESSION = "Names the session, for GSD's workstream pointer."
# In GSD's order.
SESSION_KEYS = [
    Variable("GSD_SESSION_KEY", _SESSION),
    CODEX_THREAD_ID,
    *(Variable(f"CLAUDE_{name}", _SESSION) for name in ("SESSION_ID", "CODE_SESSION_ID", "CODE_SSE_PORT")),
    *(Variable(f"{host}_SESSION_ID", _SESSION) for host in ("OPENCODE", "GEMINI", "CURSOR", "WINDSURF", "TERM")),
    *(Variable(name, _SESSION) for name in ("WT_SESSION", "TMUX_PANE", "ZELLIJ_SESSION_NAME", "TTY", "SSH_TTY")),
]
NO_COLOR = Variable("NO_COLOR", "Any value: no colour.")
COLORFGBG = Variable("COLORFGBG", "Set by terminals. Background 7 or 15 selects the light palette.")
COLUMNS = Variable("COLUMNS", "Set by terminals and Claude Code: the width to fit.")
TMUX = Variable("TMUX", "Set by tmux, where the statusline is not a link.")
FORCE_HYPERLINK = Variable("FORCE_HYPERLINK", "On: the statusline is a link under tmux too. Off: it never is.")
CI = Variable("CI", "Set by CI services, where the dashboard never starts by itself.")
GITHUB_TOKEN = Variable("GITHUB_TOKEN", "The token with which `diff --comment` comments, and the Action pushes.")
GH_TOKEN = Variable("GH_TOKEN", "The token for `diff --comment` where `GITHUB_TOKEN` is not set.")
GITHUB_REPOSITORY = Variable("GITHUB_REPOSITORY", "Set by GitHub Actions: the repository, as `OWNER/NAME`.")
GITHUB_EVENT_PATH = Variable("GITHUB_EVENT_PATH", "Set by GitHub Actions: the file that describes the pull request.")
GITHUB_API_URL = Variable("GITHUB_API_URL", "Set by GitHub Actions. Default: `https://api.github.com`.")
GITHUB_STEP_SUMMARY = Variable("GITHUB_STEP_SUMMARY", "Set by GitHub Actions: the file of the job summary.")
GITHUB_SERVER_URL = Variable("GITHUB_SERVER_URL", "Set by GitHub Actions: the only server that git gives the token to.")
ACTION_INPUTS = {
    name: Variable(f"INPUT_{name.upper()}", "Set by our Action from its inputs.")
    for name in ("task", "project", "roadmap", "options", "readme", "site")
}
CLAUDECODE = Variable("CLAUDECODE", _HOST)
HOST_MARKS = {
    "claude": CLAUDECODE,
    "codex": CODEX_THREAD_ID,
    "opencode": Variable("OPENCODE", _HOST),
    "gemini": Variable("GEMINI_CLI", _HOST),
    "cursor": Variable("CURSOR_AGENT", _HOST),
}
CLAUDE_CODE_REMOTE = Variable("CLAUDE_CODE_REMOTE", "Set in Claude Code's cloud sessions.")
CLAUDE_PROJECT_DIR = Variable("CLAUDE_PROJECT_DIR", "Set by Claude Code: the project of hooks and the MCP server.")
CLAUDE_CONFIG_DIR = Variable("CLAUDE_CONFIG_DIR", "Claude Code's own folder. Default: `~/.claude`.")
CODEX_HOME = Variable("CODEX_HOME", "Codex's own folder. Default: `~/.codex`.")
XDG_CACHE_HOME = Variable("XDG_CACHE_HOME", "The system's cache folder. Default on Linux: `~/.cache`.")
XDG_CONFIG_HOME = Variable("XDG_CONFIG_HOME", "The system's settings folder. Default on Linux: `~/.config`.")
APPDATA = Variable("APPDATA", "The settings folder on Windows.")
LOCALAPPDATA = Variable("LOCALAPPDATA", "The cache folder on Windows.")


def state_folder() -> str:
    """The folder of the dashboard's key and other state."""
    return HOME.path() or _in_home(".stickies")


def store_file() -> str:
    """The note store's file."""
    return DB.path() or _in_home(".stickies", "stickies.db")


def sync_file() -> str:
    """The usual file for export and import."""
    return SYNC_FILE.path() or _in_home(".stickies", "sync", "stickies.json")


def cache_folder() -> str:
    """The folder of the disposable cache."""
    usual = _in_home("Library", "Caches") if sys.platform == "darwin" else _in_home(".cache")
    return CACHE.path() or os.path.join(XDG_CACHE_HOME.path() or LOCALAPPDATA.path() or usual, "stickies")


def session_keys(told: "tuple[str, str] | None" = None) -> "list[tuple[str, str | None]]":
    """What may name this session, best first. The terminal on standard input comes last.

    A host that has `told` its name and the session's id gives that id to its shell commands in a variable.
    """
    given = {}
    if told:
        host, session_id = told
        given[CODEX_THREAD_ID.name if host == "codex" else "CLAUDE_CODE_SESSION_ID"] = session_id
    terminal = os.ttyname(0) if sys.platform != "win32" and os.isatty(0) else None
    return [
        *((variable.name, given.get(variable.name) or variable.text()) for variable in SESSION_KEYS),
        ("TTY", terminal),
    ]


def temporary_folder() -> str:
    """The system's folder for temporary files, as Node finds it."""
    names = ("TEMP", "TMP") if sys.platform == "win32" else ("TMPDIR", "TMP", "TEMP")
    return next(filter(None, map(os.environ.get, names)), "/tmp")


def apps_folder() -> str:
    """Where desktop applications keep their settings."""
    if sys.platform == "darwin":
        return _in_home("Library", "Application Support")
    if sys.platform == "win32":
        return APPDATA.path() or _in_home("AppData", "Roaming")
    return XDG_CONFIG_HOME.path() or _in_home(".config")


def _in_home(*parts: str) -> str:
    return os.path.join(os.path.expanduser("~"), *parts)
