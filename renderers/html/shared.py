"""The page to share: for a stranger, or with what its owner has to do."""

from renderers import waiting
from renderers.graphs.outlines import graph_of_cards
from renderers.html.environment import render
from renderers.html.graph import Picture, picture_of
from renderers.html.preview import summary
from renderers.public import PublicView, unverified
from renderers.text import MARK
from renderers.view import View


def shared_page(
    view: View,
    *,
    owner: bool = False,
    chart: str | None = None,
    ref: str | None = None,
    folder: str | None = "",
    files_url: str | None = None,
) -> str:
    """Relative links lead to `files_url` or, without one, start from the page's `folder` in the project."""
    public = PublicView(view)
    shown = view if owner else public
    graph = _graph(shown, fold=True) if shown.has_graph else None
    return render(
        "shared",
        mark=MARK,
        owner=owner,
        say=str,
        view=shown,
        whole=shown,
        summary=summary(public),
        unverified=unverified(public.phases),
        is_unreliable=_is_unreliable(view),
        picture=graph,
        unfolded=_graph(shown, fold=False) if graph and graph.fold else None,
        chart=chart,
        ref=ref,
        folder=folder,
        files_url=files_url,
    )


def _graph(view: View, *, fold: bool) -> Picture:
    diagram = graph_of_cards(view, fold=fold)
    return picture_of(view.reworded(diagram) if isinstance(view, PublicView) else diagram)


def _is_unreliable(view: View) -> bool:
    """Whether a fault in the files may hide work or misplace it. A mark that only lags behind does not."""
    has_errors = any(problem.severity == "error" for problem in view.problems)
    return has_errors or bool(waiting.unread_lines(view) or view.agenda.ahead)
