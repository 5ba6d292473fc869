"""Upgrading a page from OKF 0.1 to 0.2, and taking a missing description from its own text."""

import re
from typing import Any

from moorline.kinds.wiki.advice import time_fields
from moorline.kinds.wiki.concept import parse_concept
from moorline.kinds.wiki.mend import apply_steps
from moorline.text.frontmatter import split_body
from moorline.text.instants import as_instant
from moorline.text.links import Replacement, find_links, rewrite_links, without_plain_links
from moorline.text.markdown import (
    LITERAL,
    blank_code,
    first_paragraph,
    prose_lines,
    sections,
    without_private_comments,
)
from moorline.text.strings import shorten
from moorline.text.yamledit import append_meta, remove_meta, replace_meta, set_meta

UNKNOWN_ACTOR = "process:unrecorded"
"""The author to record for a page from OKF 0.1, which named none. OKF 0.2 requires one."""

_ITEM = re.compile(r"\s*(?:[-*+] +)?(?:\[(\d+)\]:?|(\d+)[.)])? *(\S.*)")
_SHORTEST_SENTENCE = 20


def upgrade(text: str) -> tuple[str, list[str]]:
    """A page in OKF 0.2, and what was done to it."""
    steps = {
        "`timestamp` became `generated`": _generated,
        "the citations became `sources`": _sources,
        "gave dates a time and an offset": _instants,
    }
    return apply_steps(steps, text)


def stamp_description(text: str) -> str:
    """A page with the first sentence of its prose as its description, where it has none."""
    page = parse_concept(text)
    if page.meta.text("description"):
        return text
    lines = prose_lines(without_private_comments(page.body))
    for block in re.split(r"\n\s*\n", "\n".join(lines)):
        prose = plain_text(first_paragraph(block))
        if len(prose) >= _SHORTEST_SENTENCE:
            sentence = re.split(r"(?<=[.!?])(?<!\.\w\.) (?![a-z])", prose, maxsplit=1)[0]
            return set_meta(text, "description", shorten(sentence))
    return text


def plain_text(markdown: str) -> str:
    """A line without its links, footnote marks and bold type."""
    if not ("[" in markdown or "<" in markdown or "**" in markdown):
        return markdown.strip()
    words = without_plain_links(markdown) or rewrite_links(
        markdown,
        lambda link: Replacement(link.written.split("|")[-1]) if link.style == "wiki" else "",
    )
    return re.sub(r"\[\^[^\[\]\s]+\]", "", words).replace("**", "").strip()


def plain_data(value: Any) -> Any:
    """Parsed YAML as built-in types that can be written again, with whole numbers as numbers."""
    if isinstance(value, dict):
        return {key: plain_data(item) for key, item in value.items()}
    if isinstance(value, list):
        return [plain_data(item) for item in value]
    return int(value) if isinstance(value, str) and re.fullmatch(r"[1-9]\d{0,17}", value) else value


def _generated(text: str) -> str:
    if "timestamp" not in text.lower():
        return text
    meta = parse_concept(text).meta
    at, generated = as_instant(meta.text("timestamp")), meta.map("generated")
    if not at or (meta.text("generated") and not generated):
        return text
    if not generated:
        text = set_meta(text, "generated", {"by": UNKNOWN_ACTOR, "at": at})
    elif not generated.text("at"):
        for key, value in (("by", UNKNOWN_ACTOR), ("at", at)):
            text = text if generated.text(key) else set_meta(text, ("generated", key), value)
    return remove_meta(text, "timestamp")


def _instants(text: str) -> str:
    fields = time_fields(parse_concept(text).meta)
    times = [(holder.line_of(key), holder.text(key)) for holder, key in fields]
    return replace_meta(text, {(line, old): as_instant(old) or old for line, old in times})


def _sources(text: str) -> str:
    head, body = split_body(text)
    parts = sections(body) if "citations" in body.lower() else []
    part = next((p for p in parts if p.level < 3 and p.title.lower() == "citations"), None)
    if part is None:
        return text
    lines = body.split("\n")
    end = next((p.heading for p in parts if p.heading > part.heading), len(lines))
    cited = [_citation(line) for line in lines[part.start : end] if line.strip()]
    if None in cited:  # Some lines are prose that would be lost, so leave this to a person.
        return text
    body = "\n".join([*lines[: part.heading], *lines[end:]]).rstrip() + "\n"
    known = [source.text("resource") for source in parse_concept(text).meta.maps("sources")]
    sources = []
    for number, source in filter(None, cited):
        name = f"citation-{number}"
        noted = _as_footnote(body, number, name)
        if number and noted != body:
            body = f"{noted}\n[^{name}]: {source.get('title', source['resource'])}\n"
            sources.append({"id": name, **source})
        elif source["resource"] not in known:
            sources.append(source)
    return _sources(append_meta(head + body, "sources", sources))


def _citation(line: str) -> tuple[str, dict[str, str]] | None:
    """One line of a citation list as its number and a source, if that is all it is."""
    item = _ITEM.fullmatch(line.rstrip())
    if not item or item.start(3) == len(line) - len(line.lstrip()):
        return None
    words = item[3]
    title = plain_text(words)
    targets = [link.target for link in find_links(words) if link.style == "inline"]
    urls = re.findall(r"<?(https?://[^\s<>]*[^\s<>.,;])>?", title)
    if len({*targets, *urls}) > 1:
        return None
    title = re.sub(r"<?https?://[^\s<>]*>?", "", title).strip(" -:,") if urls else title
    source = {"resource": next(iter([*targets, *urls]), title)}
    if title and title != source["resource"]:
        source["title"] = title
    return item[1] or item[2] or "", source


def _as_footnote(body: str, number: str, name: str) -> str:
    """A body in which each mark such as `[1]` outside code refers to the footnote `name`."""
    pattern = rf"{LITERAL}|(?P<mark>(?<![\w\]])\[{number}\](?![(:\[]))"
    for found in reversed(list(re.finditer(pattern, blank_code(body)))):
        if found["mark"]:
            body = f"{body[: found.start()]}[^{name}]{body[found.end() :]}"
    return body
