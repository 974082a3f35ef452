"""Runs inside the network namespace: one command of a host, beside the model. Its job and its result are JSON."""

import json
import socket
import subprocess
import sys
import threading

from model import Model

SECONDS = 180


def main():
    job = json.load(sys.stdin)
    if (interfaces := [name for _, name in socket.if_nameindex()]) != ["lo"]:
        sys.exit(f"A host runs only where there is nothing but loopback, and here there is {interfaces}.")
    subprocess.run([job["ip"], "link", "set", "lo", "up"], check=True)
    model = Model(job["steps"])
    threading.Thread(target=model.serve_forever, daemon=True).start()
    ran = subprocess.run(job["argv"], input="", capture_output=True, encoding="utf-8", timeout=SECONDS)
    json.dump({"status": ran.returncode, "out": ran.stdout, "err": ran.stderr, "requests": model.requests}, sys.stdout)


if __name__ == "__main__":
    main()
