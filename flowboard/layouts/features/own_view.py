"""What each tool keeps outside its features: which one is current, and which host it is for. The hooks load this."""

from __future__ import annotations

import os

from flowboard.layouts.features.openspec import OpenSpec
from flowboard.layouts.features.speckit import FEATURE_FILE, FEATURE_VARIABLE, recorded_feature, within
from flowboard.layouts.hosts import CODEX, kind_of
from flowboard.layouts.lookalikes import opening
from flowboard.layouts.spellings import Spelling, spelling
from flowboard.layouts.tool_files import json_object

TYPE_CHECKING = False
if TYPE_CHECKING:
    from flowboard.files.disk import DiskFiles
    from flowboard.layouts.host import Host

# Files that were written this close together were written by one step, such as a checkout, in no telling order.
_ONE_STEP_NS = 500_000_000


class _OwnView:
    """A tool that keeps nothing of the kind."""

    def chosen(self, root: str, files: DiskFiles, host: Host) -> tuple[str, str]:
        return "", ""

    def spelling(self, root: str, host: Host) -> Spelling:
        return "", {}


class _OfSpecKit(_OwnView):
    def chosen(self, root: str, files: DiskFiles, host: Host) -> tuple[str, str]:
        """The folder that the variable names, else the one in its file."""
        if host.feature:
            return within(root, host.feature), FEATURE_VARIABLE
        return (recorded_feature(root), FEATURE_FILE) if os.path.exists(os.path.join(root, FEATURE_FILE)) else ("", "")

    def spelling(self, root: str, host: Host) -> Spelling:
        """Its record of the hosts that it was installed for has the last word on the separator."""
        record = json_object(os.path.join(root, ".specify", "integration.json"))
        usual = str(record.get("default_integration") or record.get("integration") or "")
        prefix, names = spelling("speckit", root, host, usual)
        settings, asking = record.get("integration_settings"), kind_of(host.name)
        for name, own in settings.items() if isinstance(settings, dict) else ():
            is_meant = kind_of(name) is asking if asking else name == usual
            if is_meant and isinstance(own, dict) and own.get("invoke_separator") in (".", "-"):
                prefix = prefix[:-1] + own["invoke_separator"]
        if not asking and usual and not kind_of(usual):  # It may share `.agents` with Codex, but not its sign.
            prefix = f"/speckit{prefix[-1]}"
        return prefix, names


class _OfOpenSpec(_OwnView):
    def chosen(self, root: str, files: DiskFiles, host: Host) -> tuple[str, str]:
        """The change with the newest file, which its `list` puts first."""
        newest: dict[str, int] = {}
        is_archive = OpenSpec().is_archive
        for name, stamp in files.stamps.items():
            change, slash, _ = name.partition("/")
            if slash and change != ".." and not is_archive(change):
                newest[change] = max(newest.get(change, 0), stamp[1])
        ranked = sorted(newest, key=newest.__getitem__, reverse=True)
        if not ranked or (ranked[1:] and newest[ranked[0]] - newest[ranked[1]] < _ONE_STEP_NS):
            return "", ""
        return f"{files.base}/{ranked[0]}", ""

    def spelling(self, root: str, host: Host) -> Spelling:
        """Several hosts read `.agents/skills`, and it records there which one it wrote them for."""
        target = opening(os.path.join(root, ".agents", "skills", ".openspec-target"), 100).strip()
        return spelling("openspec", root, host, passed=CODEX if target not in (b"", b"codex") else None)


OWN_VIEWS = {"speckit": _OfSpecKit(), "openspec": _OfOpenSpec(), "kiro": _OwnView()}
