"""Runs the real command line with a fault at its Nth write.

Each line of standard input is a request, and gets a line in reply. Every run is a fork of this
process, which spares it the imports.
"""

import json
import os
import resource
import sys
from importlib import import_module
from pkgutil import walk_packages

import moorline
from moorline.cli import run

KILLED = 137
_CHANGES = ("os.rename", "os.link", "os.remove")
_LIBRARIES = ("jsonschema", "git", "pathspec", "markdown_it", "rich.console")


def _watcher(folder, fault, at, writes):
    """A kill comes before a file is put in place or removed, and a full disk as one is opened."""

    def watch(event, details):
        is_open = event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)
        is_change = event in _CHANGES and os.path.lexists(details[0])
        is_write = is_change if fault == "kill" else is_open
        if is_write and str(details[0]).startswith(folder):
            writes.append(details[0])
            if len(writes) == at and fault == "kill":
                os._exit(KILLED)
            if len(writes) == at:  # From now on no file can grow, not even git's or the cache.
                resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    return watch


def _run(folder, arguments, fault, at):
    reading, writing = os.pipe()
    if not (child := os.fork()):
        for stream in (1, 2):
            os.dup2(writing, stream)
        os.chdir(folder)
        writes = []
        sys.addaudithook(_watcher(folder, fault, at, writes))
        try:
            status = run(arguments)
        except BaseException:
            sys.excepthook(*sys.exc_info())
            status = 3
        print("\0" * (len(writes) >= at > 0), end="", flush=True)
        os._exit(status)
    os.close(writing)
    with open(reading, errors="replace") as output:
        text = output.read()
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    return status, text.rstrip("\0"), status == KILLED or text.endswith("\0")


if __name__ == "__main__":
    ours = (module.name for module in walk_packages(moorline.__path__, "moorline."))
    for name in (*ours, *_LIBRARIES):
        if not name.endswith("__main__"):
            import_module(name)
    for request in sys.stdin:
        print(json.dumps(_run(*json.loads(request))), flush=True)
