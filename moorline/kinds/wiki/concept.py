"""Reads a wiki page (a "concept" in OKF) leniently. `conformance` does the strict reading."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from moorline.core.errors import FormatError
from moorline.core.paths import ancestors, basename, is_under, normalise
from moorline.kinds.wiki.fields import PageFields
from moorline.kinds.wiki.freshness import trust_tier
from moorline.kinds.wiki.stated_confidence import is_unclear, stated_confidence
from moorline.text.frontmatter import Page, parse_page, parse_page_with
from moorline.text.instants import as_instant, parse_time
from moorline.text.links import is_local, resolve, split_target
from moorline.text.values import YamlMap, as_flag, fold
from moorline.text.yamlload import load_map

INDEX, LOG = "index.md", "log.md"
EVIDENCE = "counter_evidence"
"""The key that holds why a page is disputed."""
OKF_VERSION = "0.2"
EXPORT_MANIFEST, IMPORT_MANIFEST = ".moorline-export", ".moorline-import.json"

TYPES = {
    "source": "Source Document",
    "synthesis": "Synthesis",
    "promoted": "Promoted Synthesis",
    "crystallized": "Session Digest",
    "procedure": "Procedure",
    "entity": "Entity",
    "episodic": "Episodic Log",
    "topic": "Topic Overview",
}
"""The OKF type for each of LLM-Wiki's kinds."""
_SYNTHESES = ("synthesis", "promoted", "crystallized")


def is_concept(path: str) -> bool:
    """Whether a file of a bundle is a page, and not an index, a log or an attachment."""
    return path.endswith(".md") and basename(path) not in (INDEX, LOG)


def parse_concept(text: str) -> Page:
    """Split a page, reading its frontmatter as strict YAML or, if that fails, leniently."""
    try:
        return parse_page_with(partial(load_map, repeats=[]), text)
    except FormatError as error:
        try:
            return parse_page(text)
        except FormatError:
            raise error from None


def type_of(meta: YamlMap) -> str:
    """A page's type, or the one that its kind implies."""
    return meta.text("type") or TYPES.get(meta.word("kind"), "Document")


def path_fields(meta: YamlMap) -> Iterator[tuple[YamlMap, str]]:
    """Each map and key whose value may be the path of another file."""
    holders = (*meta.maps("sources"), meta.map("executor"), meta.map("attester"))
    own = ("resource", "computation", "superseded_by")
    for holder, key in (*((meta, key) for key in own), *((held, "resource") for held in holders)):
        if isinstance(holder.value(key), str) and is_local(holder.text(key)):
            yield holder, key


def field_meanings(written: str, holder: str, root: str) -> list[str]:
    """The files that a frontmatter path may mean: beside the page, or in a folder above it."""
    found = [resolve(written, holder, root)]
    if is_local(written) and not written.startswith((".", "/")):
        above = (folder for folder in ancestors(holder) if is_under(folder, root))
        found += [normalise(split_target(written)[0], folder) for folder in above]
    return [path for path in dict.fromkeys(found) if path]


def locate_field(written: str, holder: str, root: str, exists: Callable[[str], bool]) -> str | None:
    """The file that a path in frontmatter names."""
    return next(filter(exists, field_meanings(written, holder, root)), None)


def concept_fields(page: Page) -> PageFields:
    """Provenance, trust, lifecycle and computation, as plain data."""
    meta = page.meta
    verified = [_event(event) for event in meta.maps("verified") if event.text("by")]
    generated = _event(meta.map("generated"))
    generated["at"] = generated["at"] or as_instant(meta.text("timestamp"))
    moments = [event["at"] for event in (*verified, generated, _event(meta.map("accepted")))]
    moments += [as_instant(meta.text(key)) for key in ("ingested", "last_reinforced")]
    labels = {fold(meta.text("kind")), fold(meta.text("type"))}
    return {
        "type": type_of(meta),
        "trust": trust_tier(verified),
        "verified": verified,
        "generated": generated,
        "confidence": 0.0 if is_unclear(meta) else stated_confidence(meta),
        "confirmed": max(filter(None, moments), key=lambda at: str(parse_time(at)), default=""),
        "stale_after": as_instant(meta.text("stale_after")),
        "synthesis": any({kind, fold(TYPES[kind])} & labels for kind in _SYNTHESES),
        "resource": meta.text("resource"),
        "sources": list(_sources(page)),
        "entity_refs": list(meta.texts("entity_refs")),
        "superseded_by": "",
        "valid_from": meta.text("valid_from"),
        "valid_to": meta.text("valid_to"),
        "computation": _computation(meta) if is_computation(meta) else {},
    }


def is_computation(meta: YamlMap) -> bool:
    """Whether a page is an attested computation. Moorline shows those, and never runs one."""
    return meta.word("type") == "attested computation"


def _event(event: YamlMap) -> dict[str, str]:
    return {"by": event.text("by"), "at": as_instant(event.text("at"))}


def _sources(page: Page) -> Iterator[dict[str, Any]]:
    keys = ("id", "resource", "title", "author", "usage_count", "last_modified")
    cited = set(re.findall(r"\[\^([^\[\]\s]+)\](?!:)", page.body))
    for item, _ in page.meta.each("sources"):
        source = item if isinstance(item, YamlMap) else YamlMap()
        found: dict[str, Any] = {key: source.text(key) for key in keys}
        found["resource"] = item if isinstance(item, str) else found["resource"]
        yield found | {"cited": found["id"] in cited}


def _computation(meta: YamlMap) -> dict[str, Any]:
    return {
        "runtime": meta.text("runtime"),
        "parameters": [
            {
                "name": item.text("name"),
                "type": item.text("type"),
                "required": bool(as_flag(item.value("required"))),
            }
            for item in meta.maps("parameters")
        ],
        "file": meta.text("computation"),
        "executor": meta.map("executor").text("resource"),
        "receipt": list(meta.map("executor").words("receipt")),
        "attester": meta.map("attester").text("resource"),
    }
