"""Everything that a repository may publish, as pages that link to each other."""

from collections.abc import Callable, Iterable
from functools import cached_property

from moorline.anchors.status import AnchorStatus, statuses
from moorline.core.errors import MoorlineError
from moorline.core.model import Entry
from moorline.core.paths import basename
from moorline.graph.links import Graph, Link
from moorline.kinds.common.leaks import expect_questions
from moorline.kinds.courses.fields import question_fields
from moorline.kinds.wiki.bundles import bundles
from moorline.kinds.wiki.concept import is_concept
from moorline.kinds.wiki.freshness import retired_sources
from moorline.kinds.wiki.reader import REVIEW, state_folder
from moorline.kinds.wiki.redaction import redact_attachment
from moorline.repo.filters import read_with_lfs
from moorline.store.knowledge import Knowledge
from moorline.store.places import is_original
from moorline.store.project import Project
from moorline.text.links import find_links

from .concepts import PREPARED, published_concept
from .linker import Linker, wiki_path
from .model import Page
from .paths import Paths, flat_path
from .selection import WITHHELD, candidates, without_private_text
from .trust import now_of, trust_of

NOT_DOWNLOADED = "is in Git LFS and not in this clone; run `git lfs pull`"


class Publication:
    """All the pages to publish. They depend only on the files and on the time of HEAD.

    `code_url` gives the web address of a repository file, for links to files that are not pages.
    """

    def __init__(
        self, project: Project, knowledge: Knowledge, code_url: Callable[[str], str]
    ) -> None:
        self.knowledge = knowledge
        self.wikis = bundles(knowledge)
        self.withheld: dict[str, str] = {}
        """Why something is left out, by its id."""
        self.entries: dict[str, Entry] = {}
        """What is published, questions included, without secrets."""
        self.redacted = 0
        self._bundles = {path: bundle for bundle in self.wikis for path in bundle.files}
        hidden = self._select()
        self.now = now_of(project, self.entries.values())
        paths = Paths()
        self._paths = paths.claim_all(
            {e.id: self._wanted(e) for e in self.entries.values() if e.kind != "question"}
        )
        # A link to a file leads to its first entry, which for a `.purpose` is the folder's.
        entries = reversed(self.entries.values())
        last_first = sorted(entries, key=lambda e: e.kind == "purpose")
        files = {e.path: self._paths[e.id] for e in last_first if e.id in self._paths}
        self.linker = Linker(knowledge, paths, files, hidden - files.keys(), code_url)
        self.not_downloaded: set[str] = set()
        """The files that were left out because Git LFS has not fetched them."""
        self.files_read = 0
        """How often `content` was asked for a file."""
        self.attachments = self.linker.attachments
        """The repository path of each published file that is no page, by its published path."""
        self._attach_wikis()
        for bundle in self.wikis:
            expect_questions(knowledge, bundle.read_ahead(PREPARED))
        self.pages = {page.entry.id: page for page in self._pages()}
        """By entry id, in the order of their paths."""

    def content(self, path: str) -> bytes | None:
        """A file of the repository. None if there is none, or only its Git LFS pointer."""
        self.files_read += 1
        data = read_with_lfs(self.knowledge.snapshot, path)
        if data is None and self.knowledge.snapshot.blob(path):
            self.not_downloaded.add(path)
        return data

    def attachment(self, path: str) -> bytes:
        """An attachment's content, without secrets."""
        holder = self.attachments[path]
        content = self.content(holder)
        if content is None:
            raise MoorlineError(f"{holder} {NOT_DOWNLOADED}")
        data, secrets = redact_attachment(content)
        self.redacted += secrets
        return data

    def page_of(self, entry_id: str) -> Page | None:
        """The page that shows an entry. A question is shown on the page of its quiz."""
        entry = self.entries.get(entry_id)
        return self.pages.get(_shown_by(entry)) if entry else None

    def linked(self, page: Page, markdown: str) -> str:
        """Rewrite the links in more of an entry's Markdown, such as its description."""
        source = page.entry.path
        return self.linker.text(markdown, source, page.path, self._bundles.get(source))

    @cached_property
    def links(self) -> dict[str, list[Link]]:
        """The graph's links between published entries, under the id at each end."""
        found: dict[str, list[Link]] = {}
        for link in Graph(self.knowledge).links():
            if link.source in self.entries and link.target in self.entries:
                found.setdefault(link.source, []).append(link)
                found.setdefault(link.target, []).append(link)
        return found

    def _select(self) -> set[str]:
        """Fill `entries` and `withheld`, and give the files of what is withheld."""
        hidden = set()
        for entry in candidates(self.knowledge, self.wikis):
            if reason := WITHHELD.get((entry.kind, entry.status)):
                self.withheld[entry.id] = reason
                hidden.add(entry.path)
            elif entry.kind != "page":
                self.entries[entry.id], secrets = without_private_text(entry)
                self.redacted += secrets
            elif entry.path in self._bundles:
                self.entries[entry.id] = entry
        for path, bundle in self._bundles.items():
            is_no_entry = path.endswith(".md") and path not in bundle.pages
            if is_no_entry and (is_concept(path) or self._is_in_review(path)):
                hidden.add(path)
        return hidden

    def _is_in_review(self, path: str) -> bool:
        return basename(state_folder(path, self._bundles[path].root, False)) == REVIEW

    def _wanted(self, entry: Entry) -> str:
        if entry.kind == "page":
            return wiki_path(entry.path, self._bundles[entry.path].root)
        return flat_path(entry)

    def _attach_wikis(self) -> None:
        for path, bundle in self._bundles.items():
            # Leave out dotfiles, which steer tools: an `.okfignore` could hide pages from a
            # validator.
            is_private = "/." in path[len(bundle.root) :] or self._is_in_review(path)
            # An original is published only through a page, which a person has had to accept.
            is_private = is_private or is_original(path, bundle.root)
            if bundle.root and not is_private and not path.endswith(".md"):
                self.linker.attach(path, wiki_path(path, bundle.root))

    def _pages(self) -> Iterable[Page]:
        anchors: dict[str, list[AnchorStatus]] = {}
        for status in statuses(self.knowledge, [e for e in self.entries.values() if e.anchors]):
            anchors.setdefault(_shown_by(self.entries[status.entry]), []).append(status)
        for entry_id, path in sorted(self._paths.items(), key=lambda pair: pair[1]):
            entry, head, quotes_retired = self.entries[entry_id], "", False
            if entry.kind == "page":
                bundle = self._bundles[entry.path]
                quotes_retired = bool(retired_sources(entry, bundle.pages))
                entry, head, text, secrets = published_concept(entry, path, bundle, self.linker)
                self.entries[entry_id] = entry
                self.redacted += secrets
            else:
                links = list(find_links(entry.body))
                text = self.linker.deferred(entry.body, entry.path, path, None, links)
            held = tuple(anchors.get(entry_id, ()))
            trust = trust_of(entry, held, self.now, quotes_retired)
            yield Page(path, entry, text, trust, held, head)


def _shown_by(entry: Entry) -> str:
    return str(question_fields(entry)["quiz"]) if entry.kind == "question" else entry.id
