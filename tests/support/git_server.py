"""Bare repositories served over HTTP on loopback, by git's own backend. It needs only the standard library."""

import os
import subprocess
import threading
from base64 import b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit


class GitServer(ThreadingHTTPServer):
    """Serves the repositories below `folder` to whoever sends the `token`, and once only, as GitHub demands.

    Each push first calls the next of `before_push`. `authorisations` has the headers of each request.
    """

    def __init__(self, folder, token, port=0):
        super().__init__(("127.0.0.1", port), _Handler)
        self.folder, self.url = folder, f"http://127.0.0.1:{self.server_port}"
        self.credentials = b64encode(f"x-access-token:{token}".encode()).decode()
        self.before_push, self.authorisations = [], []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, url = self.server, urlsplit(self.path)
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        server.authorisations.append(given := self.headers.get_all("Authorization", []))
        if given != [f"Basic {server.credentials}"]:
            self.send_error(403)
            return
        if url.query == "service=git-receive-pack" and server.before_push:
            server.before_push.pop(0)()
        request = {
            "GIT_PROJECT_ROOT": str(server.folder),
            "GIT_HTTP_EXPORT_ALL": "1",
            "REMOTE_USER": "token",
            "REQUEST_METHOD": self.command,
            "PATH_INFO": url.path,
            "QUERY_STRING": url.query,
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
            "HTTP_CONTENT_ENCODING": self.headers.get("Content-Encoding", ""),
        }
        usual = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        answer = subprocess.run(["git", "http-backend"], input=sent, env=usual | request, capture_output=True)
        self.wfile.write(b"HTTP/1.0 200 OK\r\n" + answer.stdout)

    do_POST = do_GET

    def log_message(self, *args):
        pass
