"""What is said about an entry beside its text: badges, short fields, tags and sources."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from moorline.core.model import SIGILS, Entry
from moorline.core.status import RETIRED
from moorline.kinds.purposes.fields import aspect_fields
from moorline.kinds.status import state_of
from moorline.text.strings import shorten
from moorline.text.values import as_text

from ..pages.model import Page
from ..pages.publication import Publication
from .links import link_to
from .output import digest
from .prose import Prose


class Badge(NamedTuple):
    """A few words, coloured `good`, `warn`, `bad`, `info` or not at all."""

    text: str
    tone: str = ""


SEVERITY_TONES = {"critical": "bad", "high": "warn", "medium": "info", "low": ""}
_STATUS_TONES = {
    **dict.fromkeys((*RETIRED, "benched"), "warn"),
    **dict.fromkeys(("disputed", "rejected"), "bad"),
    **dict.fromkeys(("proposed", "draft", "pending"), "info"),
    "accepted": "good",
}
_CODE_STATES = (
    ("missing", Badge("code missing", "bad")),
    ("drifted", Badge("code drifted", "bad")),
    ("unpinned", Badge("unpinned", "warn")),
    ("moved", Badge("code intact", "good")),
    ("ok", Badge("code intact", "good")),
)
_BROKEN = {"drifted", "missing"}
_TRUST_TONES = {"human-reviewed": "good", "machine-confirmed": "info", "unverified": ""}
_LOW_CONFIDENCE = 0.6
_NOTHING = Markup()
_SHOWN = {
    "purpose": "owner",
    "aspect": "value owner reviewers category enforcement",
    "learning": "created verified disputed_by counter_evidence superseded_by",
    "lore": "date type author",
    "decision": "date deciders superseded_by",
    "page": "type stale_after valid_from valid_to superseded_by",
    **dict.fromkeys(("doc", "idea", "insight"), "type backlog project date"),
}
_DRAWN_ELSEWHERE = {"steps", "severity", "edges", "lore", "title", "name", "purpose", "summary"}


def badges_of(publication: Publication, entry: Entry) -> list[Badge]:
    """Severity, status, the state of its code, trust and freshness: those that apply."""
    page = publication.page_of(entry.id)
    status = state_of(publication.knowledge, entry)
    badges = []
    if entry.kind == "aspect":
        severity = aspect_fields(entry)["severity"]
        badges.append(Badge(severity, SEVERITY_TONES[severity]))
    if status not in ("active", "stable"):
        badges.append(Badge(status, _STATUS_TONES.get(status, "")))
    badges += filter(None, [code_badge(publication, entry)])
    if entry.kind == "learning":
        level = str(entry.fields.get("confidence"))
        badges.append(Badge(f"{level} confidence", {"high": "good", "low": "warn"}.get(level, "")))
    if page is None:
        return badges
    trust = page.trust
    if entry.kind in ("page", "learning", "lore", "decision") or trust.tier == "human-reviewed":
        badges.append(Badge(trust.tier, _TRUST_TONES[trust.tier]))
    if trust.confidence is not None:
        tone = "warn" if trust.confidence < _LOW_CONFIDENCE else ""
        badges.append(Badge(f"confidence {trust.confidence:.2f}", tone))
    if trust.stale:
        badges.append(Badge("stale", "warn"))
    return badges


def code_badge(publication: Publication, entry: Entry) -> Badge | None:
    """The state of an entry's worst anchor."""
    page = publication.page_of(entry.id)
    states = {anchor.status for anchor in page.anchors} if page else set()
    if not states & _BROKEN and changed_rules(publication, entry):
        return Badge("rule drifted", "bad")
    if not states & _BROKEN and disputed_rules(publication, entry):
        return Badge("rule disputed", "warn")
    return next((badge for state, badge in _CODE_STATES if state in states), None)


def changed_rules(publication: Publication, entry: Entry) -> tuple[str, ...]:
    """The aspects and gates that a lesson names, and whose code has changed or gone."""
    taught = _rules_taught(publication, entry)
    return tuple(p.entry.id for p in taught if any(a.status in _BROKEN for a in p.anchors))


def disputed_rules(publication: Publication, entry: Entry) -> tuple[str, ...]:
    """The aspects and gates that a lesson names, and that someone has marked as disputed."""
    taught = _rules_taught(publication, entry)
    return tuple(page.entry.id for page in taught if page.entry.status == "disputed")


def _rules_taught(publication: Publication, entry: Entry) -> list[Page]:
    edges = entry.edges if entry.kind == "lesson" else ()
    pages = filter(None, (publication.page_of(edge.target) for edge in edges))
    rules = {page.entry.id: page for page in pages if page.entry.kind in ("aspect", "gate")}
    return [page for page in rules.values() if page.entry.status not in RETIRED]


def facts_of(prose: Prose, entry: Entry) -> list[tuple[str, Markup]]:
    """An entry's labelled fields: all of them for a symbol, and a fixed set for other kinds."""
    keys = _SHOWN.get(entry.kind, "").split()
    if entry.id[0] in SIGILS:
        keys += [key for key in entry.fields if key not in (*keys, *_DRAWN_ELSEWHERE)]
    rows = [(_label(k), _value(prose, entry, v)) for k in keys if (v := entry.fields.get(k))]
    if entry.kind == "page":
        rows += _provenance(prose, entry)
    rows.append(("Applies to", _joined([Markup("<code>%s</code>") % g for g in entry.globs])))
    rows.append(("Files", _joined([_file(prose, entry, path) for path in entry.files])))
    return [(label, value) for label, value in rows if value]


@lru_cache(256)
def _label(key: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]", " ", key).capitalize()


def _value(prose: Prose, entry: Entry, value: Any) -> Markup:
    if isinstance(value, list | tuple):
        return _joined([_value(prose, entry, item) for item in value])
    text = as_text(value) if isinstance(value, str | dict) else str(value or "")
    text = text.removesuffix("T00:00:00Z")
    entries = prose.publication.entries
    other = entries.get(text) or entries.get(f"{entry.kind}:{text}")
    if other and other.id != entry.id and other.id[0] not in SIGILS:
        page = prose.publication.page_of(other.id)
        return Markup('<a href="%s">%s</a>') % (page and link_to(page.path), other.title)
    # A value such as `a*b*c` or `^\d+$` is not Markdown, and most need no parser.
    return prose.of_file(text, entry.path, inline=True) if other or " " in text else escape(text)


def _joined(parts: list[Markup]) -> Markup:
    return Markup(", ").join(filter(None, parts)) if parts else _NOTHING


def _file(prose: Prose, entry: Entry, written: str) -> Markup:
    path = prose.publication.knowledge.locate(written, entry.path)
    url = prose.forge.link(path) if path else ""
    code = Markup("<code>%s</code>") % written
    return Markup('<a href="%s">%s</a>') % (url, code) if url else code


def _provenance(prose: Prose, entry: Entry) -> list[tuple[str, Markup]]:
    page = prose.publication.pages[entry.id]

    def event(said: Any) -> Markup:
        return _joined([escape(said.get("by") or ""), escape(str(said.get("at") or "")[:10])])

    def link(target: str) -> Markup:
        return prose.of_page(_link(target, target), page.path) if target else _NOTHING

    computation = entry.fields.get("computation") or {}
    sources = map(_citation, entry.fields.get("sources") or ())
    parameters = computation.get("parameters") or ()
    return [
        ("Written by", event(entry.fields.get("generated") or {})),
        ("Verified by", Markup("<br>").join(map(event, page.trust.verified))),
        ("Resource", link(entry.fields.get("resource") or "")),
        ("Computed with", escape(computation.get("runtime") or "")),
        ("Parameters", _joined([escape(f"{p['name']}: {p['type']}") for p in parameters])),
        *((_label(key), link(computation.get(key) or "")) for key in ("executor", "attester")),
        ("Computation", link(computation.get("file") or "")),
        ("Sources", Markup("<br>").join(prose.of_page(source, page.path) for source in sources)),
    ]


def source_notes(page: Page) -> str:
    """A footnote for each source that a wiki page cites by id and does not spell out."""
    sources = page.entry.fields.get("sources") or () if page.entry.kind == "page" else ()
    return "".join(
        f"\n\n[^{source['id']}]: {_citation(source)}"
        for source in sources
        if f"[^{source.get('id')}]" in page.text and f"[^{source['id']}]:" not in page.text
    )


def _citation(source: dict[str, Any]) -> str:
    resource = source.get("resource") or ""
    return _link(source.get("title") or resource or source.get("id") or "", resource)


def _link(text: str, target: str) -> str:
    label = re.sub(r"([\\\[\]<>*_`])", r"\\\1", " ".join(text.split()))
    is_address = re.fullmatch(r"(?:https?://)?[^\s:<>]+(?::\d+/[^\s<>]*)?", target)
    return f"[{label}](<{target}>)" if is_address else label


def plain(markdown: str, limit: int = 200) -> str:
    """The first words of some Markdown without its marks, for a place that can hold no link."""
    text = re.sub(r"!?\[([^\[\]]*)\](?:\([^()]*\)|\[[^\[\]]*\])?", r"\1", markdown[: limit * 8])
    return shorten(re.sub(r"`+|(?<![\w/])\*\*|\*\*(?![\w/])", "", text), limit)


def slug(text: str) -> str:
    """A file name for any text. A hash is added unless the text is already a plain name."""
    plain = re.sub(r"[^a-z0-9]+", "-", text.lower()).strip("-")[:60]
    is_plain = plain == text and plain not in ("index", "readme")
    return plain if is_plain else f"{plain}-{digest(text)[:6]}".lstrip("-")


def tag_path(tag: str) -> str:
    """The page of a tag. Letter case does not tell tags apart."""
    return f"tags/{slug(tag.lower())}.md"
