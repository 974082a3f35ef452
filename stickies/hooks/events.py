"""The steps of each hook. Each step imports what it needs, so that no hook pays for another's."""

from __future__ import annotations

from stickies import settings
from stickies.hooks.host_input import is_codex

TYPE_CHECKING = False
if TYPE_CHECKING:
    from stickies.hooks.host_input import Event
    from stickies.hooks.reply import Reply

# Short enough for the room that the fullest digest leaves under the host's limit.
HOW_TO_NOTE = (
    "To keep a note for later sessions, start a line of your reply like this: "
    "`!!sticky decision|blocker|todo|preference|context [P1] :: TEXT`. No secrets."
)


def session_start(event: Event, folder: str, reply: Reply) -> None:
    """Sync, give the agent its digest, and start the dashboard if that is on."""
    from stickies.hooks.digest import session_digest
    from stickies.services.notes import after_write

    if settings.NOTIFY_EVENTS.on():
        reply.attempt("note when this session began", lambda: _begin(event))
    # Before the digest, so that it shows what other machines wrote.
    reply.problems += reply.attempt("sync", after_write.auto_sync) or []
    reply.context = reply.attempt("show the notes", lambda: session_digest(event, folder, reply)) or ""
    if "hook_event_name" in event:  # OpenCode's plugin sends none, and has no Stop hook to keep such a line.
        reply.context = f"{HOW_TO_NOTE}\n\n{reply.context}".rstrip()
    if settings.DASHBOARD_AUTOSTART.on() and not (_is_set(settings.CI) or _is_set(settings.CLAUDE_CODE_REMOTE)):
        reply.attempt("start the dashboard", lambda: _start_dashboard(folder))


def prompt(event: Event, folder: str, reply: Reply) -> None:
    """Give the agent the triggered notes that match."""
    from stickies.hooks.prompt import for_prompt

    reply.context = reply.attempt("look for triggered notes", lambda: for_prompt(event, folder)) or ""


def stop(event: Event, folder: str, reply: Reply) -> None:
    """Keep the turn's `!!sticky` lines as notes."""
    if not event:
        reply.problems.append("The stop hook was given no JSON on standard input, so no notes were captured.")
    texts, unread = _turn_texts(event, reply)
    reply.problems += unread
    if any("!!sticky" in reply_text.lower() for reply_text in texts):  # Most turns have none, and open no store.
        from stickies.services.notes.notebook import Notebook

        book = Notebook(folder)
        reply.attempt("save this turn's notes", lambda: book.capture(texts, session_id=text(event, "session_id")))
        reply.problems += book.problems
    if reply.problems:
        from stickies.hooks.repo_hooks import already_reported

        told = already_reported(event, folder, texts, unread)
        reply.problems = [problem for problem in reply.problems if problem not in told]


def stop_failure(event: Event, folder: str, reply: Reply) -> None:
    """Hand off after a rate limit."""
    from stickies.hooks.handoff import on_stop_failure

    reply.problems += reply.attempt("hand off", lambda: on_stop_failure(event, folder)) or []


def session_end(event: Event, folder: str, reply: Reply) -> None:
    """Save a checkpoint, and post the report if that is on."""
    from stickies.hooks.handoff import on_session_end

    # The checkpoint comes first: the host may end this process before Discord has answered.
    reply.problems += reply.attempt("save a checkpoint", lambda: on_session_end(event, folder)) or []
    if settings.NOTIFY_EVENTS.on():
        reply.attempt("post the session's report", lambda: _report(event, folder, reply))


def checkpoint(folder: str, reason: str, reply: Reply) -> None:
    """Stamp the saved progress."""
    from stickies.hooks import handoff

    reply.problems += reply.attempt("save a checkpoint", lambda: handoff.checkpoint(folder, reason)) or []


def log_commit(event: Event, folder: str, reply: Reply) -> None:
    """Log the commits that a shell command made."""
    from stickies.hooks import handoff

    reply.problems += reply.attempt("log the commit", lambda: handoff.log_commit(event, folder)) or []


def text(event: Event, key: str) -> str | None:
    """A field of the host's input, if it is there and is text."""
    value = event.get(key)
    return value if isinstance(value, str) and value else None


def _turn_texts(event: Event, reply: Reply) -> tuple[list[str], list[str]]:
    """The turn's replies, and why any could not be read."""
    if not is_codex(event) or event.get("agent_id"):
        from sticky_links.portable.transcript import turn_texts

        return turn_texts(event)
    from sticky_links.transcripts.endings import codex_replies

    earlier = reply.attempt("read the rollout", lambda: codex_replies(text(event, "transcript_path") or "")) or []
    return [*earlier, text(event, "last_assistant_message") or ""], []


def _is_set(variable: settings.Variable) -> bool:
    """Whether a variable has any value but a false one. CI services set theirs to all sorts of values."""
    return bool(variable.text()) and variable.on(default=True)


def _start_dashboard(folder: str) -> None:
    from stickies.dashboard import pidfile

    if not pidfile.running():
        from stickies.dashboard.launch import start_detached

        start_detached(folder)


def _begin(event: Event) -> None:
    from stickies.hooks import sessions
    from stickies.services.notes.reader import current_time

    if session_id := text(event, "session_id"):
        sessions.begin(session_id, current_time())


def _report(event: Event, folder: str, reply: Reply) -> None:
    from stickies.hooks import sessions
    from stickies.services.notes.notebook import Notebook
    from stickies.services.publish.discord.session_report import report

    book, session_id = Notebook(folder), text(event, "session_id")
    report(book, session_id, sessions.end(session_id) if session_id else None)
    reply.problems += book.problems
