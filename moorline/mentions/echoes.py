"""The other places of a name, on a page that is proven to mean the lost symbol by it.

An ordinary word such as `limit` needs its owner beside it to be reported. Once one place has that,
the page's other places are stale too, and `fix` must not skip them.
"""

import re
from collections.abc import Iterator, Sequence

from moorline.graph.prose.owners import entry_title, is_of_others, owner_parts
from moorline.graph.prose.pages import Pages
from moorline.mentions.records import Gone
from moorline.mentions.survival import Loss
from moorline.text.prose.excuses import says_gone
from moorline.text.prose.records import Mention, Passage
from moorline.text.prose.shapes import folded, is_distinctive, words_in

_KINDS = ("name", "argument", "key")


def echoes(loss: Loss, pages: Pages, proven: Sequence[Gone]) -> Iterator[Gone]:
    """The mentions that can only mean what some findings on one page do."""
    first = proven[0]
    owners = {part for gone in proven for part in owner_parts(gone.mention)[-1:]}
    passages = pages.page(first.page).passages
    lines = {gone.mention.line for gone in proven if gone.mention.kind == "key"}
    entries = {entry_title(p) for p in passages if any(p.start <= at <= p.end for at in lines)}
    for passage in passages:
        is_proven = any(passage.start <= gone.line <= passage.end for gone in proven)
        if first.mention.kind == "command":
            found = _titles(passage, first.mention)
        elif first.mention.kind in _KINDS and first.mention.name in passage.text:
            found = list(_in_passage(loss, passage, first.mention.name, owners))
            if entry_title(passage) in entries - {""}:  # Its example has shown whose key it is.
                found += (m for m in passage.mentions if _is_bare(m, first.mention.name))
            found += _entries(loss, passage, first.mention.name, is_proven)
        else:
            continue
        claims = pages.claims_of(passage._replace(mentions=tuple(found)))
        yield from (first._replace(mention=mention, certainty=0) for mention in claims)


def _is_bare(mention: Mention, name: str) -> bool:
    is_cited = mention.kind in _KINDS and mention.form == "span"
    return is_cited and mention.name == name and not mention.owner


def _entries(loss: Loss, passage: Passage, name: str, is_proven: bool) -> Iterator[Mention]:
    """An entry such as `.close()`. Beside a proven place, a bare word or a heading is one too."""
    terms = [m for m in passage.mentions if m.is_term and m.name == name]
    entries = [m for m in terms if m.owner == "." or (is_proven and _is_bare(m, name))]
    if is_proven and passage.heading == name and not terms:
        entries = [Mention("name", name, passage.start, "example")]
    if not entries:
        return
    around = folded(" ".join((*passage.trail, passage.text)))
    rivals = (s.owner.partition(".")[0] for _, s in loss.now.symbols(name) if s.owner)
    if not any(folded(rival) in around for rival in rivals):
        yield from entries


def _titles(passage: Passage, command: Mention) -> list[Mention]:
    """A heading that is a subcommand, with or without what stands before it."""
    whole = f" {command.owner} {command.name}"
    if not (passage.heading and whole.endswith(" " + passage.heading)):
        return []
    return [Mention("command", command.name, passage.start, "title", command.owner)]


def _in_passage(loss: Loss, passage: Passage, name: str, owners: set[str]) -> Iterator[Mention]:
    written = [m for m in passage.mentions if m.name == name and m.kind in _KINDS]
    own = [mention for mention in written if not is_of_others(loss.now, mention)]
    yield from (m for m in own if m.kind == "name" and owners.intersection(owner_parts(m)[-1:]))
    if not loss.is_word_gone:
        # `db["pots"].fire()`: the word lives on, but as nothing that could follow a dot.
        members = [m for m in own if m.kind == "name" and m.owner and m.is_call]
        ours = (m for m in members if m.owner == "." or _is_ours(loss, passage, m))
        yield from ours if members and loss.is_no_ones_member else ()
        return
    sure = [mention for mention in own if _is_ours(loss, passage, mention)]
    yield from sure
    # An example may build its options before it passes them.
    yield from (m for m in own if sure and m.kind == "argument" and not m.owner)
    if own == written and not any(m.is_excused for m in own) and not says_gone(passage.text):
        read = {mention.line for mention in written}
        yield from (m for m in _unread(name, passage) if m.line not in read)


def _is_ours(loss: Loss, passage: Passage, mention: Mention) -> bool:
    if owner := owner_parts(mention):
        if owner[-1].lower() in words_in(loss.symbol.owner):  # `retry` for `RetryOptions`.
            return True
        is_telling = is_distinctive(mention.name) or mention.kind != "name"
        return bool(mention.origin) or (is_telling and any(loss.now.using(owner[0])))
    if is_distinctive(mention.name):
        return True
    # An ordinary word must stand among the project's names: `limit` is also a clause of SQL.
    words = loss.edits.before.names(loss.path).words - {mention.name}
    is_among_ours = any(other.name in words for other in passage.mentions)
    return mention.form == "span" and (is_among_ours or passage.heading == mention.name)


def _unread(name: str, passage: Passage) -> Iterator[Mention]:
    """A line that is only the name, and one of an example in a language that is not read."""
    word = re.escape(name)
    is_fenced = is_in_example = False
    for line, text in enumerate(passage.text.split("\n"), passage.start):
        if text.lstrip().startswith("```"):
            is_fenced = not is_fenced
            is_in_example = is_fenced and not re.search("diff|patch", text)
        is_title = line == passage.start and text.strip("# ") == name
        is_listed = re.fullmatch(rf"\s*[-*+] +{word}|#+ .*'{word}'.*", text)
        is_shown = is_in_example and re.search(rf"(?<![\w/.#@-]){word}(?![\w/-]|\.\w)", text)
        if is_title or (is_distinctive(name) and (is_listed or is_shown)):
            yield Mention("name", name, line, "example")
