"""A scripted OpenAI-compatible server on loopback.

A reply is text, a dict (sent as JSON text), a Say, a Fault, DROP, HANG, a function of the request's body
that returns one of these, or None for an invented one.
"""

import json
import re
import threading
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.inventing import invent

DROP = object()  # closes the connection with no answer
HANG = object()  # answers nothing until the server is reset


@dataclass
class Say:
    text: str | None
    finish_reason: str = "stop"
    logprobs: dict | None = None  # of the first token
    message: dict = field(default_factory=dict)  # more fields, such as refusal or reasoning
    usage: dict | None = None


@dataclass
class Fault:
    status: int
    message: str = "Something went wrong"
    code: str | None = None
    headers: dict = field(default_factory=dict)
    body: str | None = None  # sent in place of OpenAI's error object


class ModelServer:
    def __init__(self, port=0):
        self._lock = threading.Lock()
        self._released = threading.Event()
        self._at_once = 0
        self.reset()
        self._http = _Server(("127.0.0.1", port), _Handler)
        self._http.model = self
        self.url = f"http://127.0.0.1:{self._http.server_port}/v1"
        threading.Thread(target=self._http.serve_forever, args=(0.05,), daemon=True).start()

    def reset(self):
        self._released.set()
        self._released = threading.Event()
        self._script = deque()
        self.requests = []  # bodies
        self.headers = []
        self.respond = None  # a function of the body, used once the script has run out
        self.model_entry = {"id": "scripted", "object": "model"}  # in the list of models
        self.delay = 0
        self.most_at_once = 0

    def script(self, *replies):
        self._script.extend(replies)

    def close(self):
        self._released.set()
        self._http.shutdown()
        self._http.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def answer(self, body, headers):
        with self._lock:
            released = self._released
            self.requests.append(body)
            self.headers.append(headers)
            reply = self._script.popleft() if self._script else self.respond
            self._at_once += 1
            self.most_at_once = max(self.most_at_once, self._at_once)
        try:
            reply = reply(body) if callable(reply) else reply
            if reply is HANG:
                released.wait(120)
                return DROP
            time.sleep(self.delay)
        finally:
            with self._lock:
                self._at_once -= 1
        if isinstance(reply, dict | list):
            return Say(json.dumps(reply))
        if reply is None or isinstance(reply, str):
            return Say(invent(body) if reply is None else reply)
        return reply


class _Server(ThreadingHTTPServer):
    request_queue_size = 256


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):  # tests kill clients on purpose
            super().handle()

    def do_GET(self):
        self._send(200, json.dumps({"object": "list", "data": [self.server.model.model_entry]}))

    def do_POST(self):
        size = int(self.headers["content-length"])
        data = self.rfile.read(size)
        if len(data) < size:
            raise ConnectionError
        body = json.loads(data)
        reply = self.server.model.answer(body, {name.lower(): value for name, value in self.headers.items()})
        if reply is DROP:
            self.close_connection = True
        elif isinstance(reply, Fault):
            error = json.dumps({"error": {"message": reply.message, "code": reply.code}})
            self._send(reply.status, error if reply.body is None else reply.body, reply.headers)
        elif body.get("stream"):
            events = "".join(f"data: {json.dumps(chunk)}\n\n" for chunk in _chunks(body, reply))
            self._send(200, events + "data: [DONE]\n\n", {"content-type": "text/event-stream"})
        else:
            self._send(200, json.dumps(_completion(body, reply)))

    def _send(self, status, text, headers=None):
        data = text.encode()
        self.send_response(status)
        usual = {"content-type": "application/json", "content-length": len(data)}
        for name, value in (usual | (headers or {})).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


def _usage(body, reply):
    prompt = sum(len(message["content"]) for message in body["messages"]) // 4 + 1
    limit = body.get("max_tokens") or body.get("max_completion_tokens") or 10**6
    completion = min(len(reply.text or "") // 4 + 1, limit)
    return {"prompt_tokens": prompt, "completion_tokens": completion} if reply.usage is None else reply.usage


def _completion(body, reply):
    message = {"role": "assistant", "content": reply.text} | reply.message
    choice = {"index": 0, "message": message, "finish_reason": reply.finish_reason}
    if reply.logprobs and body.get("logprobs"):
        top = [{"token": token, "logprob": logprob} for token, logprob in reply.logprobs.items()]
        choice["logprobs"] = {"content": [top[0] | {"top_logprobs": top}]}
    return {"object": "chat.completion", "choices": [choice], "usage": _usage(body, reply)}


def _chunks(body, reply):
    yield {"choices": [{"index": 0, "delta": {"role": "assistant"} | reply.message}]}
    for piece in re.findall(r"\s*\S+|\s+", reply.text or ""):
        yield {"choices": [{"index": 0, "delta": {"content": piece}}]}
    yield {"choices": [{"index": 0, "delta": {}, "finish_reason": reply.finish_reason}]}
    if body.get("stream_options"):
        yield {"choices": [], "usage": _usage(body, reply)}
