"""`moorline serve`: a local server that rebuilds the site and reloads pages after an edit."""

import os
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from moorline.core.errors import MoorlineError
from moorline.core.terminal import runnable, say
from moorline.opening import project_at
from moorline.repo.cache import retrying

from .build import build_site

_HOST = "127.0.0.1"
_BUILD_PATH = "/__moorline/build"
_RELOAD = """<script>setInterval(() => fetch("%s").then((reply) => reply.text())
.then((build) => build === "%s" || location.reload(), () => {}), 200)</script></body>"""
_ABSENT = (
    b'<!doctype html><html lang="en"><title>Not found</title>'
    b'<meta name="viewport" content="width=device-width, initial-scale=1">'
    b"<style>html { color-scheme: light dark; font: 17px/1.6 system-ui, sans-serif }"
    b"body { max-width: 36em; margin: 12vh auto; padding: 0 20px } h1 { line-height: 1.2 }</style>"
    b"<body><h1>There is no such page</h1>"
    b'<p>If an edit took it away, <a href="/attention.html">Needs attention</a> may say why. '
    b"This tab shows the page again as soon as it is back.</p>"
    b'<p><a href="/">Home</a> &middot; <a href="/search/index.html">Search</a></p></body>'
)
_LEAST_PAUSE = 0.15


class _Server(ThreadingHTTPServer):
    build = ""
    """Changes whenever the site does."""


class _Handler(SimpleHTTPRequestHandler):
    server: _Server

    def do_GET(self) -> None:
        file = self.translate_path(self.path)
        if file.endswith("/"):
            file += "index.html"
        if self.headers.get("Host", "").rsplit(":", 1)[0] not in (_HOST, "localhost"):
            # Another site could point its own name at loopback, and read private code from here.
            self.send_error(HTTPStatus.FORBIDDEN, f"Open this site at {_HOST}")
        elif self.path == _BUILD_PATH:
            self._reply(self.server.build.encode(), "text/plain")
        elif file.endswith(".html") and os.path.isfile(file):
            self._page(HTTPStatus.OK, Path(file).read_bytes)
        elif not os.path.exists(file):
            self._page(HTTPStatus.NOT_FOUND, lambda: _ABSENT)
        else:
            super().do_GET()

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        """A line for each request would bury the build's messages."""

    def _page(self, status: HTTPStatus, read: Callable[[], bytes]) -> None:
        # The build is named before the page is read, so a page that is outdated always reloads.
        script = (_RELOAD % (_BUILD_PATH, self.server.build)).encode()
        self._reply(read().replace(b"</body>", script), "text/html; charset=utf-8", status)

    def _reply(self, body: bytes, content_type: str, status: HTTPStatus = HTTPStatus.OK) -> None:
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


def serve_site(root: str, port: int, builder: str) -> None:
    """Serve until interrupted. Port 0 is any free one."""
    with tempfile.TemporaryDirectory(prefix="moorline-serve-") as folder:
        try:
            server = _Server((_HOST, port), partial(_Handler, directory=folder))
        except OSError as error:
            raise MoorlineError(
                f"cannot listen on port {port}: {error.strerror}. Name another with --port."
            ) from None

        said: set[str] = set()
        plain = project_at(root)

        def rebuild() -> None:
            # A plain folder has its cache in memory, so it is kept open from build to build.
            with project_at(root) if plain.git else nullcontext(plain) as project:
                notes = build_site(project, folder, builder=builder, show_progress=True).notes
            server.build = str(time.time_ns())
            for note in (note for note in notes if note not in said):
                say(runnable(note))
            said.clear()
            said.update(notes)

        with server, plain:
            state = _state(root)
            retrying(rebuild)
            threading.Thread(target=server.serve_forever, daemon=True).start()
            url = f"http://{_HOST}:{server.server_port}/"
            print(f"Serving {url}  Pages reload on an edit. Ctrl+C stops.", flush=True)
            try:
                _watch(root, state, rebuild)
            finally:
                server.shutdown()


def _watch(root: str, state: str, rebuild: Callable[[], None]) -> None:
    pause = _LEAST_PAUSE
    while True:
        time.sleep(pause)
        try:
            started = time.monotonic()
            before, state = state, _state(root)
            # Poll less often in a large repository, so as not to keep a core busy.
            pause = max(_LEAST_PAUSE, 5 * (time.monotonic() - started))
            if state != before:
                retrying(rebuild)
                print(f"Rebuilt in {time.monotonic() - started:.1f} s.", flush=True)
        except (MoorlineError, OSError) as error:
            say(f"moorline: {runnable(str(error))}", error=True)
            say("The last good site is still being served.", error=True)


def _state(root: str) -> str:
    with project_at(root) as project:
        return project.worktree().identity
