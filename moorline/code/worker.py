"""Parsing in a process of its own, because a grammar can abort the one that it runs in.

One worker serves all requests and is replaced when it dies. It is forked where that is safe,
which costs far less than starting an interpreter.
"""

from __future__ import annotations

import atexit
import marshal
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import IO, Any, NamedTuple, TypeVar

from moorline.code.languages.table import language_of
from moorline.text.source import parseable

T = TypeVar("T")

_CPU_SECONDS = 20  # For one file. The largest that we parse takes about one.
_RECURSION_LIMIT = 20_000


class _Worker(NamedTuple):
    requests: IO[bytes]
    replies: IO[bytes]
    pid: int
    wait: Callable[[], object]
    begun: list[object]
    """The request that was sent ahead, if there is one, and its reply once that has been read."""


_lock = threading.Lock()
_workers: dict[int, _Worker] = {}  # By owner, so that a forked caller starts its own.


def run_on_tree(function: Callable[..., T], path: str, data: bytes, *args: object) -> T | None:
    """Call `function(root, language, *args)` on a file's syntax tree, in the worker.

    The function must be defined at the top of a module, and take and return plain data.
    None means that the file is not parsed, or that the parser gave up on it.
    """
    language = language_of(path)
    text = parseable(path, data) if language else None
    if language is None or text is None:
        return None
    return run_on_text(function, language, text, *args)


def run_on_text(function: Callable[..., T], language: str, text: str, *args: object) -> T | None:
    """`run_on_tree` for text that is already decoded."""
    request = (function.__module__, function.__name__, language, text, args)
    with _lock:
        reply = _ask(request) if os.getpid() in _workers else None
        # An old worker may have died of something else: only a fresh one's death counts.
        if reply is None:
            _workers[os.getpid()] = _start()
            reply = _ask(request)
    if reply is None:
        return None
    failure, result = reply
    if failure:
        raise RuntimeError(f"{function.__name__} failed in the parsing worker:\n{failure}")
    return result  # type: ignore[no-any-return]


def outline_ahead(path: str, data: bytes) -> None:
    """Start the worker on a file's outline, which the caller will ask for after other work.

    The function is given by name, so that only the worker spends time on importing it now.
    """
    language = language_of(path)
    text = parseable(path, data) if language else None
    with _lock, suppress(OSError):
        if text is not None and os.getpid() not in _workers:
            worker = _workers[os.getpid()] = _start()
            worker.begun.append(("moorline.code.analysis", "analyse", language, text, (text,)))
            _send(worker.requests, worker.begun[0])


def _ask(request: object) -> Any:
    worker = _workers[os.getpid()]
    try:
        if len(worker.begun) == 1:
            worker.begun.append(_receive(worker.replies))
        if worker.begun[:1] == [request]:
            return worker.begun[1]
        _send(worker.requests, request)
        return _receive(worker.replies)
    except (EOFError, OSError):
        _stop()
        return None
    except BaseException:  # Interrupted: the reply would be taken for the next request's.
        _stop()
        raise


def _send(pipe: IO[bytes], value: Any) -> None:
    body = marshal.dumps(value)
    pipe.write(len(body).to_bytes(8) + body)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> Any:
    return marshal.loads(pipe.read(int.from_bytes(pipe.read(8))))


def _start() -> _Worker:
    if sys.platform == "linux" and threading.active_count() == 1:
        return _fork()
    import subprocess

    # The caller's search path, so that the worker finds the same modules and no others.
    program = f"import sys; sys.path[:] = {sys.path!a}; import {__name__} as w; w.main()"
    process = subprocess.Popen(
        [sys.executable, "-c", program],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    assert process.stdin and process.stdout
    return _Worker(process.stdin, process.stdout, process.pid, process.wait, [])


def _fork() -> _Worker:
    request_out, request_in = os.pipe()
    reply_out, reply_in = os.pipe()
    pid = os.fork()
    if pid == 0:
        try:
            os.dup2(request_out, 0)
            os.dup2(reply_in, 1)
            os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
            # Holding on to the parent's pipes and locks would keep their other ends waiting.
            os.closerange(3, max(map(int, os.listdir("/proc/self/fd"))) + 1)
            main()
        finally:
            os._exit(0)
    os.close(request_out)
    os.close(reply_in)
    pipes = open(request_in, "wb"), open(reply_out, "rb")  # noqa: SIM115
    return _Worker(*pipes, pid, lambda: os.waitpid(pid, 0), [])


@atexit.register
def _stop() -> None:
    worker = _workers.pop(os.getpid(), None)
    if worker is None:
        return
    # It may be deep in a parse that nobody waits for any more.
    kill = partial(os.kill, worker.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
    for step in (kill, worker.requests.close, worker.replies.close, worker.wait):
        with suppress(OSError):
            step()


def main() -> None:
    """Answer requests on standard input until it closes."""
    import gc

    from ast_grep_py import SgRoot

    gc.disable()  # Trees hold no cycles, and a collection would copy the parent's pages.
    # Asking a grammar for a kind that it lacks is routine, and one backtrace takes 0.1 s.
    os.environ["RUST_LIB_BACKTRACE"] = "0"
    sys.setrecursionlimit(_RECURSION_LIMIT)
    with open(0, "rb") as requests, open(1, "wb") as replies:
        while requests.peek(1):
            module, name, language, text, args = _receive(requests)
            _limit_resources()
            try:
                __import__(module)
                function = getattr(sys.modules[module], name)
                _send(replies, ("", function(SgRoot(text, language).root(), language, *args)))
            except RecursionError:
                _send(replies, ("", None))
            except Exception:
                import traceback

                _send(replies, (traceback.format_exc(), None))


def _limit_resources() -> None:
    """End a runaway parse, and leave no core file in the user's repository."""
    if sys.platform == "win32":
        return
    import resource

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    hard = resource.getrlimit(resource.RLIMIT_CPU)[1]
    if hard == resource.RLIM_INFINITY:
        resource.setrlimit(resource.RLIMIT_CPU, (int(sum(os.times()[:2])) + _CPU_SECONDS, hard))
