"""What `diff --all-projects` tells: each project's update, or why it has none."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from flowboard.errors import StickiesError
from renderers.projects import names_of
from renderers.updates import Update, Updates
from renderers.wording.cards import LONGEST_TITLE
from stickies.services.history.comparisons import comparison
from stickies.services.history.past import moment_of
from stickies.services.projects.opening import plans_at, trouble_in
from stickies.services.projects.overview import overview


def updates(roots: Sequence[str], since: str, now: datetime, *, is_public: bool = False) -> Updates:
    """One for each board, in order of name. A project that has only notes has none."""
    moment_of(since, now)
    titles = {brief.root: brief.title for brief in overview(roots, now).briefs}
    found = [update for root in titles for update in _of_project(root, titles, since, now, is_public)]
    if not found:
        raise StickiesError("No project with a roadmap is known.", "Name some with `stickies projects FOLDER`.")
    return Updates(sorted(found, key=lambda update: update.name.casefold()), is_public)


def _of_project(root: str, titles: dict[str, str], since: str, now: datetime, is_public: bool) -> Iterator[Update]:
    def name(workstream: str = "", own_title: str = "") -> str:
        if not workstream:
            return names_of(titles, LONGEST_TITLE)[root]
        return f"{names_of(titles | {root: own_title}, LONGEST_TITLE)[root]} · workstream {workstream}"

    try:
        plans = plans_at(root)
    except (StickiesError, OSError) as error:
        yield Update(root, "", name(), None, trouble_in(error))
        return
    for plan in plans:
        workstream = plan.location.workstream
        try:
            compared = comparison(plan, (), since, now, is_public=is_public)
        except (StickiesError, OSError) as error:
            yield Update(root, workstream, name(workstream, plan.title()), None, trouble_in(error))
        else:
            own = name(workstream, compared.after.board.title)
            yield Update(root, workstream, own, replace(compared, name=own))
