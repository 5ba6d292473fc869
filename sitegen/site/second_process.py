"""Runs a build's jobs that need none of its state. For a large project, a second process does."""

import gc
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache, cached_property
from typing import Any, Concatenate, ParamSpec, TypeVar

from moorline.core.paths import basename, is_under, parent
from moorline.opening import project_at
from moorline.repo.snapshot import Snapshot
from moorline.store.knowledge import Knowledge
from moorline.store.project import Project

from .output import MANIFEST

P = ParamSpec("P")
T = TypeVar("T")

WORTH_A_PROCESS = 200
"""With fewer files, starting Python takes about as long as the jobs."""


def _work_tree(project: Project) -> Snapshot:
    """The work tree without any built site, so that no build reads an earlier one."""
    snapshot = project.worktree()
    files = snapshot.files()
    sites = [parent(path) for path in files if basename(path) == MANIFEST and parent(path)]
    built = [path for path in files if any(is_under(path, site) for site in sites)]
    return snapshot.with_contents(dict.fromkeys(built)) if built else snapshot


class Jobs:
    """Runs each job in this process, when its result is asked for.

    A job is a function at the top of a module. It takes the project and its knowledge, and its
    other arguments and its result can be pickled.
    """

    def __init__(self, project: Project, snapshot: Snapshot) -> None:
        self._project = project
        self._snapshot = snapshot

    @cached_property
    def knowledge(self) -> Knowledge:
        """What the work tree knows."""
        return self._project.knowledge(self._snapshot)

    def start(
        self, job: Callable[Concatenate[Project, Knowledge, P], T], *args: P.args, **named: P.kwargs
    ) -> Callable[[], T]:
        """Give a function that waits for the job's result."""
        return cache(lambda: job(self._project, self.knowledge, *args, **named))


class _JobsBeside(Jobs):
    """Sends each job to the second process, which helps to read and then runs them in order."""

    def __init__(self, project: Project, snapshot: Snapshot) -> None:
        super().__init__(project, snapshot)
        program = f"import sys; sys.path[:] = {sys.path!a}; import {__name__} as m; m.main()"
        self._process = subprocess.Popen(
            [sys.executable, "-c", program, project.root],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._queue = ThreadPoolExecutor(1)  # So that the build never waits at a full pipe.

    def start(
        self, job: Callable[Concatenate[Project, Knowledge, P], T], *args: P.args, **named: P.kwargs
    ) -> Callable[[], T]:
        here = super().start(job, *args, **named)
        reply = self._queue.submit(self._ask, (job, args, named))
        # After a failure it runs here, where an error reaches the user.
        return lambda: here() if reply.exception() else reply.result()

    def _ask(self, request: object) -> Any:
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(pickle.dumps(request))
        self._process.stdin.flush()
        return pickle.load(self._process.stdout)

    def stop(self) -> None:
        with suppress(BrokenPipeError), self._process:
            self._process.kill()
            self._queue.shutdown(cancel_futures=True)


@contextmanager
def jobs_of(project: Project) -> Iterator[Jobs]:
    """What runs the jobs of one build."""
    snapshot = _work_tree(project)
    if project.git is None or len(snapshot.files()) < WORTH_A_PROCESS:
        yield Jobs(project, snapshot)
        return
    jobs = _JobsBeside(project, snapshot)
    try:
        yield jobs
    finally:
        jobs.stop()


def main() -> None:
    """Run the jobs on standard input, for the project that the command line names."""
    gc.set_threshold(200_000)
    with project_at(sys.argv[1]) as project:
        snapshot = _work_tree(project)
        project.help_to_read(snapshot)
        knowledge = project.knowledge(snapshot)
        while True:
            job, args, named = pickle.load(sys.stdin.buffer)
            result = job(project, knowledge, *args, **named)
            project.cache.flush()  # The build ends this process without notice.
            sys.stdout.buffer.write(pickle.dumps(result))
            sys.stdout.buffer.flush()
