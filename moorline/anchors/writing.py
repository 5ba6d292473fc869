"""Writing pins, and the anchors that go with them."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from moorline.anchors.allowance import claim_of, lines_around
from moorline.anchors.capture import capture, file_pin
from moorline.anchors.diff import pinned_code
from moorline.anchors.passages import names_at, passage_hashes
from moorline.anchors.pins import Part, Pin, file_prefix, pin_of, render
from moorline.anchors.resources import with_resources_moved
from moorline.anchors.rewrite import with_respellings
from moorline.anchors.spec import parse_anchor
from moorline.anchors.status import AnchorStatus, skips_at
from moorline.anchors.value import code_at, holds
from moorline.code.essence import essences, quotes_in
from moorline.code.files import Source, source_of
from moorline.code.outline import text_fingerprint
from moorline.core.errors import MoorlineError
from moorline.core.model import Anchor, Entry
from moorline.core.paths import is_markdown
from moorline.repo.files import edit_file, is_read_only, remove_file, write_file
from moorline.store.knowledge import Knowledge
from moorline.store.project import Project


class Pinning(NamedTuple):
    """A decision to pin an anchor, under the spelling that it is to have."""

    entry: Entry
    status: AnchorStatus
    anchor: str
    reason: str
    wording: str


def write_pinnings(project: Project, knowledge: Knowledge, pinnings: list[Pinning]) -> None:
    """Write anchors, then pins: if a crash comes between, a new anchor still finds its old pin."""
    files: dict[str, Pin] = {}
    pins: dict[str, Pin] = {}
    decided: dict[str, Pinning] = {}
    for pinning in sorted(pinnings, key=lambda pinning: pinning.status.path):
        source = source_of(knowledge, pinning.status.path)
        assert source
        if source.path not in files:
            blob = _stored_blob(project, knowledge, source)
            files[source.path] = file_pin(source)._replace(blob=blob)
        pin = _pin(knowledge, source, files[source.path], pinning)
        file = _file_for(knowledge, pinning, pins)
        pins[file], decided[file] = pin, pinning
    pins = _with_essences(knowledge, pins, decided)
    for path, new in _respellings(pinnings).items():
        edit_file(project.root, path, partial(with_respellings, knowledge, path, new=new))
        if is_read_only(project.root, path):  # `fix` passed over it, so its pins stay as well.
            pins = {file: pin for file, pin in pins.items() if decided[file].entry.path != path}
            pinnings = [pinning for pinning in pinnings if pinning.entry.path != path]
    for path, moves in _moves(knowledge, pinnings).items():
        edit_file(project.root, path, partial(with_resources_moved, path, moves))
    for file, pin in pins.items():
        write_file(project.root, file, render(pin))
    for old in (pinning.status.pin for pinning in pinnings):
        if old and old.file not in pins and pin_of(knowledge.document(old.file)) == old:
            remove_file(project.root, old.file)


def _stored_blob(project: Project, knowledge: Knowledge, source: Source) -> str:
    """Store the file as a git blob, so that `anchors diff` can show it later, and give its id."""
    if project.git is None or source.path not in knowledge.snapshot.overlay:
        return source.blob
    options = ("-w", "--stdin", f"--path={source.path}")
    return project.git.run("hash-object", *options, stdin=source.data).decode().strip()


def _pin(knowledge: Knowledge, source: Source, common: Pin, pinning: Pinning) -> Pin:
    parts = capture(source, parse_anchor(pinning.anchor))
    if parts is None:
        raise MoorlineError(f"{pinning.anchor} names nothing; correct it in {pinning.entry.path}")
    status = pinning.status._replace(anchor=pinning.anchor, pin=common._replace(parts=parts))
    names = names_at(knowledge, status) if pinning.entry.body else []
    return common._replace(
        entry=pinning.entry.id,
        anchor=pinning.anchor,
        parts=parts,
        reason=pinning.reason,
        wording=pinning.wording,
        value="" if status.is_proof else _held_value(knowledge, source, parts, pinning),
        passages=passage_hashes(knowledge, pinning.entry, source.path, names),
        skips=skips_at(source, parts[0].start) if status.is_proof else "",
    )


def _with_essences(
    knowledge: Knowledge, pins: dict[str, Pin], decided: dict[str, Pinning]
) -> dict[str, Pin]:
    """The pins with the essence of their code. Those in one file share a parse where they can."""
    batches: dict[tuple[str, ...], list[str]] = {}
    for file, (entry, status, *_) in decided.items():
        batches.setdefault((status.path, *quotes_in(claim_of(entry))), []).append(file)
    completed = dict(pins)
    for (path, *_), files in batches.items():
        source = source_of(knowledge, path)
        assert source
        lines = [[(part.start, part.end) for part in pins[file].parts] for file in files]
        outer = [lines_around(source, pins[file]) for file in files]
        found = essences(path, source.data, lines + outer, claim_of(decided[files[0]].entry))
        texts = [str(essence or "") for essence in found]
        for file, own, around in zip(files, texts, texts[len(files) :], strict=False):
            completed[file] = pins[file]._replace(essence=own, outer_essence=around)
    return completed


def _held_value(
    knowledge: Knowledge, source: Source, parts: tuple[Part, ...], pinning: Pinning
) -> str:
    """The aspect's value if this code holds it or once did, so that its loss is still reported."""
    old, value = pinning.status.pin, str(pinning.entry.fields.get("value") or "")
    if not value or holds(code_at(source, (part[1:3] for part in parts)), value):
        return value
    if old is None or old.value:
        return old.value if old else ""
    before = pinned_code(knowledge, old) or []
    return value if any(holds(lines, value) for lines in before) else ""


def _file_for(knowledge: Knowledge, pinning: Pinning, taken: dict[str, Pin]) -> str:
    """A pin's path. It stays the same for an entry, so that two re-pins conflict in a merge."""
    entry, old = pinning.entry, pinning.status.pin
    if old and old.entry == entry.id and old.file not in taken:
        return old.file
    seed = [entry.id, pinning.anchor]
    while True:
        file = f"{file_prefix(entry.id)}{text_fingerprint(seed)[:8]}.json"
        if file not in taken and pin_of(knowledge.document(file)) is None:
            return file
        seed.append("")


def _respellings(pinnings: list[Pinning]) -> dict[str, dict[Anchor, str]]:
    found: dict[str, dict[Anchor, str]] = {}
    for entry, status, spelt, *_ in pinnings:
        for anchor in entry.anchors:
            if anchor.text == status.anchor != spelt:
                found.setdefault(entry.path, {})[anchor] = spelt
    return found


def _moves(knowledge: Knowledge, pinnings: list[Pinning]) -> dict[str, dict[str, str]]:
    """For each page, the files that are gone, with the files to which its anchors have moved."""
    found: dict[str, dict[str, str]] = {}
    for entry, status, *_ in pinnings:
        for old in entry.anchors if is_markdown(entry.path) else ():
            if old.text == status.anchor and not knowledge.snapshot.exists(old.path):
                found.setdefault(entry.path, {})[old.path] = status.path
    return found
