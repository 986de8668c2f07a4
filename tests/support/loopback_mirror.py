"""A Project Gutenberg mirror on this machine."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


def ebook(text, title="The Mill"):
    """`text` as Project Gutenberg would publish it."""
    start, end = (f"*** {edge} OF THE PROJECT GUTENBERG EBOOK ***" for edge in ("START", "END"))
    return f"Title: {title}\n\n{start}\n\n{text}\n\n{end}\n\nThe licence.".encode()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        mirror = self.server
        mirror.requests.append(self.path)
        books = {f"/cache/epub/{n}/pg{n}.txt": body for n, body in mirror.books.items()}
        body = books.get(self.path, b"")
        self.send_response(mirror.status if self.path in books else 404)
        for name, value in ({"Content-Length": len(body)} | mirror.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def mirror(home, monkeypatch):
    """Fill `books` by number, and set `status` or `headers` to misbehave. Request it first."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.books, server.requests, server.status, server.headers = {}, [], 200, {}
        monkeypatch.setenv("GUTENBERG_MIRROR", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr("bot.services.mirror.PAUSE_SECONDS", 0)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()
