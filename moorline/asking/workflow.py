"""What the command line, the Python interface and the MCP server do with a question."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from moorline.asking.retrieval import LIMIT, Fit, Found, Retriever
from moorline.core.chat import Chat, ModelError
from moorline.core.errors import MoorlineError
from moorline.search.screening import cautioned
from moorline.store import questions, usage
from moorline.store.project import Project
from moorline.text.secrets import redact
from moorline.text.strings import one_line

if TYPE_CHECKING:
    from moorline.asking.citations import Answer

_SHORT_HISTORY = (
    "This clone is shallow or partial, so a passage may be stale without a mark. "
    "Ask in a full clone to be told."
)


class Writer(NamedTuple):
    """The model that writes an answer, and whether its answer is to be saved."""

    chat: Chat
    name: str
    saves: bool = False


def ask(
    project: Project,
    retriever: Retriever,
    question: str,
    limit: int = LIMIT,
    writer: Writer | None = None,
) -> dict[str, Any]:
    """The output of `moorline ask --format json`."""
    if writer and writer.saves and retriever.is_past:
        raise MoorlineError("an answer from an earlier commit cannot be saved; leave out --as-of")
    fit, found = retriever.find(question, limit)
    question = one_line(redact(question))
    if not retriever.is_past:
        questions.record(project, question, fit, [each.chunk.path for each in found[:3]])
        usage.record_access(project, {each.trust.entry for each in found} - {""}, "search")
    notes = [*retriever.notes, *_blind_spots(retriever, fit, found)]
    reply = {
        "question": question,
        "fit": fit,
        "semantic": bool(retriever.embedder_for(question)),
        "passages": [each.as_json(project.cache) for each in found],
        "answer": None,
        "saved": None,
        "notes": notes,
    }
    if writer and found:
        written = _written(project, retriever, question, found, writer)
        reply |= written | {"notes": [*notes, *written["notes"]]}
    return reply


def _blind_spots(retriever: Retriever, fit: Fit, found: list[Found]) -> Iterator[str]:
    """What the reply might have had, but for the repository's files or its clone."""
    if fit != "good":
        from moorline.asking.unread import unread_notes

        yield from unread_notes(retriever.knowledge)
    if found and retriever.assessor.lacks_history:
        yield _SHORT_HISTORY


def _written(
    project: Project, retriever: Retriever, question: str, found: list[Found], writer: Writer
) -> dict[str, Any]:
    from moorline.asking.drafting import draft_answer

    try:
        answer = draft_answer(writer.chat, writer.name, retriever, question, found)
    except ModelError as error:
        return {"notes": [f"There is no written answer, only passages: {error}"]}
    return _outcome(project, retriever, question, answer, writer.saves)


def submit(
    project: Project,
    retriever: Retriever,
    question: str,
    text: str,
    quotations: Sequence[tuple[str, str]],
    saves: bool,
) -> dict[str, Any]:
    """Check an answer that the user's agent wrote. Each quotation is a path and some words."""
    from moorline.asking.citations import Checker, Citation, claims_in
    from moorline.asking.markers import without_source_list
    from moorline.asking.retrieval import check_question

    check_question(question)
    # An agent's own tools name files by their absolute paths.
    root = os.path.join(project.root, "")
    citations = [Citation(path.removeprefix(root), quote) for path, quote in quotations]
    text = without_source_list(text, [citation.path for citation in citations])
    checker = Checker(retriever.knowledge, retriever.assessor)
    parts = claims_in(redact(text), [citation.quote for citation in citations])
    answer = checker.answer(parts, citations, "an agent")
    return _outcome(project, retriever, one_line(redact(question)), answer, saves)


def _outcome(
    project: Project, retriever: Retriever, question: str, answer: Answer, saves: bool
) -> dict[str, Any]:
    from moorline.asking.saving import save_answer

    shown = cautioned(project.cache, answer.as_json())
    outcome: dict[str, Any] = {"answer": shown, "saved": None, "notes": []}
    try:
        saved = save_answer(project, retriever.knowledge, question, answer) if saves else None
    except MoorlineError as error:  # The answer took long to write, and is still worth reading.
        return outcome | {"notes": [str(error)[:1].upper() + str(error)[1:]]}
    return outcome | {"saved": saved}
