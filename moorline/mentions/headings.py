"""Links to the headings and labels that a change took out of a page."""

import re
from collections import Counter
from collections.abc import Iterator

from moorline.core.paths import is_under, parent
from moorline.graph.prose.pages import Pages
from moorline.graph.prose.paths import locate
from moorline.mentions.edits import Edits
from moorline.mentions.gone_paths import search_words
from moorline.mentions.records import Gone, Successor
from moorline.text.decoding import decode_or_empty
from moorline.text.prose.records import Passage
from moorline.text.prose.shapes import fragment_key, inserted_parts
from moorline.text.source import decode

_TARGET = (
    r"(?m)^ *(?:#.*|\.\. _.*|\(.*\)=|.+(?=\n[-=~^*+#\"'`]{3}))"
    r"|\{:? ?(?:\.[\w-]+ +)*#.*|\b(?:id|name)=\S+"
)


def lost_headings(edits: Edits, pages: Pages) -> Iterator[Gone]:
    """The links that led to a part of a page, and now lead to its top or nowhere."""
    before = Pages(pages.knowledge.of(edits.change.base))
    for path in filter(pages.is_page, edits.change.paths):
        if not _may_have_lost_target(edits.before.text(path), edits.after.text(path)):
            continue
        if edits.change.head.blob(path):
            yield from _of_fragments(dict(lost_fragments(before, pages, path)), path, pages)
        for label in set(before.page(path).labels) - set(pages.page(path).labels):
            holders = list(pages.holding([label, "_" + label]))  # Declared as `.. _label:`.
            if not any(label in pages.page(holder).labels for holder in holders):
                for page in holders:
                    for _, mention in pages.claims(page):
                        if mention.kind == "label" and mention.name == label:
                            yield Gone(page, mention, f"the label `{label}`", path, None, 3)


def _may_have_lost_target(old: str, new: str) -> bool:
    """Whether a page lost a line that looks like a heading or a label. Most edits lose none."""
    return bool(Counter(re.findall(_TARGET, old)) - Counter(re.findall(_TARGET, new)))


def _of_fragments(lost: dict[str, tuple[str, str]], path: str, pages: Pages) -> Iterator[Gone]:
    for page in sorted({path, *pages.holding(search_words(path))}) if lost else ():
        written = re.findall(r"#([^\s)>\"']+)", decode(pages.knowledge.snapshot.read(page) or b""))
        if all(fragment_key(fragment) not in lost and "%" not in fragment for fragment in written):
            continue
        for _, mention in pages.claims(page):
            target, _, fragment = mention.name.partition("#")
            if mention.kind != "link" or fragment_key(fragment) not in lost:
                continue
            if mention.form == "included":
                continue  # Its fragment may name a marked region.
            place = locate(pages.knowledge.snapshot, mention, page)
            if place == path or (
                place
                and is_under(path, place)
                and parent(path) == place
                and len(search_words(path)) > 1
            ):
                new = heading_successor(fragment, *lost[fragment_key(fragment)])
                successor = new and new._replace(name=f"{target}#{new.name}")
                yield Gone(page, mention, f"the heading `#{fragment}`", path, successor, 3)


def lost_fragments(before: Pages, after: Pages, path: str) -> Iterator[tuple[str, tuple[str, str]]]:
    """The headings and anchors that a page no longer has. Where another heading took the place of
    one, both titles go with it."""
    old, new = before.page(path), after.page(path)
    had, has = (
        inserted_parts(decode_or_empty(side.knowledge.snapshot.read(path) or b""))
        for side in (before, after)
    )
    if new.problem or has - had:
        return  # The heading may now come from a file that the page includes.
    sections = [[p for p in page.passages if p.heading] for page in (old, new)]
    titles = {section.heading for section in sections[0]}
    pairs = {
        fragment_key(was.heading): (was.heading, now.heading)
        for was, now in (
            zip(*sections, strict=True) if len(sections[0]) == len(sections[1]) else ()
        )
        if now.heading not in titles and _says_the_same(was, now)
    }
    for key in set(old.fragments) - set(new.fragments) - {""}:
        yield key, pairs.get(key, ("", ""))


def _says_the_same(was: Passage, now: Passage) -> bool:
    """Whether a section kept half of its words, and is not another one in the same place."""
    old, new = (set(section.text.partition("\n")[2].split()) for section in (was, now))
    return 2 * len(old & new) >= min(len(old), len(new))


def heading_successor(fragment: str, was: str, now: str) -> Successor | None:
    """The fragment of a heading's new title. Site generators differ on punctuation, so it is
    certain only for a title of plain words, or where one word took the place of another."""
    from moorline.text.markdown import heading_ids

    if not now:
        return None
    if re.fullmatch(r"[A-Za-z][A-Za-z0-9 ]*", now):
        return Successor(heading_ids([now])[0], True)
    old, new = (re.split(r"([a-z0-9_]+)", title.lower()) for title in (was, now))
    changed = {pair for pair in zip(old, new, strict=False) if pair[0] != pair[1]}
    if len(old) == len(new) and len(changed) == 1:
        word, other = changed.pop()
        keeps_its_signs = re.fullmatch(r"\w+" if "_" in word else "[a-z0-9]+", other)
        if word.isidentifier() and keeps_its_signs and fragment.count(word) == old.count(word):
            return Successor(fragment.replace(word, other), True)
    return Successor(heading_ids([now])[0])
