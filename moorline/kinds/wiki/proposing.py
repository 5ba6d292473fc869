"""Writes a new page into the wiki's `review` folder, where it waits for a person."""

from collections.abc import Mapping
from datetime import UTC, datetime
from itertools import count
from typing import Any, NamedTuple

from moorline.core.errors import MoorlineError
from moorline.core.model import Entry
from moorline.core.paths import join
from moorline.core.version import __version__
from moorline.kinds.common.writing import create_entry
from moorline.kinds.wiki.bundles import bundles
from moorline.kinds.wiki.concept import TYPES, is_concept
from moorline.kinds.wiki.profile import fitted
from moorline.kinds.wiki.reader import REVIEW
from moorline.kinds.wiki.upgrade import stamp_description
from moorline.store.knowledge import Knowledge
from moorline.store.places import source_folders
from moorline.store.project import Project
from moorline.text.frontmatter import render_page
from moorline.text.instants import format_time
from moorline.text.strings import one_line
from moorline.text.unsafe import is_unsafe
from moorline.text.wikilinks import slug

CORRECTION = "correction"
"""The tag of a page in which a user gives the right answer to a question."""


class Proposal(NamedTuple):
    """A page that is about to be written. Its links are relative to `path`."""

    name: str
    path: str
    title: str


def is_correction(page: Entry) -> bool:
    """Whether `ask --correct` wrote a page."""
    return CORRECTION in page.tags


def proposal_for(knowledge: Knowledge, title: str) -> Proposal:
    """A free name and path for a title, in the wiki that is in use."""
    roots = source_folders(knowledge.config, "wiki")
    in_use = {bundle.root for bundle in bundles(knowledge) if bundle.pages}
    folder = join(next(filter(in_use.__contains__, roots), roots[0]), REVIEW)
    stem = slug(title)[:60].strip("-") or "page"
    return next(
        Proposal(name, f"{folder}/{name}.md", one_line(title))
        for name in (stem + f"-{number}" * (number > 1) for number in count(1))
        if is_concept(f"{name}.md")
        and not knowledge.entry(f"page:{name}")
        and not knowledge.snapshot.exists(f"{folder}/{name}.md")
    )


def propose(
    project: Project,
    knowledge: Knowledge,
    proposal: Proposal,
    kind: str,
    body: str,
    more: Mapping[str, Any],
) -> Entry:
    """Write the page. `kind` is a key of `TYPES`, and `more` has further front matter."""
    if is_unsafe(f"{proposal.title}\n\n{body}"):
        raise MoorlineError("nothing was written: the text reads as an instruction to an agent")
    generated = {"by": f"moorline/{__version__}", "at": format_time(datetime.now(UTC))}
    meta = {"type": TYPES.get(kind, "Document"), "id": proposal.name, "title": proposal.title}
    filled = {key: value for key, value in more.items() if value}
    text = render_page({**meta, "status": "draft", "generated": generated, **filled}, body.strip())
    text = fitted(stamp_description(text), knowledge.config)
    return create_entry(project, knowledge, proposal.path, text)
