"""The text of the page that is written for a document."""

import os
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from moorline.core.config import Config
from moorline.core.version import __version__
from moorline.ingest.formats.common import Converted, blocks
from moorline.ingest.original import Original, digest
from moorline.ingest.summary import Summary
from moorline.kinds.wiki.concept import TYPES, parse_concept
from moorline.kinds.wiki.profile import fitted
from moorline.kinds.wiki.redaction import redact_page
from moorline.kinds.wiki.upgrade import plain_text, stamp_description
from moorline.text.escapes import unescaped
from moorline.text.frontmatter import render_page
from moorline.text.instants import format_time
from moorline.text.links import escape
from moorline.text.markdown import first_heading
from moorline.text.strings import shorten
from moorline.text.yamledit import remove_meta, set_meta

_SEAL = "as_ingested"


def title_of(original: Original, converted: Converted) -> str:
    """The document's own title, or the heading that it opens with, or else its file's name."""
    opening = converted.markdown.lstrip().partition("\n")[0]
    own = converted.title or unescaped(plain_text(first_heading(opening)))
    return shorten(own or os.path.splitext(original.name)[0], 120)


def page_text(
    original: Original,
    converted: Converted,
    summary: Summary | None,
    placing: Mapping[str, Any],
    config: Config,
) -> str:
    """A whole page. `placing` holds the keys that tie it to other files of the wiki."""
    meta = {"type": TYPES["source"], "title": title_of(original, converted), **converted.meta}
    body = converted.markdown.strip("\n")
    if summary:
        meta["description"] = shorten(summary.paragraphs[0])
        meta["entity_refs"] = list(dict.fromkeys([*meta.get("entity_refs", ()), *summary.entities]))
        meta |= {"confidence": summary.confidence, "confidence_reason": summary.reason}
        said = blocks(map(escape, summary.paragraphs))
        body = blocks(["## Summary by a model", said, "## The document", body])
    meta |= {
        "status": "draft",
        "generated": {"by": f"moorline/{__version__}", "at": format_time(datetime.now(UTC))},
        "original": {"name": original.name, "sha256": original.sha256, "origin": original.origin},
        **placing,
    }
    text = render_page({key: value for key, value in meta.items() if value or value == 0}, body)
    # Redact again: a model's reply and the front matter have not been scanned.
    text = redact_page(fitted(stamp_description(text), config))[0]
    return set_meta(text, _SEAL, _seal_of(text))


def is_untouched(text: str) -> bool:
    """Whether a page is still as it was written, so that writing it anew loses nobody's words."""
    return parse_concept(text).meta.text(_SEAL) == _seal_of(remove_meta(text, _SEAL))


def _seal_of(text: str) -> str:
    return "sha256:" + digest(" ".join(text.split()).encode())[:16]
