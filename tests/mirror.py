"""A real HTTP server on 127.0.0.1 that behaves, and misbehaves, as MTGJSON's does."""

import hashlib
import socket
import struct
import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

ARCHIVE = "/AllPrintings.json.xz"
CHECKSUM = f"{ARCHIVE}.sha256"


class Mirror(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = {}
        self.faults = defaultdict(list)  # by path: functions that answer the next requests instead
        self.requests = []  # (path, headers)
        self.honours_range = True
        self.sends_length = True
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def publish(self, content, path=ARCHIVE):
        self.files[path] = content
        self.files[f"{path}.sha256"] = hashlib.sha256(content).hexdigest().encode()

    def paths_asked(self):
        return [path for path, _ in self.requests]

    def handle_error(self, request, client_address):
        pass  # clients hang up on purpose


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.path = self.path.partition("?")[0]
        self.server.requests.append((self.path, self.headers))
        if self.headers["User-Agent"].lower().startswith("python"):
            self.answer(403)
        elif faults := self.server.faults[self.path]:
            faults.pop(0)(self)
        else:
            self.serve_file()

    def serve_file(self, stop_after=None):
        if (content := self.server.files.get(self.path)) is None:
            return self.answer(404)
        etag = f'"{hashlib.sha256(content).hexdigest()[:12]}"'
        if self.headers["If-None-Match"] == etag:
            return self.answer(304)
        if self.server.honours_range and self.headers["Range"] and self.headers["If-Range"] in (None, etag):
            start = int(self.headers["Range"].removeprefix("bytes=").rstrip("-"))
            if start >= len(content):
                return self.answer(416)
            headers = {"ETag": etag, "Content-Range": f"bytes {start}-{len(content) - 1}/{len(content)}"}
            return self.answer(206, content[start:], headers, stop_after)
        return self.answer(200, content, {"ETag": etag}, stop_after)

    def answer(self, status, body=b"", headers=None, stop_after=None):
        self.send_response(status)
        for name, value in (headers or {}).items():
            self.send_header(name, value)
        if self.server.sends_length:
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:stop_after])

    def log_message(self, *_):
        pass


def answer(status, body=b"", headers=None):
    return lambda handler: handler.answer(status, body, headers)


def break_after(count):
    return lambda handler: handler.serve_file(stop_after=count)


def reset(handler):
    handler.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    handler.connection.close()


def stall_after(count):
    def stall(handler):
        handler.serve_file(stop_after=count)
        handler.server.closing.wait()

    return stall


def trickle(content):
    """Sends these bytes, which include the headers, one at a time for as long as the client listens."""

    def send(handler):
        for byte in content:
            handler.wfile.write(bytes([byte]))
            if handler.server.closing.wait(0.005):
                return

    return send
