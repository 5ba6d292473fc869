"""What `moorline fix` does for a wiki."""

from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial

from moorline.core.errors import FormatError
from moorline.core.model import Repair
from moorline.core.paths import basename, join, parent
from moorline.kinds.wiki.bundles import Bundle, bundles
from moorline.kinds.wiki.concept import INDEX, LOG, OKF_VERSION, is_concept, parse_concept
from moorline.kinds.wiki.conformance import not_utf8
from moorline.kinds.wiki.entities import write_entity_pages
from moorline.kinds.wiki.fields import page_fields
from moorline.kinds.wiki.indexes import ROOT_FRONTMATTER, Listed, listings, synced_index
from moorline.kinds.wiki.ledger import note_upkeep
from moorline.kinds.wiki.logs import TITLE, Event, file_history, with_events
from moorline.kinds.wiki.mend import apply_steps, certain_text, mend
from moorline.kinds.wiki.own_lines import OwnLines
from moorline.kinds.wiki.reader import id_at
from moorline.kinds.wiki.supersede import with_successor
from moorline.kinds.wiki.upgrade import stamp_description, upgrade
from moorline.repo.files import edit_file, read_file, write_file
from moorline.store.places import is_exported
from moorline.store.project import Project
from moorline.text.decoding import conflict_line
from moorline.text.frontmatter import split_body
from moorline.text.links import Link, Replacement, rewrite_links
from moorline.text.wikilinks import as_markdown
from moorline.text.yamledit import replace_meta


def repairs(project: Project) -> list[Repair]:
    """Repair and upgrade each page, and then bring the indexes and the log up to date."""
    editor = Editor(project)
    for bundle in bundles(project.knowledge()):
        for path, text in bundle.texts():
            _fix_file(editor, bundle, path, text)
        _retire_superseded(editor, bundle)
    entities = [
        repair
        for bundle in bundles(project.knowledge())
        for repair in write_entity_pages(project, bundle)
    ]
    # The pages are read again, since they may have gained a description, or become readable.
    for bundle in bundles(project.knowledge()):
        if bundle.pages:
            sync_indexes(editor, bundle)
            _sync_log(editor, bundle)
    return [*editor.finish(), *entities]


class Editor:
    """Makes repeatable edits to wiki files, lists them, and notes them in the import's ledger."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self._done: list[Repair] = []
        self._before: dict[str, bytes] = {}

    def edit(self, path: str, change: Callable[[str], str], message: str, start: str = "") -> None:
        """Change a file, or make it from `start`. One with a merge conflict is left to a person."""
        data = read_file(self.project.root, path)
        if edit_file(self.project.root, path, partial(_unless_in_conflict, change), start):
            self._note(path, data, message)

    def replace(self, path: str, text: str, message: str) -> None:
        """Write a file anew, as UTF-8."""
        data = read_file(self.project.root, path)
        write_file(self.project.root, path, text)
        self._note(path, data, message)

    def finish(self) -> list[Repair]:
        """Update the ledgers, and return every edit that was made."""
        note_upkeep(self.project.root, self._before)
        return self._done

    def _note(self, path: str, before: bytes | None, message: str) -> None:
        self._before.setdefault(path, before or b"")
        self._done.append(Repair(path, message))


def sync_indexes(editor: Editor, bundle: Bundle, only: Collection[str] | None = None) -> None:
    """Give every folder, or `only` some, an index that lists what it holds."""
    pages = {path: Listed(page.title, page.description) for path, page in bundle.pages.items()}
    own = OwnLines(editor.project, bundle)
    for page in pages.values():
        own.remember(page)
    folders = listings(pages, bundle.root)
    for path in bundle.files:
        if basename(path) == INDEX:
            folders.setdefault(parent(path), {})
    files = {*bundle.files, *(join(f, INDEX) for f in folders if only is None or f in only)}
    for folder, listed in folders.items():
        path = join(folder, INDEX)
        is_link = bundle.knowledge.snapshot.exists(path) and path not in bundle.files
        if (only is None or folder in only) and not is_link:
            sync = partial(
                synced_index,
                holder=path,
                root=bundle.root,
                listed={target: said for target, said in listed.items() if target in files},
                files=files,
                is_ours=partial(own.has, path),
            )
            start = ROOT_FRONTMATTER if folder == bundle.root else ""
            editor.edit(path, sync, "brought the index up to date", start)


def _unless_in_conflict(change: Callable[[str], str], text: str) -> str:
    with suppress(FormatError):
        return text if conflict_line(text) else change(text)
    return text


def _fix_file(editor: Editor, bundle: Bundle, path: str, text: str) -> None:
    data = bundle.knowledge.snapshot.content(bundle.files[path])
    if is_exported(data) or certain_text(data) is None or conflict_line(text):
        return
    if not_utf8(data):
        editor.replace(path, text, "saved as UTF-8")
    is_root = parent(path) == bundle.root
    new, done = mend(path, text, is_root)
    steps: dict[str, Callable[[str], str]] = {
        "wikilinks became Markdown links": partial(_without_wikilinks, bundle, path)
    }
    if is_concept(path):
        steps["stamped `description`"] = stamp_description
    elif is_root and basename(path) == INDEX:
        steps[f"declared OKF {OKF_VERSION}"] = _current_version
    new, stamped = apply_steps(steps, new)
    new, upgraded = upgrade(new) if is_concept(path) else (new, [])
    if new != text:
        editor.edit(path, lambda _: new, "; ".join([*done, *stamped, *upgraded]))


def _retire_superseded(editor: Editor, bundle: Bundle) -> None:
    """Deprecate each page that another says it supersedes."""
    pages = {id_at(path, bundle.root): page for path, page in bundle.pages.items()}
    for new in pages.values():
        for edge in new.edges if new.status == "stable" else ():
            old = pages.get(edge.target) if edge.relation == "supersedes" else None
            if old and old is not new and not page_fields(old)["superseded_by"]:
                editor.edit(old.path, partial(with_successor, old, new), f"superseded by {new.id}")


def _without_wikilinks(bundle: Bundle, path: str, text: str) -> str:
    def rewrite(link: Link) -> Replacement | None:
        target = bundle.names.find(link, path) if link.style == "wiki" else None
        return as_markdown(link, path, target) if target else None

    head, body = split_body(text)
    return head + rewrite_links(body, rewrite) if "[[" in body else text


def _current_version(text: str) -> str:
    meta = parse_concept(text).meta
    if meta.text("okf_version") != "0.1":
        return text
    return replace_meta(text, {(meta.line_of("okf_version"), "0.1"): OKF_VERSION})


def _sync_log(editor: Editor, bundle: Bundle) -> None:
    git, path = editor.project.git, join(bundle.root, LOG)
    if git is None or (bundle.knowledge.snapshot.exists(path) and path not in bundle.files):
        return
    # What is about to be committed is logged now, so that the commit leaves nothing to fix.
    head, today = editor.project.head(), datetime.now(UTC).date().isoformat()
    events = [] if git.is_shallow() else file_history(git, bundle.pages)
    logged = {(event.date, event.path) for event in events}
    uncommitted = head.differences(bundle.knowledge.snapshot)
    events += [
        Event(today, "Update" if head.blob(page) else "Creation", page)
        for page in bundle.pages
        if page in uncommitted and (today, page) not in logged
    ]
    titled = [(event, bundle.pages[event.path].title) for event in events]
    if titled:
        update = partial(with_events, holder=path, events=titled)
        editor.edit(path, update, "brought the log up to date", TITLE)
