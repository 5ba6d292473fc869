"""The bundles of a repository: their files, and where the links in them lead."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TypeVar

from moorline.core.errors import FormatError
from moorline.core.model import Entry
from moorline.core.paths import join
from moorline.kinds.wiki.concept import EXPORT_MANIFEST, is_concept
from moorline.kinds.wiki.reader import USUAL_BUNDLES
from moorline.store.knowledge import Knowledge
from moorline.store.places import is_original, source_folders
from moorline.text.decoding import decode, decode_or_empty
from moorline.text.wikilinks import Names

T = TypeVar("T")


class Bundle:
    """One OKF bundle (a folder of wiki pages) in a snapshot. Paths start at the repository."""

    def __init__(self, knowledge: Knowledge, root: str, pages: dict[str, Entry]) -> None:
        self.knowledge = knowledge
        self.root = root
        self.pages = pages
        """The pages that could be read, by path."""

    @cached_property
    def stored(self) -> dict[str, str]:
        """Every file in the folder, with its blob id."""
        others = set(source_folders(self.knowledge.config, "wiki")) - {self.root}
        blob = self.knowledge.snapshot.blob
        return {path: oid for path in self._walk(self.root, others) if (oid := blob(path))}

    @cached_property
    def files(self) -> dict[str, str]:
        """Pages, indexes, logs and attachments. A Markdown original is none of these."""
        return {
            path: oid
            for path, oid in self.stored.items()
            if not (path.endswith(".md") and is_original(path, self.root))
        }

    @cached_property
    def names(self) -> Names:
        """The file names and page titles that a `[[wikilink]]` can refer to."""
        paths = (path for path in self.files if is_concept(path) or not path.endswith(".md"))
        return Names((path, self.pages[path].title if path in self.pages else "") for path in paths)

    def texts(self, wanted: Callable[[str], bool] = bool) -> Iterator[tuple[str, str]]:
        """Each Markdown file that is text, with that text."""
        for path, oid in self.files.items():
            if path.endswith(".md") and wanted(path):
                try:
                    yield path, decode(self.knowledge.snapshot.content(oid))
                except FormatError:
                    continue

    def derived(self, name: str, path: str, derive: Callable[[str], T]) -> T:
        """Plain data worked out from one file's text, cached under `name` by its content."""
        oid, knowledge = self.files[path], self.knowledge
        return knowledge.cache.memo(
            f"{name}:{oid}", lambda: derive(decode_or_empty(knowledge.snapshot.content(oid)))
        )

    def read_ahead(self, name: str) -> list[str]:
        """Prepare to read the Markdown files that lack a result under `name`. Gives their blobs."""
        keys = {f"{name}:{oid}": oid for path, oid in self.files.items() if path.endswith(".md")}
        blobs = [keys[key] for key in self.knowledge.cache.expect(keys)]
        self.knowledge.snapshot.read_ahead(blobs)
        return blobs

    def _walk(self, folder: str, others: set[str]) -> Iterator[str]:
        names = self.knowledge.snapshot.listdir(folder)
        if folder in others or (EXPORT_MANIFEST in names and self.root in USUAL_BUNDLES):
            return
        for name, is_folder in names.items():
            path = join(folder, name)
            if is_folder:
                yield from self._walk(path, others)
            elif not (name.startswith(".moorline-") or self.knowledge.config.excludes(path)):
                yield path


def bundles(knowledge: Knowledge) -> list[Bundle]:
    """Every bundle that has a Markdown file."""
    pages: dict[str, dict[str, Entry]] = {}
    for document in knowledge.lookup("reader:wiki"):
        found = pages.setdefault(document.data["bundle"], {})
        found.update((entry.path, entry) for entry in document.entries)
    return [Bundle(knowledge, root, pages[root]) for root in sorted(pages)]
