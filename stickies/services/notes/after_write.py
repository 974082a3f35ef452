"""What happens after notes change, for users who have turned it on. A failure here never undoes the change."""

from __future__ import annotations

import os

from flowboard.errors import StickiesError
from stickies import settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from sticky_links.portable.note import Note

# Someone is waiting for the command or the hook that set this off.
AUTO_SYNC_SECONDS = 8.0


def after_write(event: str, notes: Sequence[Note], *, sync: bool = True) -> list[str]:
    """Follow up on notes that were `added`, `edited`, `dismissed` or `restored`. Returns what went wrong."""
    problems = _announce(event, notes)
    return problems + auto_sync() if sync and not all(note.committed for note in notes) else problems


def auto_sync() -> list[str]:
    """Sync, if the user has turned that on. Returns what went wrong."""
    if not settings.AUTO_SYNC.on():
        return []
    repository = settings.SYNC_REPO.path()
    if not repository:
        return [f"{settings.AUTO_SYNC.name} is on, but {settings.SYNC_REPO.name} names no repository. Set it."]
    if is_temporary(settings.store_file()) and not settings.ALLOW_SCRATCH_SYNC.on():
        return [
            f"A store in a temporary folder is not auto-synced. To allow it, set {settings.ALLOW_SCRATCH_SYNC.name}=1."
        ]

    from pathlib import Path

    from sticky_links.sync import sync

    try:
        report = sync(settings.store_file(), Path(repository), push=settings.SYNC_PUSH.on(), seconds=AUTO_SYNC_SECONDS)
    except (StickiesError, OSError) as error:
        return [f"Auto-sync failed: {error}"]
    return [*report.notices, *dict.fromkeys(report.tally.skipped), *report.failures]


def _announce(event: str, notes: Sequence[Note]) -> list[str]:
    if not (notes and event in ("added", "dismissed") and settings.NOTIFY_EVENTS.on()):
        return []
    from stickies.services.publish.discord.posts import announce

    return announce(event, notes)


def is_temporary(file: str) -> bool:
    """Whether a store is in a temporary folder: an experiment, whose notes must not reach a real repository."""
    import tempfile

    folders = (os.path.join(os.path.realpath(folder), "") for folder in (tempfile.gettempdir(), "/tmp"))
    return os.path.realpath(file).startswith(tuple(folders))
