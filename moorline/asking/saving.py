"""Files an answer or a correction as a wiki page in review."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from moorline.anchors.pins import wording_of
from moorline.anchors.status import unpinned_status
from moorline.anchors.writing import Pinning, write_pinnings
from moorline.asking.citations import Answer, Citation
from moorline.asking.sameness import is_same_question
from moorline.asking.trust import is_synthesis
from moorline.core.errors import MoorlineError
from moorline.core.model import Entry
from moorline.core.status import RETIRED
from moorline.graph.outdated import why_drifted
from moorline.kinds.common.writing import written_entry
from moorline.kinds.wiki.manage import mark_page
from moorline.kinds.wiki.proposing import CORRECTION, is_correction, proposal_for, propose
from moorline.kinds.wiki.reader import REVIEW
from moorline.repo.lock import locked
from moorline.store.knowledge import Knowledge
from moorline.store.project import Project
from moorline.text.links import markdown_link, relative_link
from moorline.text.strings import shorten

_ALSO_WRONG = "## Pages that may need the same correction\n"
_PIN_REASON = "The answer quotes these lines."


def save_answer(
    project: Project, checked: Knowledge, question: str, answer: Answer
) -> dict[str, Any]:
    """Write and pin a page, and retire the earlier answers. `checked` is what was quoted from."""
    cited = {n: answer.citations[n - 1] for part in answer.parts for n in part.cited}
    if not cited:
        raise MoorlineError("nothing was saved: no claim has a quotation that is in its source")
    with locked(project.root):
        knowledge = project.knowledge()
        for path in {citation.path for citation in cited.values()}:
            if knowledge.snapshot.blob(path) != checked.snapshot.blob(path):
                raise MoorlineError(f"nothing was saved: {path} changed meanwhile; ask again")
        earlier = _earlier(knowledge, question, is_synthesis)
        proposal = proposal_for(knowledge, question)
        body_at = partial(_body, answer, dict(sorted(cited.items())))
        for page in earlier:
            if page.body.strip() == body_at(page.path) and not why_drifted(knowledge, page):
                return _saved(page, [])
        more = {
            "description": shorten(next(part.text for part in answer.parts if part.cited)),
            "answered_by": answer.by,
            "sources": [
                {"id": str(number), "resource": relative_link(proposal.path, citation.path)}
                for number, citation in sorted(cited.items())
            ],
            "anchors": list(dict.fromkeys(f"{c.path}:{_lines(c)}" for c in cited.values())),
        }
        propose(project, knowledge, proposal, "synthesis", body_at(proposal.path), more)
        page = written_entry(project, proposal.path)
        _pin(project, project.knowledge(), page)
        for old in earlier:
            _retire(project, old, page)
        return _saved(page, earlier)


def save_correction(
    project: Project, question: str, correction: str, wrong: Sequence[str]
) -> dict[str, Any]:
    """Write what a user says is right, with links to the pages that they were shown."""
    if not correction.strip():
        raise MoorlineError("the correction is empty; say what the right answer is")
    with locked(project.root):
        knowledge = project.knowledge()
        for page in knowledge.entries("page"):
            said = page.body.partition(_ALSO_WRONG)[0].strip()
            is_repeated = said == correction.strip() and is_same_question(page.title, question)
            if is_repeated and page.status not in RETIRED:
                return _saved(page, [])
        proposal = proposal_for(knowledge, question)
        earlier = _earlier(knowledge, question, is_correction)
        others = (path for path in wrong if path not in {old.path for old in earlier})
        links = [f"- {_link(proposal.path, path)}" for path in dict.fromkeys(others)]
        shown = "\n".join([_ALSO_WRONG, *links]) if links else ""
        body = f"{correction.strip()}\n\n{shown}"
        page = propose(project, knowledge, proposal, "", body, {"tags": [CORRECTION]})
        for old in earlier:
            _retire(project, old, page)
        return _saved(page, earlier)


def _saved(page: Entry, superseded: Sequence[Entry]) -> dict[str, Any]:
    replaced = [old.id for old in superseded]
    return {"id": page.id, "path": page.path, "status": page.status, "supersedes": replaced}


def _earlier(knowledge: Knowledge, question: str, is_alike: Callable[[Entry], bool]) -> list[Entry]:
    pages = filter(is_alike, knowledge.entries("page"))
    return [p for p in pages if p.status not in RETIRED and is_same_question(p.title, question)]


def _body(answer: Answer, cited: dict[int, Citation], path: str) -> str:
    notes = [
        f"[^{number}]: {_link(path, citation.path)}: “{_literal(citation.quote)}”"
        for number, citation in cited.items()
    ]
    return "\n\n".join([answer.text("[^{}]"), *notes])


def _link(holder: str, path: str) -> str:
    return markdown_link(path, relative_link(holder, path))


def _literal(quote: str) -> str:
    """A quotation whose links and HTML stay text, since they were written for another page."""
    return re.sub(
        r"`[^`]*`|[\\\[\]<]|(?<=\w)\*(?=\w)",
        lambda found: "\\" * (len(found[0]) == 1) + found[0],
        quote,
    )


def _lines(citation: Citation) -> str:
    return "-".join(map(str, dict.fromkeys((citation.start, citation.end))))


def _pin(project: Project, knowledge: Knowledge, page: Entry) -> None:
    pinnings = [
        Pinning(page, unpinned_status(knowledge, page, a), a.text, _PIN_REASON, wording_of(page))
        for a in page.anchors
    ]
    write_pinnings(project, knowledge, pinnings)


def _retire(project: Project, old: Entry, new: Entry) -> None:
    """A page stays in review for as long as it lies in that folder, so it moves to the archive."""
    mark_page(project, project.knowledge(), old, "superseded", new)
    if old.status == REVIEW:
        mark_page(project, project.knowledge(), old, "archived")
