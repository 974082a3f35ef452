"""Runs inside the network namespace: act, beside the git server and the API's stand-in. Its job is JSON."""

import json
import socket
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))

from git_server import GitServer
from github import TOKEN, GitHub

SECONDS = 600


def main():
    job = json.load(sys.stdin)
    if (interfaces := [name for _, name in socket.if_nameindex()]) != ["lo"]:
        sys.exit(f"act runs only where there is nothing but loopback, and here there is {interfaces}.")
    subprocess.run([job["ip"], "link", "set", "lo", "up"], check=True)
    with GitHub(job["api_port"], Path(job["state"])), GitServer(job["served"], TOKEN, job["git_port"]) as server:
        if job["rival"]:
            server.before_push.append(lambda: subprocess.run(job["rival"], check=True))
        sys.exit(subprocess.run(job["argv"], stdin=subprocess.DEVNULL, timeout=SECONDS).returncode)


if __name__ == "__main__":
    main()
