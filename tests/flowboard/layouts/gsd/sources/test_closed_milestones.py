"""A milestone that is marked as shipped may still have to be closed."""

import pytest

from flowboard.layouts.gsd.commands import next_command
from tests.support.archives import life, work

ARCHIVED = {"milestones/v1.0-ROADMAP.md": "# Milestone v1.0: Clay\n\n### Phase 1: Clay\n"}
LOGGED = {"MILESTONES.md": "## v1.0 Clay (Shipped: 2026-01-01)\n"}
SHIPPED = "(shipped 2026-02-01)"


@pytest.mark.parametrize(
    ("remark", "files", "command"),
    [
        ("- built and verified", ARCHIVED, "complete"),
        (SHIPPED, ARCHIVED | work("phases/02-glaze", 1), "complete"),
        (SHIPPED, LOGGED, "complete"),
        ("- verified, ready to close", {}, "complete"),
        ("(complete, not yet archived)", {}, "complete"),
        (SHIPPED, {}, "new"),
        ("(shipped 2026-02-01, archived 2026-02-02)", ARCHIVED, "new"),
        ("- ready to close", ARCHIVED | {"milestones/v1.1-ROADMAP.md": "### Phase 2: Glaze\n"}, "new"),
        (SHIPPED, ARCHIVED | {"milestones/v1.1.0/ROADMAP.md": "### Phase 2: Glaze\n"}, "new"),
        (SHIPPED, ARCHIVED | {"milestones/v1.1-glaze-ROADMAP.md": "### Phase 2: Glaze\n"}, "new"),
        (SHIPPED, ARCHIVED | work("milestones/v1.1-phases/02-glaze", 1), "new"),
        (SHIPPED, ARCHIVED | {"MILESTONES.md": "## v1.1 Glaze (Shipped: 2026-02-01)\n"}, "new"),
        (SHIPPED, ARCHIVED | {"STATE.md": "---\nmilestone: v1.2\n---\n"}, "new"),
    ],
)
def test_the_command_after_the_last_phase(remark, files, command):
    roadmap = f"- ✅ v1.0 Clay - Phase 1 (shipped 2026-01-01)\n\n## ✅ v1.1 Glaze {remark}\n\n- [x] Phase 2: Glaze\n"
    for board in life({"ROADMAP.md": roadmap, **files}):
        assert next_command(board, None, "/gsd-") == f"/gsd-{command}-milestone"
