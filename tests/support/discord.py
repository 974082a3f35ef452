"""A stand-in for Discord on the loopback interface, which refuses whatever Discord's documentation rules out."""

import json
import re
import threading
import time
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

TOKEN = "s3cr3t-T0ken_of-the-webhook"


def length(text):
    return len(text.encode("utf-16-le")) // 2


def faults(payload, files=()):
    """Each documented limit that a message breaks."""
    embeds, total = payload.get("embeds", []), 0
    rules = [
        ("empty message", payload.get("content") or embeds or files),
        ("content", length(payload.get("content", "")) <= 2000),
        ("embeds", len(embeds) <= 10),
        ("file size", all(len(files[name]) <= 10 * 1024 * 1024 for name in files)),
        ("attachments", all(item["filename"] in files for item in payload.get("attachments", []))),
    ]
    for embed in embeds:
        fields = embed.get("fields", [])
        texts = [
            (embed.get("title", ""), 256),
            (embed.get("description", ""), 4096),
            (embed.get("footer", {}).get("text", ""), 2048),
            (embed.get("author", {}).get("name", ""), 256),
            *((field["name"], 256) for field in fields),
            *((field["value"], 1024) for field in fields),
        ]
        total += sum(length(text) for text, _ in texts)
        rules += [(f"longer than {limit}", length(text) <= limit) for text, limit in texts]
        rules.append(("fields", len(fields) <= 25 and all(f["name"].strip() and f["value"].strip() for f in fields)))
        if image := embed.get("image", {}).get("url"):
            name = image.removeprefix("attachment://")
            rules.append(("image", name in files and name.endswith((".jpg", ".jpeg", ".png", ".webp", ".gif"))))
    return [rule for rule, holds in [*rules, ("6000 in all", total <= 6000)] if not holds]


class Request(NamedTuple):
    method: str
    query: dict
    payload: dict
    files: dict
    time: float


class Discord(ThreadingHTTPServer):
    """`script` holds answers to give first: (status, body, headers), or `silence`, or `hang up`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/api/webhooks/42/{TOKEN}"
        self.requests, self.messages, self.files, self.script = [], {}, {}, []
        self.headers, self.deleted = {}, False
        self.closing, self._ids = threading.Event(), count(1000)

    @property
    def last(self):
        return self.requests[-1].payload

    def answer(self, path, request):
        route = re.fullmatch(r"/api/webhooks/42/([^/]+)(?:/messages/(\d+))?", path)
        if self.deleted or not route:
            return 404, {"code": 10015, "message": "Unknown Webhook"}
        if route[1] != TOKEN:
            return 401, {"code": 50027, "message": "Invalid Webhook Token"}
        if request.method == "PATCH" and route[2] not in self.messages:
            return 404, {"code": 10008, "message": "Unknown Message"}
        if broken := faults(request.payload, request.files):
            return 400, {"code": 50035, "message": f"Invalid Form Body: {broken}"}
        message = route[2] or str(next(self._ids))
        kept = {} if "attachments" in request.payload else self.files.get(message, {})
        self.messages[message], self.files[message] = request.payload, kept | request.files
        return (200, {"id": message}) if route[2] or request.query.get("wait") == "true" else (204, "")


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        url, server = urlsplit(self.path), self.server
        request = Request(self.command, dict(parse_qsl(url.query)), *self._body(), time.monotonic())
        server.requests.append(request)
        step = server.script.pop(0) if server.script else None
        if step == "silence":
            server.closing.wait()
        elif not re.fullmatch(r"DiscordBot \(\S+, \S+\)", self.headers["User-Agent"]):
            self._reply(403, "blocked")
        elif step != "hang up":
            self._reply(*step or (*server.answer(url.path, request), server.headers))

    do_PATCH = do_POST

    def log_message(self, *args):
        pass

    def _body(self):
        data, kind = self.rfile.read(int(self.headers["Content-Length"])), self.headers["Content-Type"]
        if kind == "application/json":
            return json.loads(data), {}
        form = message_from_bytes(f"Content-Type: {kind}\r\n\r\n".encode() + data).get_payload()
        parts = {part.get_param("name", header="content-disposition"): part for part in form}
        payload = json.loads(parts.pop("payload_json").get_payload(decode=True))
        uploads = [parts[f"files[{index}]"] for index in range(len(parts))]
        return payload, {part.get_filename(): part.get_payload(decode=True) for part in uploads}

    def _reply(self, status, body, headers=None):
        data = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(data), **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)
