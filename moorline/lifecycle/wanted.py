"""The pages that are wanted: answers to this clone's questions, and overviews of related pages."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from moorline.core.errors import MoorlineError
from moorline.core.model import AuditItem, Entry
from moorline.core.status import RETIRED
from moorline.core.terminal import quote
from moorline.graph.links import Graph
from moorline.kinds.wiki.blanks import BLANKS, is_unwritten
from moorline.kinds.wiki.freshness import is_live
from moorline.kinds.wiki.proposing import proposal_for, propose
from moorline.repo.cache import to_key
from moorline.repo.snapshot import blob_id
from moorline.search.passages.terms import gist
from moorline.store import questions
from moorline.store.knowledge import Knowledge
from moorline.store.project import Project
from moorline.text.links import find_links, markdown_link, relative_link, resolve
from moorline.text.strings import counted, listed, one_line, shorten

DRAFTS = ("page", "procedure", "overview")
_OFTEN = 3
_ALIKE = 0.7
"""The share of their words that two wordings of one question have in common."""
_CLUSTER = range(4, 31)
_MOST_CLUSTERS = 5
_OVERSEES = 0.75
"""A page that links to this share of a cluster is its overview already."""
_HOW_TO = r"(?i)\bhow (?:do|can|should|would|to)\b|\bsteps?\b"


class Topic(NamedTuple):
    """The askings of one question, oldest first."""

    gist: frozenset[str]
    askings: list[questions.Asked]

    @property
    def id(self) -> str:
        """What `promote` calls it."""
        return "question:" + blob_id(to_key(" ".join(sorted(self.gist))))[:8]


def audit_items(project: Project, knowledge: Knowledge) -> Iterator[AuditItem]:
    """Each page to write, with the command that drafts it."""
    pages = _standing(knowledge)
    topics = _topics(project)
    written = [gist(page.title) for page in pages] if topics else []
    for topic in topics:
        if not any(_are_alike(topic.gist, title) for title in written):
            yield from _of_topic(topic)
    yield from _overviews(knowledge, pages)


def _standing(knowledge: Knowledge) -> list[Entry]:
    return [page for page in knowledge.entries("page") if page.status not in RETIRED]


def _topics(project: Project) -> list[Topic]:
    topics: list[Topic] = []
    for asked in questions.recent(project):
        words = gist(asked.question)
        topic = next((each for each in topics if _are_alike(each.gist, words)), None)
        if topic:
            topic.askings.append(asked)
        elif words:
            topics.append(Topic(words, [asked]))
    return topics


def _are_alike(one: frozenset[str], other: frozenset[str]) -> bool:
    shared = len(one & other)
    return shared >= _ALIKE * (len(one) + len(other) - shared)


def _of_topic(topic: Topic) -> Iterator[AuditItem]:
    last, times = topic.askings[-1], len(topic.askings)
    if any(asked.fit == "confirmed" for asked in topic.askings):
        return
    said = f"“{shorten(last.question)}” was asked {counted(times, 'time')}"
    target = "procedure" if re.search(_HOW_TO, last.question) else "page"
    if last.fit != "good":
        kind, message = "unanswered", f"{said}, and no page fits it well: write a {target}"
    elif times >= _OFTEN:
        kind, message = "often-asked", f"{said}: give it a {target} of its own"
    else:
        return
    since = date.fromtimestamp(topic.askings[0].at).isoformat()
    yield AuditItem(
        kind, topic.id, "", message, f"moorline promote {topic.id} --to {target}", since
    )


def _overviews(knowledge: Knowledge, pages: list[Entry]) -> Iterator[AuditItem]:
    graph, live = Graph(knowledge), {page.id: page for page in pages if is_live(page)}
    links = {
        page.id: {link.target for link in graph.around(page.id) if link.target in live}
        for page in pages
    }
    covered = [{name, *targets} for name, targets in links.items()]
    clusters = [(why, ids) for why, ids in _clusters(live, links) if len(ids) in _CLUSTER]
    proposed = 0
    for why, ids in sorted(clusters, key=lambda cluster: -len(cluster[1])):
        if proposed < _MOST_CLUSTERS and all(len(ids & c) <= _OVERSEES * len(ids) for c in covered):
            proposed += 1
            covered.append(ids)
            members = [live[name] for name in sorted(ids)]
            titles = listed([page.title for page in members], 3)
            message = f"{len(ids)} pages {why}, and none gives an overview: {titles}"
            command = f"moorline promote {' '.join(map(quote, sorted(ids)))} --to overview"
            yield AuditItem("overview", members[0].id, members[0].path, message, command)


def _clusters(live: dict[str, Entry], links: dict[str, set[str]]) -> Iterator[tuple[str, set[str]]]:
    """The pages that share a tag, and those that links join."""
    tagged: dict[str, set[str]] = {}
    joined = {name: {name} for name in live}
    for name, page in live.items():
        for tag in page.tags:
            tagged.setdefault(tag, set()).add(name)
        for target in links[name]:
            small, large = sorted((joined[name], joined[target]), key=len)
            if small is not large:
                large |= small
                joined.update(dict.fromkeys(small, large))
    yield from ((f"have the tag {tag}", ids) for tag, ids in sorted(tagged.items()))
    yield from (
        ("link to one another", ids) for ids in {id(g): g for g in joined.values()}.values()
    )


def draft(
    project: Project, knowledge: Knowledge, typed: Sequence[str], target: str, title: str
) -> Entry:
    """Write one of `DRAFTS` for review: from logged questions, or an overview of some entries."""
    if target == "overview":
        entries = {entry.id: entry for entry in map(knowledge.find, typed)}
        return _draft_overview(project, knowledge, list(entries.values()), title)
    known = {topic.id: topic for topic in _topics(project)}
    if unknown := [name for name in typed if name not in known]:
        raise MoorlineError(
            f"only a logged question becomes a {target}, and '{unknown[0]}' is none. "
            "`moorline audit` lists them."
        )
    askings = [asked for name in typed for asked in known[name].askings]
    proposal = proposal_for(knowledge, title or askings[-1].question)
    for page in _standing(knowledge):
        if _are_alike(gist(proposal.title), gist(page.title)):
            raise _drafted_already(page, "a page for this question")
    paths = dict.fromkeys(path for asked in reversed(askings) for path in asked.pages)
    links = [
        f"- {markdown_link(path, relative_link(proposal.path, path))}"
        for path in paths
        if knowledge.snapshot.exists(path)
    ]
    body = "\n".join([BLANKS[target], *["\n## Related pages\n"] * bool(links), *links[:5]])
    return propose(project, knowledge, proposal, target, body, {"description": proposal.title})


def _draft_overview(
    project: Project, knowledge: Knowledge, entries: list[Entry], title: str
) -> Entry:
    tags = [tag for tag in entries[0].tags if all(tag in entry.tags for entry in entries)]
    proposal = proposal_for(knowledge, title or f"Overview of {(*tags, entries[0].title)[0]}")
    if earlier := _overview_of(knowledge, entries, proposal.title):
        raise _drafted_already(earlier, "an overview of these")
    lines = [
        f"- {markdown_link(entry.title, relative_link(proposal.path, entry.path))}"
        + f": {one_line(entry.description)}" * bool(entry.description)
        for entry in entries
    ]
    body = "\n".join([BLANKS["overview"], *lines])
    more = {"description": proposal.title, "tags": tags}
    return propose(project, knowledge, proposal, "topic", body, more)


def _overview_of(knowledge: Knowledge, entries: list[Entry], title: str) -> Entry | None:
    """A page that lists just these entries, or that has this title and lists more besides."""
    paths = {entry.path for entry in entries}
    for page in _standing(knowledge):
        linked = {resolve(link.target, page.path, "") for link in find_links(page.body)}
        is_named = page.title.casefold() == title.casefold()
        # Any page may link to one other, so that alone does not make it an overview.
        is_list = linked == paths and (len(paths) > 1 or is_unwritten(page))
        if is_list or (is_named and linked >= paths):
            return page
    return None


def _drafted_already(page: Entry, what: str) -> MoorlineError:
    return MoorlineError(
        f"there is {what} already: {page.path}. Edit it, or first run "
        f"`moorline mark {quote(page.id)} archived`."
    )
