"""A stand-in for the comments of GitHub's API on the loopback interface. It needs only the standard library.

    with GitHub() as github: ...                       # in a test; see `github.url`
    python tests/support/github.py PORT STATE.json     # as a program; port 0 takes a free one

The program writes STATE.json once it listens and before each reply, with `url`, `requests` and `comments`. It starts
from the `comments` of a file that exists. Any repository and pull request exists. The tokens are those of `ACCOUNTS`.
"""

import json
import os
import re
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

TOKEN, READ_ONLY_TOKEN = "token-of-the-workflow", "token-of-a-fork"
PERSONAL_TOKEN, APP_TOKEN = "token-of-a-person", "token-of-an-app"
ACTIONS = "github-actions[bot]"
ACCOUNTS = {TOKEN: ACTIONS, READ_ONLY_TOKEN: ACTIONS, PERSONAL_TOKEN: "potter", APP_TOKEN: "kiln-app[bot]"}
LONGEST_COMMENT = 65_536

_REPOSITORY = r"(?:/api/v3)?/repos/(?P<repository>[^/]+/[^/]+)"
_USER_LINKS = "avatar html followers following gists starred subscriptions organizations repos events received_events"
_WHEN = "2026-03-01T12:00:00Z"


def refusal(status, message, headers=None):
    body = {"message": message, "documentation_url": "https://docs.github.com/rest", "status": str(status)}
    return status, body, headers or {}


class GitHub(ThreadingHTTPServer):
    """`script` maps a method, or `graphql`, to what happens to its next requests.

    A step is an answer (status, body, headers), `silence`, `hang up`, None for the usual answer, or a function. That
    is given another which carries the request out, and returns a step.
    """

    def __init__(self, port=0, state=None):
        super().__init__(("127.0.0.1", port), _Handler)
        self.url, self.state = f"http://127.0.0.1:{self.server_port}", state
        self.requests, self.comments, self.script = [], [], {}
        self.lock, self.closing = threading.RLock(), threading.Event()
        if state and state.exists():
            self.comments = json.loads(state.read_bytes() or "{}").get("comments", [])
        self._last_id = max((comment["id"] for comment in self.comments), default=5_000_000_000)
        self.save()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    @property
    def bodies(self):
        return [comment["body"] for comment in self.comments]

    @property
    def writes(self):
        """The methods of the requests that were meant to change a comment."""
        return [it["method"] for it in self.requests if it["method"] != "GET" and not it["path"].endswith("/graphql")]

    def add(self, body, login=ACTIONS, number=7, repository="kiln/pots"):
        self._last_id += 1
        issues = f"{self.url}/repos/{repository}/issues"
        user = {"login": login, "id": sum(login.encode()), "node_id": "U_1", "gravatar_id": "", "site_admin": False}
        user |= {"type": "Bot" if login.endswith("[bot]") else "User", "url": f"{self.url}/users/1"}
        user |= {f"{name}_url": f"{self.url}/users/1/{name}" for name in _USER_LINKS.split()}
        comment = {"id": self._last_id, "node_id": f"IC_{self._last_id}", "body": body, "user": user}
        comment |= {"url": f"{issues}/comments/{self._last_id}", "issue_url": f"{issues}/{number}"}
        comment |= {"html_url": f"{self.url}/{repository}/pull/{number}#issuecomment-{self._last_id}"}
        comment |= {"created_at": _WHEN, "updated_at": _WHEN, "author_association": "NONE"}
        self.comments.append(comment)
        return comment

    def save(self):
        if self.state:
            draft = self.state.with_suffix(".draft")
            draft.write_text(json.dumps({"url": self.url, "requests": self.requests, "comments": self.comments}))
            os.replace(draft, self.state)

    def answer(self, request, token):
        method, path = request["method"], request["path"]
        if token not in ACCOUNTS:
            return refusal(401, "Bad credentials")
        if method == "POST" and path in ("/graphql", "/api/graphql"):
            if "".join(request["body"]["query"].split()) != "query{viewer{login}}":
                return 200, {"errors": [{"message": "The stand-in knows only the viewer's login."}]}, {}
            return 200, {"data": {"viewer": {"login": ACCOUNTS[token]}}}, {}
        if method != "GET" and token == READ_ONLY_TOKEN:
            return refusal(403, "Resource not accessible by integration")
        if method in ("POST", "PATCH") and not _is_valid(request["body"]):
            status, body, _ = refusal(422, "Validation Failed")
            return status, body | {"errors": [{"resource": "IssueComment", "field": "body", "code": "invalid"}]}, {}
        if route := re.fullmatch(_REPOSITORY + r"/issues/(?P<number>\d+)/comments", path):
            if method == "GET":
                return self._page(request, f"/repos/{route['repository']}/issues/{route['number']}")
            if method == "POST":
                comment = self.add(request["body"]["body"], ACCOUNTS[token], route["number"], route["repository"])
                return 201, comment, {"Location": comment["url"]}
        if route := re.fullmatch(_REPOSITORY + r"/issues/comments/(?P<id>\d+)", path):
            # As on GitHub, a token that may write may also change other people's comments.
            comment = next((it for it in self.comments if it["id"] == int(route["id"])), None)
            if comment and method == "PATCH":
                comment["body"] = request["body"]["body"]
                return 200, comment, {}
            if comment and method == "DELETE":
                self.comments.remove(comment)
                return 204, None, {}
        return refusal(404, "Not Found")

    def _page(self, request, issue):
        size, page = min(100, int(request["query"].get("per_page", 30))), int(request["query"].get("page", 1))
        comments = [comment for comment in self.comments if comment["issue_url"].endswith(issue)]
        last = -(-len(comments) // size)
        pages = {"prev": page - 1, "first": 1} if page > 1 else {}
        pages |= {"next": page + 1, "last": last} if page < last else {}
        links = [f'<{self.url}{request["path"]}?per_page={size}&page={to}>; rel="{rel}"' for rel, to in pages.items()]
        return 200, comments[(page - 1) * size : page * size], {"Link": ", ".join(links)} if links else {}


def _is_valid(fields):
    body = (fields or {}).get("body")
    return isinstance(body, str) and body.strip() and len(body) <= LONGEST_COMMENT


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url, server = urlsplit(self.path), self.server
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = {"method": self.command, "path": url.path, "query": dict(parse_qsl(url.query))}
        request |= {"body": json.loads(sent) if sent else None, "time": time.monotonic()}
        token = self.headers.get("Authorization", "").removeprefix("Bearer ")
        with server.lock:
            server.requests.append(request)
            steps = server.script.get("graphql" if url.path.endswith("/graphql") else self.command)
            step = steps.pop(0) if steps else None
            if callable(step):
                step = step(lambda: server.answer(request, token))
            step = step or server.answer(request, token)
            request["status"] = step if isinstance(step, str) else step[0]
            server.save()
        if step == "silence":
            server.closing.wait()
        elif step != "hang up":
            self._reply(*step)

    do_POST = do_PATCH = do_DELETE = do_GET

    def log_message(self, *args):
        pass

    def _reply(self, status, body, headers):
        text = body if isinstance(body, str) else json.dumps(body)
        data = b"" if body is None else text.encode()
        usual = {"Content-Type": "application/json; charset=utf-8", "Date": self.date_time_string()}
        self.send_response_only(status)
        for name, value in (usual | {"Content-Length": len(data)} | headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)


if __name__ == "__main__":
    GitHub(int(sys.argv[1]), Path(sys.argv[2])).serve_forever()
