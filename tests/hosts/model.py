"""A scripted model. It streams Anthropic Messages, OpenAI Responses or Chat Completions, by the request's path.

Each request that offers tools takes the next step: `{text}`, `{tool, input}` or `{status}`, after `wait` seconds.
A step may hold both `text` and `tool`. Any other request, such as one for a title, gets "ok".
"""

import json
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PORT = 8931


class Model(ThreadingHTTPServer):
    def __init__(self, steps):
        super().__init__(("127.0.0.1", PORT), _Handler)
        self.steps, self.requests = list(steps), []

    def step_for(self, request):
        if not request.get("tools"):
            return {"text": "ok"}
        self.requests.append(request)
        if self.steps and "status" in self.steps[0]:  # A limit outlasts the host's retries.
            return self.steps[0]
        return self.steps.pop(0) if self.steps else {"text": "ok"}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        stream = _STREAMS.get(self.path.partition("?")[0].rpartition("/")[2])
        if not stream:
            return self._send(404, "application/json", "{}")
        step = self.server.step_for(request)
        time.sleep(step.get("wait", 0))
        if "status" in step:
            error = {"type": "error", "error": {"type": "rate_limit_error", "message": "Rate limited"}}
            return self._send(step["status"], "application/json", json.dumps(error))
        events = stream(step, f"call_{time.time_ns()}")
        return self._send(200, "text/event-stream", "".join(map(_event, events)))

    def _send(self, status, kind, text):
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(text.encode())))
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *args):
        """The requests are kept, and need no log."""


def _event(data):
    if isinstance(data, str):
        return f"data: {data}\n\n"
    return (f"event: {data['type']}\n" if "type" in data else "") + f"data: {json.dumps(data)}\n\n"


def _messages(step, call):
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"msg_{call}", "type": "message", "role": "assistant", "model": "mock", "content": []}
    yield {"type": "message_start", "message": {**message, "usage": usage}}
    blocks = []
    if "text" in step:
        blocks.append(({"type": "text", "text": ""}, {"type": "text_delta", "text": step["text"]}))
    if "tool" in step:
        use = {"type": "tool_use", "id": call, "name": step["tool"], "input": {}}
        blocks.append((use, {"type": "input_json_delta", "partial_json": json.dumps(step["input"])}))
    for index, (block, delta) in enumerate(blocks):
        yield {"type": "content_block_start", "index": index, "content_block": block}
        yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    reason = "tool_use" if "tool" in step else "end_turn"
    yield {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": usage}
    yield {"type": "message_stop"}


def _responses(step, call):
    yield {"type": "response.created", "response": {"id": f"resp_{call}"}}
    if "text" in step:
        content = [{"type": "output_text", "text": step["text"]}]
        item = {"type": "message", "id": f"msg_{call}", "role": "assistant", "content": content}
        yield {"type": "response.output_item.done", "item": item}
    if "tool" in step:
        item = {"type": "function_call", "call_id": call, "name": step["tool"], "arguments": json.dumps(step["input"])}
        yield {"type": "response.output_item.done", "item": {**item, "namespace": step.get("namespace")}}
    yield {"type": "response.completed", "response": {"id": f"resp_{call}"}}


def _completions(step, call):
    delta = {"role": "assistant", "content": step.get("text")}
    if "tool" in step:
        function = {"name": step["tool"], "arguments": json.dumps(step["input"])}
        delta["tool_calls"] = [{"index": 0, "id": call, "type": "function", "function": function}]
    reason = "tool_calls" if "tool" in step else "stop"
    yield {"id": call, "choices": [{"index": 0, "delta": delta}]}
    yield {"id": call, "choices": [{"index": 0, "delta": {}, "finish_reason": reason}]}
    yield "[DONE]"


_STREAMS = {"messages": _messages, "responses": _responses, "completions": _completions}
