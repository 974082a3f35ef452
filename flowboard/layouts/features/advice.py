"""What the layouts of feature folders answer when asked what to do next. The statusline loads this."""

from __future__ import annotations

from flowboard.layouts.protocol import Layout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from flowboard.files.disk import DiskFiles
    from flowboard.items import OpenItem
    from flowboard.layouts.host import Host
    from flowboard.layouts.spellings import Spelling
    from flowboard.model import Activity, Board, Phase
    from flowboard.rules.focus import Focus


class Advice(Layout):
    def chosen(self, root: str, files: DiskFiles, host: Host) -> tuple[str, str]:
        from flowboard.layouts.features.own_view import OWN_VIEWS

        return OWN_VIEWS[self.name].chosen(root, files, host)

    def spelling(self, root: str, host: Host) -> Spelling:
        from flowboard.layouts.features.own_view import OWN_VIEWS

        return OWN_VIEWS[self.name].spelling(root, host)

    def focus(self, board: Board, activity: Activity) -> Focus:
        from flowboard.layouts.features.commands import focus

        return focus(board, activity)

    def caution(self, board: Board, current: Phase | None, activity: Activity) -> str | None:
        from flowboard.layouts.features.commands import caution

        return caution(board, current, activity)

    def command(self, board: Board, subject: Phase | OpenItem | None, activity: Activity) -> str | None:
        from flowboard.items import OpenItem
        from flowboard.layouts.features.commands import next_command

        return None if isinstance(subject, OpenItem) else next_command(board, subject, activity)
