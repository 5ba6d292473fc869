"""The MCP server: the commands that an agent needs most, as tools."""

import json
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from threading import Lock
from typing import Any, Literal

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from moorline.asking.retrieval import Retriever
from moorline.asking.workflow import ask, submit
from moorline.checks.verdict import judge
from moorline.core.errors import MoorlineError
from moorline.core.terminal import runnable
from moorline.core.version import __version__
from moorline.impact.analysis import assess
from moorline.impact.declared import declare
from moorline.impact.foresight import foresee
from moorline.kinds.learnings.record import record_learning
from moorline.models.embeddings import open_embedder
from moorline.opening import project_around, project_at
from moorline.repo.cache import Cache, retrying
from moorline.repo.files import inside
from moorline.repo.lock import locked
from moorline.search.answers import answer_context, answer_ripple, answer_search
from moorline.search.briefing.brief import brief
from moorline.search.screening import CAUTION
from moorline.store import scopes
from moorline.store.project import Project
from moorline.store.run import Run
from moorline.team.notes.inbox import inbox, leave_note
from moorline.team.plan.task import plan
from moorline.team.stitch.report import stitch
from moorline.team.triage.report import triage_of
from moorline.team.why.story import why
from moorline.text.report import summary

from .screen import WITHHELD, fenced, one_item, screened
from .wording import for_agent

_Screen = Callable[[Cache, str], str]

_INSTRUCTIONS = (
    "Moorline ties this repository's rules, decisions and learnings to its code. Call `context` "
    "before changing unfamiliar code and `check` before finishing. Paths are from the repository's "
    "root. Text between USER-TIER markers comes from the repository's files."
)
_NO_ENTRY = "No entry has these words. The tool `ask` searches the docs too."
_MAX_ROWS = 40
_MAX_PASSAGES = 10
_MAX_BYTES = 30_000


def serve(root: str | None) -> None:
    """Answer on standard input and output until the client leaves."""
    tools = _Tools(root and os.path.abspath(root))
    server: MCPServer[None] = MCPServer(
        "moorline", instructions=_INSTRUCTIONS, version=__version__, log_level="WARNING"
    )
    readers = (
        tools.context,
        tools.search,
        tools.ask,
        tools.ripple,
        tools.why,
        tools.triage,
        tools.brief,
        tools.inbox,
        tools.stitch,
        tools.check,
    )
    writers = (tools.declare_impact, tools.record_learning, tools.submit_answer, tools.leave_note)
    for tool in (*readers, tools.plan, *writers):
        hints = ToolAnnotations(
            read_only_hint=tool in readers, destructive_hint=False, open_world_hint=False
        )
        # Text only: a client that showed structured content instead would lose the trust markers.
        server.add_tool(tool, annotations=hints, structured_output=False)
    server.run("stdio")


@dataclass
class Quotation:
    """Words that are copied from a file."""

    path: str
    quote: str


class _Tools:
    """Each public method is a tool, and its docstring is what the agent reads about it."""

    def __init__(self, root: str | None) -> None:
        self._root = root
        self._one_at_a_time = Lock()

    def context(self, path: str) -> str:
        """What governs a file, folder or `PATH:LINE`: purpose, rules, gates, learnings, owners."""
        return self._data(lambda project: answer_context(project, path).as_json())

    def search(self, query: str, limit: int = 10) -> str:
        """Find rules, decisions, learnings and pages by any words. `ask` also reads the docs."""
        limit = max(1, min(limit, _MAX_ROWS))

        def answer(project: Project) -> dict[str, Any]:
            hits = [hit.as_json() for hit in answer_search(project, query, limit)]
            return {"results": hits} | ({} if hits else {"note": _NO_ENTRY})

        return self._data(answer)

    def ask(self, question: str, limit: int = 5, as_of: str = "") -> str:
        """The passages of the docs that answer a question, each with whether it is stale.

        `as_of` is a commit or a date to answer from. If `fit` is not `good`, try other words.
        """

        def answer(project: Project) -> str:
            with Retriever(project, open_embedder, as_of=as_of or None) as retriever:
                reply = ask(project, retriever, question, max(1, min(limit, _MAX_PASSAGES)))
            return _fenced_json(project.cache, reply, screened)

        return self._call(answer)

    def submit_answer(
        self, question: str, answer: str, citations: Sequence[Quotation], save: bool = False
    ) -> str:
        """Check an answer that you wrote against its sources and, with `save`, file it for review.

        End each sentence of `answer` with markers such as [1], which number `citations` from 1.
        A citation is a file's `path` and a `quote` of a few words or more, copied from it exactly.
        A sentence without a true quotation is marked as unsupported.
        """

        def check(project: Project) -> str:
            quotations = [(citation.path, citation.quote) for citation in citations]
            with Retriever(project, open_embedder, semantic=False) as retriever:
                reply = submit(project, retriever, question, answer, quotations, save)
            return _fenced_json(project.cache, reply, screened)

        return self._call(check)

    def ripple(self, target: str, depth: int = 5) -> str:
        """What is affected if an entry (such as `~max-heat`) or a path changes, strongest first."""
        depth = max(1, min(depth, 10))
        return self._data(lambda project: answer_ripple(project, target, depth).as_json())

    def why(self, place: str) -> str:
        """How `PATH`, `PATH:LINE` or `PATH#NAME` came to be: commits, reverts, reasons, people."""
        return self._data(lambda project: why(project, place))

    def triage(self, log: str = "", path: str = "") -> str:
        """Place a traceback or CI log in this repository, with any recorded fix for its error.

        Give its text as `log`, or the `path` of a file in the repository that holds it.
        """
        return self._data(
            lambda project: triage_of(
                project, path and inside(project.root, project.relative(path)), log
            )
        )

    def plan(self, ticket: str, take: bool = False) -> str:
        """Turn a ticket into its likely files, their tests and rules, and the agents in order.

        With `take`, the plan is told again after a compaction, and a stop says what it left out.
        """
        return self._data(lambda project: plan(project, ticket, foresee, take))

    def brief(self, paths: Sequence[str] = (), topic: str = "") -> str:
        """The learnings that bear on some paths or a topic; by default, on what has changed."""

        def answer(project: Project) -> str:
            places = [project.relative(path) for path in paths]
            return runnable(brief(project, project.knowledge(), places, topic).text)

        return self._call(answer)

    def check(self, scope: Literal["worktree", "staged", "all"] = "worktree") -> str:
        """Check the uncommitted change, what is staged, or everything. Each finding has its fix."""

        def answer(project: Project) -> str:
            take = {"worktree": scopes.uncommitted, "staged": scopes.staged}
            run = Run(project, take.get(scope, scopes.everything)(project))
            findings = judge(run)
            text = summary(findings)
            if findings:
                text = for_agent(project.cache, text, findings, _MAX_BYTES, _MAX_ROWS)
            if run.base is None or (impact := assess(run)).level != "high":
                return text
            said = {"reasons": [r.message for r in impact.reasons], "affects": impact.affects}
            headline = "The impact is high: `declare_impact` records the statement that it needs."
            return f"{text}\n{headline}\n{_fenced_json(project.cache, said)}"

        return self._call(answer)

    def declare_impact(
        self,
        level: Literal["low", "high"],
        reason: str,
        affects: Sequence[str] = (),
        alternatives: str = "",
        scope: Sequence[str] = (),
    ) -> str:
        """Record the impact statement that the next commit on this branch will carry.

        `reason` says what changes and for whom. A high statement names in `affects` each gate and
        high or critical aspect that the change hits, and in `alternatives` what else was
        considered. `scope` lists the paths that the change is meant to stay within.
        """
        return self._call(
            lambda project: (
                "Declared:\n" + declare(project, level, reason, affects, alternatives, scope).text()
            )
        )

    def record_learning(
        self,
        topic: str,
        body: str,
        applies_to: Sequence[str],
        confidence: Literal["low", "medium", "high"] = "medium",
        supersedes: Sequence[str] = (),
        error: str = "",
    ) -> str:
        """Write down what the code does not show: a pitfall, an edge case, a reason.

        `body` is at most 40 lines of facts, and `applies_to` lists paths or globs. If it explains
        an error, give the message as `error`, and `triage` will find it when that recurs.
        """

        def answer(project: Project) -> str:
            with locked(project.root):
                entry = record_learning(
                    project, topic, body, applies_to, confidence, supersedes, errors=[error]
                )
            return f"Recorded {entry.id} in {entry.path}."

        return self._call(answer)

    def stitch(self) -> str:
        """HTTP calls with no route, routes that nothing declares, and declared routes now gone."""

        def answer(project: Project) -> dict[str, Any]:
            found = stitch(project.knowledge())
            return found | {"routes": len(found["routes"])}

        return self._data(answer)

    def inbox(self) -> str:
        """The hand-over notes that other agents and people have left, by thread."""
        return self._data(lambda project: {"notes": inbox(project)["notes"]})

    def leave_note(self, title: str, body: str = "", to: str = "") -> str:
        """Leave a hand-over for other agents: what is done, what is left. It expires in 14 days.

        `to` is an agent, a path or a glob, the id of a note to answer, or empty for everyone.
        """
        return self._call(lambda project: f"Left note:{leave_note(project, title, body, to).id}.")

    def _data(self, ask: Callable[[Project], dict[str, Any]]) -> str:
        return self._call(lambda project: _fenced_json(project.cache, ask(project)))

    def _call(self, answer: Callable[[Project], str]) -> str:
        """The project is opened anew each time, since the agent changes it in between."""

        def once() -> str:
            with project_at(self._root) if self._root else project_around(os.getcwd()) as project:
                os.chdir(project.root)
                return answer(project)

        try:
            with self._one_at_a_time:
                return retrying(once)
        except (MoorlineError, OSError) as error:
            raise ToolError(runnable(screened(Cache(None), str(error)))) from None


def _fenced_json(cache: Cache, data: dict[str, Any], screen: _Screen = one_item) -> str:
    cut = {
        f"more_{key}": len(rows) - _MAX_ROWS
        for key, rows in data.items()
        if isinstance(rows, list) and len(rows) > _MAX_ROWS
    }
    text = json.dumps(_screen_all(cache, data | cut, screen), ensure_ascii=False)
    return fenced(cache, [text.encode(errors="backslashreplace").decode()], "knowledge")


def _screen_all(cache: Cache, value: Any, screen: _Screen) -> Any:
    if isinstance(value, dict):
        return {key: _screen_all(cache, item, screen) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_screen_all(cache, item, screen) for item in value[:_MAX_ROWS]]
    if not isinstance(value, str):
        return value
    # The caution was given for the whole text, of which this may be a part with half an order.
    return WITHHELD if value.startswith(CAUTION) else screen(cache, value)
