"""`moorline wiki ingest`: from a file to an original in `raw/` and a page in `review/`."""

from itertools import count, takewhile
from typing import Any, NamedTuple

from moorline.anchors.pins import pin_of, wording_of
from moorline.anchors.status import AnchorStatus, statuses, unpinned_status
from moorline.anchors.writing import Pinning, write_pinnings
from moorline.core.chat import Chat, ModelError
from moorline.core.errors import MoorlineError
from moorline.core.model import Entry
from moorline.core.paths import is_under, join
from moorline.core.status import RETIRED
from moorline.core.terminal import quote
from moorline.ingest.formats.common import TOO_LONG, Converted, Refused
from moorline.ingest.formats.table import convert
from moorline.ingest.original import (
    Original,
    file_stem,
    is_anchorable,
    keep_original,
    read_original,
)
from moorline.ingest.page import is_untouched, page_text, title_of
from moorline.ingest.redaction import redact_markdown
from moorline.ingest.summary import Summary, summarise
from moorline.ingest.versions import current_page, live_versions, origins_in
from moorline.kinds.common.writing import written_entry
from moorline.kinds.wiki.bundles import bundles
from moorline.kinds.wiki.concept import is_concept
from moorline.kinds.wiki.reader import REVIEW
from moorline.repo.files import create_file, read_file, remove_file, write_file
from moorline.repo.lock import locked
from moorline.store.knowledge import Knowledge
from moorline.store.places import ORIGINALS, source_folders
from moorline.store.project import Project
from moorline.text.decoding import MAX_FILE_BYTES, decode
from moorline.text.links import relative_link
from moorline.text.secrets import find_secrets, redact

OUTCOMES = ("created", "updated", "unchanged", "failed")

_PIN_REASON = "The page was converted from this file."
_ROOM_FOR_FRONT_MATTER = 16 << 10


class Ingested(NamedTuple):
    """What became of one file. `schemas/output/wiki-ingest.json` describes the fields."""

    file: str
    outcome: str
    id: str = ""
    page: str = ""
    original: str = ""
    redacted: int = 0
    notes: tuple[str, ...] = ()
    error: str = ""


class _Document(NamedTuple):
    """A document that is ready to be written: converted, redacted and perhaps summarised."""

    original: Original
    converted: Converted
    redacted: int
    has_secret: bool
    summary: Summary | None


def ingest(project: Project, file: str, chat: Chat | None = None) -> Ingested:
    """Take in one file. A fault is returned and not raised, so that other files can go on."""
    try:
        return _ingest(project, file, chat)
    except MoorlineError as error:
        return Ingested(file, "failed", error=str(error))
    except OSError as error:
        return Ingested(file, "failed", error=f"{error.strerror}: {error.filename}")


def _ingest(project: Project, file: str, chat: Chat | None) -> Ingested:
    original, knowledge = read_original(project.root, file), project.knowledge()
    same = current_page(knowledge, "sha256:" + original.sha256)
    lacks_summary = bool(same and chat and _awaits_summary(knowledge, same))
    # Converting and summarising can take minutes, so other writers are not locked out for them.
    document = _prepare(original, chat) if not same or lacks_summary else None
    with locked(project.root):
        knowledge = project.knowledge()
        same = current_page(knowledge, "sha256:" + original.sha256)
        if document and not same:
            return _write(project, knowledge, file, document, _former_page(knowledge, original))
        if same is None:
            raise Refused("its page was removed just now. Run the command again.")
        if document and document.summary:
            return _write(project, knowledge, file, document, same)
        restored = _restore(project, knowledge, same, original)
        _add_lacking_pins(project, project.knowledge() if restored else knowledge, same, original)
    notes = [*(document.converted.notes if document else ()), *restored]
    if chat and not lacks_summary and not _has_summary(knowledge, same):
        notes.append("It gets no summary, since its page was accepted or edited.")
    older = takewhile(lambda page: page.id != same.id, live_versions(knowledge, same))
    notes += (_how_to_retire(page, same.id) for page in older if same.status not in RETIRED)
    outcome = "updated" if restored else "unchanged"
    return Ingested(file, outcome, same.id, same.path, _kept(same), notes=tuple(notes))


def _restore(project: Project, knowledge: Knowledge, page: Entry, original: Original) -> list[str]:
    """Put back a page's original if it is missing, and give a note that says so."""
    kept = _kept(page)
    if not knowledge.places.is_original(kept) or read_file(project.root, kept) is not None:
        return []
    create_file(project.root, kept, original.data)
    return [f"Its original, {kept}, was missing and is back."]


def _prepare(original: Original, chat: Chat | None) -> _Document:
    converted = convert(original.name, original.data)
    markdown, secrets = redact_markdown(converted.markdown)
    has_secret = bool(secrets or find_secrets(f"{converted.title}\n{converted.unshown}"))
    # A PDF's fonts can yield zero bytes, which make git take a page for a binary file.
    data = markdown.replace("\0", "").encode(errors="replace")
    if len(data) > MAX_FILE_BYTES - _ROOM_FOR_FRONT_MATTER:
        raise Refused(TOO_LONG)
    converted = converted._replace(markdown=data.decode(), title=redact(converted.title))
    summary = None
    try:
        summary = chat and summarise(chat, title_of(original, converted), converted.markdown)
    except ModelError as error:
        converted = converted._replace(notes=(*converted.notes, f"It has no summary: {error}"))
    return _Document(original, converted, secrets, has_secret, summary)


def _write(
    project: Project, knowledge: Knowledge, file: str, document: _Document, former: Entry | None
) -> Ingested:
    """Write the original, the page and its pin. `former` is the page of an earlier version."""
    original, bundle = document.original, _bundle_for(knowledge, document.original)
    rewritten = former if former and _is_replaceable(knowledge, former) else None
    name = rewritten.name if rewritten else _free_name(knowledge, bundle, original)
    path = rewritten.path if rewritten else join(bundle, f"{REVIEW}/{name}.md")
    _refuse_if_hidden(project, knowledge, path)
    kept = "" if document.has_secret else keep_original(project.root, bundle, original)
    placing: dict[str, Any] = {"id": name}
    notes = list(document.converted.notes)
    if kept:
        placing["resource"] = relative_link(path, kept)
    if kept and not _is_ignored(project, kept):
        placing["anchors"] = list(dict.fromkeys([kept, *_tracked(project, knowledge, original)]))
    else:
        notes.append(_why_unpinned(original, kept, bundle))
    if former and not rewritten:
        notes.append(_how_to_retire(former, f"page:{name}"))
    text = page_text(original, document.converted, document.summary, placing, knowledge.config)
    write_file(project.root, path, text)
    entry = written_entry(project, path)
    _pin(project, project.knowledge(), entry)
    outcome = "updated" if rewritten else "created"
    return Ingested(file, outcome, entry.id, path, kept, document.redacted, tuple(notes))


def _bundle_for(knowledge: Knowledge, original: Original) -> str:
    """The wiki whose `raw/` holds the file, or else the first that has pages."""
    roots = source_folders(knowledge.config, "wiki")
    holders = (root for root in roots if is_under(original.path, join(root, ORIGINALS)))
    in_use = {bundle.root for bundle in bundles(knowledge) if bundle.pages}
    return next(iter([*holders, *filter(in_use.__contains__, roots), roots[0]]))


def _former_page(knowledge: Knowledge, original: Original) -> Entry | None:
    """The page of another version: it came from the same place, or this file is its original."""
    documents = knowledge.lookup("path:" + original.path) if original.path else []
    origins = [key for document in documents for key in origins_in(knowledge, document.path)]
    page = current_page(knowledge, "origin:" + original.origin, *origins)
    return page if page and page.status != "archived" else None


def _kept(page: Entry) -> str:
    return page.anchors[0].path if page.anchors else ""


def _is_replaceable(knowledge: Knowledge, page: Entry) -> bool:
    return page.status == REVIEW and is_untouched(decode(knowledge.snapshot.read(page.path) or b""))


def _has_summary(knowledge: Knowledge, page: Entry) -> bool:
    return b"\nconfidence_reason:" in (knowledge.snapshot.read(page.path) or b"")


def _awaits_summary(knowledge: Knowledge, page: Entry) -> bool:
    return not _has_summary(knowledge, page) and _is_replaceable(knowledge, page)


def _free_name(knowledge: Knowledge, bundle: str, original: Original) -> str:
    stem = file_stem(original.name)
    return next(
        name
        for name in (f"{stem}{f'-{number}' * (number > 1)}" for number in count(1))
        if is_concept(f"{name}.md")
        and not knowledge.entry(f"page:{name}")
        and not knowledge.snapshot.exists(join(bundle, f"{REVIEW}/{name}.md"))
    )


def _is_ignored(project: Project, path: str) -> bool:
    # `check-ignore` refuses the literal pathspecs that every other call to git uses.
    arguments = ("--no-literal-pathspecs", "check-ignore", "--", path)
    return bool(project.git and project.git.ask(*arguments))


def _tracked(project: Project, knowledge: Knowledge, original: Original) -> list[str]:
    """The file that was named, if git tracks it. Then people edit that, and not its copy."""
    path = original.path
    can_anchor = is_anchorable(path) and knowledge.snapshot.blob(path)
    return [path] if can_anchor and project.git and project.git.ask("ls-files", "--", path) else []


def _refuse_if_hidden(project: Project, knowledge: Knowledge, path: str) -> None:
    if knowledge.config.excludes(path) or _is_ignored(project, path):
        raise Refused(f"its page would be {path}, which git ignores or the configuration excludes.")


def _why_unpinned(original: Original, kept: str, bundle: str) -> str:
    if kept:
        return f"Git ignores {kept}, so a change to that file will not be reported as drift."
    if is_under(original.path, join(bundle, ORIGINALS)):
        return f"The original holds a secret. Move it out of {ORIGINALS}/ before you commit."
    return f"The original holds a secret, so it was not copied to {ORIGINALS}/."


def _how_to_retire(former: Entry, successor: str) -> str:
    state = "archived" if former.status == REVIEW else f"superseded --by {quote(successor)}"
    return (
        f"{former.id} holds an earlier version, and was accepted or edited, so it was left as it "
        f"is. To retire it, run `moorline mark {quote(former.id)} {state}`."
    )


def _pin(project: Project, knowledge: Knowledge, page: Entry) -> None:
    """Pin a page that was just written, in place of the pins of any earlier version."""
    old = [pin for document in knowledge.lookup("pin:" + page.id) if (pin := pin_of(document))]
    found = [
        unpinned_status(knowledge, page, anchor)._replace(pin=old.pop() if old else None)
        for anchor in page.anchors
    ]
    write_pinnings(project, knowledge, [_pinning(page, status) for status in found])
    for pin in old:
        remove_file(project.root, pin.file)


def _add_lacking_pins(
    project: Project, knowledge: Knowledge, page: Entry, original: Original
) -> None:
    """Finish a run that was cut short. The anchors that a person added are left to that person."""
    lacking = [
        _pinning(page, status)
        for status in statuses(knowledge, [page])
        if status.status == "unpinned"
        and status.anchor == status.path
        and knowledge.snapshot.read(status.path) == original.data
    ]
    write_pinnings(project, knowledge, lacking)


def _pinning(page: Entry, status: AnchorStatus) -> Pinning:
    return Pinning(page, status, status.anchor, _PIN_REASON, wording_of(page))
