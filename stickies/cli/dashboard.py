"""`stickies dashboard`."""

from __future__ import annotations

import threading
import webbrowser
from functools import partial

import click

from flowboard.errors import StickiesError
from stickies import settings
from stickies.dashboard import launch, pidfile
from stickies.services.projects import registry


@click.command()
@click.option(
    "-p",
    "--port",
    type=click.IntRange(1, 65535),
    metavar="PORT",
    help="Listen on this port (default: STICKIES_DASHBOARD_PORT, else 7317).",
)
@click.option(
    "--project",
    "folder",
    metavar="DIR",
    default=".",
    help="Use the project that this folder is in (default: the current folder).",
)
@click.option("--open", "browse", is_flag=True, help="Open the board in your browser.")
@click.option("-d", "--detach", is_flag=True, help="Run in the background.")
@click.option("--writeback", is_flag=True, help="Allow changes to cards and tasks, which edit the roadmap.")
@click.option("--link", is_flag=True, help="Only print a fresh link to the running dashboard.")
@click.option("--stop", is_flag=True, help="Stop the running dashboard.")
def command(port: int | None, folder: str, browse: bool, detach: bool, writeback: bool, link: bool, stop: bool) -> None:
    """Serve a live board, graph and notes to your browser.

    One dashboard covers all your projects, and only this computer can reach it.
    If it runs already, this adds the project to it and prints a link.
    """
    if stop and (browse or detach or writeback or link):
        raise click.UsageError("--stop only stops. Start the dashboard again with a second command.")
    port, is_running = _find_ours(port)
    if stop:
        _stop(port, is_running)
        return
    if not is_running:
        _refuse_beside_node(port)
    root = registry.project_root(folder)
    if is_running and writeback:
        _require_writeback(port)
    if link and not (is_running or detach):
        raise StickiesError("No dashboard is running.", "Start one with `stickies dashboard --detach`.")
    registry.register(root)
    writeback = writeback or settings.BOARD_WRITEBACK.on()
    tell = partial(_give_link, root, port, link_only=link, browse=browse)
    if is_running:
        tell("The dashboard is already running.")
    elif detach:
        launch.start_and_wait(root, port, writeback=writeback)
        tell("The dashboard is running in the background. Stop it with `stickies dashboard --stop`.")
    else:
        from stickies.dashboard.server import serve  # It loads uvicorn and Starlette.

        serve(root, port, writeback=writeback, ready=lambda: tell("The dashboard is running. Stop it with Ctrl+C."))


def _find_ours(typed_port: int | None) -> tuple[int, bool]:
    """The port to use, and whether our dashboard runs there. Unless a port was chosen, one on any port counts."""
    port = typed_port or launch.configured_port()
    is_chosen = typed_port or settings.DASHBOARD_PORT.text()
    found = pidfile.running(port if is_chosen else None)
    return (found[0], True) if found else (port, False)


def _stop(port: int, is_running: bool) -> None:
    if is_running or launch.node_dashboard(port):
        launch.stop(port)
        click.echo(f"Stopped the dashboard on port {port}.")
    else:
        click.echo("No dashboard is running.")


def _refuse_beside_node(port: int) -> None:
    if node := launch.node_dashboard(port):
        raise StickiesError(
            f"The Node program's dashboard is running on port {port}, as process {node['pid']}.",
            "Run `stickies dashboard --stop`, then this again, or choose another port with --port.",
        )


def _require_writeback(port: int) -> None:
    if not pidfile.record(port).get("writeback"):
        raise StickiesError(
            f"The dashboard on port {port} has writeback off.", "Run `stickies dashboard --stop`, then this again."
        )


def _give_link(root: str, port: int, headline: str, *, link_only: bool, browse: bool) -> None:
    url = pidfile.link(root, port)
    if url is None:
        raise StickiesError(f"{pidfile.key_file()} is gone.", "Run `stickies dashboard --stop`, and start it again.")
    click.echo(url if link_only else f"{headline}\n  {url}\nThe link lasts five minutes. For another, add --link.")
    if browse:
        _open_browser(url)


def _open_browser(url: str) -> None:
    """Open the link from a thread: some browsers wait for the page, which this process is yet to serve."""

    def attempt() -> None:
        if not webbrowser.open(url):
            click.echo("Warning: No browser could be opened. Paste the link into one.", err=True)

    thread = threading.Thread(target=attempt, daemon=True)
    thread.start()
    thread.join(1.0)
