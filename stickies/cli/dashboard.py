"""`stickies dashboard`."""

from __future__ import annotations

import threading
import webbrowser

import click

from flowboard.errors import StickiesError
from stickies import settings
from stickies.dashboard import launch, pidfile, registry


@click.command()
@click.option("-p", "--port", type=click.IntRange(1, 65535), metavar="PORT", help="The port. Default: 7317.")
@click.option("--project", "folder", metavar="DIR", default=".", help="A folder of the project. Default: this one.")
@click.option("--open", "browse", is_flag=True, help="Open the board in your browser.")
@click.option("-d", "--detach", is_flag=True, help="Run in the background.")
@click.option("--writeback", is_flag=True, help="Let cards be moved and tasks ticked, which edits the plan.")
@click.option("--link", is_flag=True, help="Only print a fresh link to the running dashboard.")
@click.option("--stop", is_flag=True, help="Stop the running dashboard.")
def command(port: int | None, folder: str, browse: bool, detach: bool, writeback: bool, link: bool, stop: bool) -> None:
    """Serve a live board, graph and notes to your browser.

    One dashboard covers all your projects, and only this computer can reach it.
    If it runs already, this adds the project to it and prints a link.
    """
    if stop and (browse or detach or writeback or link):
        raise click.UsageError("--stop only stops. Start the dashboard again with a second command.")
    chosen = port or launch.configured_port()
    found = pidfile.running(chosen if port or settings.DASHBOARD_PORT.text() else None)
    chosen, node = (found[0], {}) if found else (chosen, launch.node_dashboard(chosen))
    if stop:
        if found or node:
            launch.stop(chosen)
        click.echo(f"Stopped the dashboard on port {chosen}." if found or node else "No dashboard is running.")
        return
    if node:
        raise StickiesError(
            f"The Node program's dashboard is running on port {chosen}, as process {node['pid']}.",
            "Run `stickies dashboard --stop`, then this again, or choose another port with --port.",
        )
    root = registry.project_root(folder)
    if link and not (found or detach):
        raise StickiesError("No dashboard is running.", "Start one with `stickies dashboard --detach`.")
    if found and writeback and not pidfile.record(found[0]).get("writeback"):
        raise StickiesError(
            f"The dashboard on port {found[0]} has writeback off.", "Run `stickies dashboard --stop`, then this again."
        )
    registry.register(root)
    writeback = writeback or settings.BOARD_WRITEBACK.on()

    def tell(headline: str) -> None:
        url = pidfile.link(root, chosen)
        if url is None:
            raise StickiesError(
                f"{pidfile.key_file()} is gone.", "Run `stickies dashboard --stop`, and start it again."
            )
        click.echo(url if link else f"{headline}\n  {url}\nThe link lasts five minutes. For another, add --link.")
        if browse:
            _open_browser(url)

    if found:
        tell("The dashboard is already running.")
    elif detach:
        launch.start_and_wait(root, chosen, writeback=writeback)
        tell("The dashboard is running in the background. Stop it with `stickies dashboard --stop`.")
    else:
        from stickies.dashboard.server import serve

        serve(root, chosen, writeback=writeback, ready=lambda: tell("The dashboard is running. Stop it with Ctrl+C."))


def _open_browser(url: str) -> None:
    """In a thread, as some browsers do not return until they have the page, which this process is yet to serve."""

    def attempt() -> None:
        if not webbrowser.open(url):
            click.echo("Warning: No browser could be opened. Paste the link into one.", err=True)

    thread = threading.Thread(target=attempt, daemon=True)
    thread.start()
    thread.join(1.0)
