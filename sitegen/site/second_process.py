"""Runs a build's jobs that need none of its state. For a large project, a second process does."""

import gc
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, Concatenate, ParamSpec, TypeVar

from moorline.core.paths import basename, is_under, parent
from moorline.opening import project_at
from moorline.store.knowledge import Knowledge
from moorline.store.project import Project

from .output import MANIFEST

P = ParamSpec("P")
T = TypeVar("T")

WORTH_A_PROCESS = 200
"""With fewer files, starting Python takes about as long as the jobs."""


def work_tree_knowledge(project: Project) -> Knowledge:
    """The work tree's knowledge without any built site, so that no build reads an earlier one."""
    snapshot = project.worktree()
    files = snapshot.files()
    sites = [parent(path) for path in files if basename(path) == MANIFEST and parent(path)]
    built = [path for path in files if any(is_under(path, site) for site in sites)]
    return project.knowledge(snapshot.with_contents(dict.fromkeys(built)) if built else snapshot)


class Jobs:
    """Runs each job in this process, when its result is asked for.

    A job is a function at the top of a module. It takes the project and its knowledge, and its
    other arguments and its result can be pickled.
    """

    def __init__(self, project: Project, knowledge: Knowledge) -> None:
        self._given = project, knowledge

    def start(
        self, job: Callable[Concatenate[Project, Knowledge, P], T], *args: P.args, **named: P.kwargs
    ) -> Callable[[], T]:
        """Give a function that waits for the job's result."""
        return cache(lambda: job(*self._given, *args, **named))


class _JobsBeside(Jobs):
    """Sends each job to the second process, which runs them in order."""

    def __init__(self, project: Project, knowledge: Knowledge) -> None:
        super().__init__(project, knowledge)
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
def jobs_of(project: Project, knowledge: Knowledge) -> Iterator[Jobs]:
    """What runs the jobs of one build."""
    if project.git is None or len(knowledge.snapshot.files()) < WORTH_A_PROCESS:
        yield Jobs(project, knowledge)
        return
    knowledge.cache.flush()  # So that the other process need not read the files again.
    jobs = _JobsBeside(project, knowledge)
    try:
        yield jobs
    finally:
        jobs.stop()


def main() -> None:
    """Run the jobs on standard input, for the project that the command line names."""
    gc.set_threshold(200_000)
    with project_at(sys.argv[1]) as project:
        knowledge = work_tree_knowledge(project)
        while True:
            job, args, named = pickle.load(sys.stdin.buffer)
            result = job(project, knowledge, *args, **named)
            project.cache.flush()  # The build ends this process without notice.
            sys.stdout.buffer.write(pickle.dumps(result))
            sys.stdout.buffer.flush()
