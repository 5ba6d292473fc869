"""The other places of a name, on a page that is proven to mean the lost symbol by it.

An ordinary word such as `limit` needs its owner beside it to be reported. Once one place has that
and the code has lost the word, the page's other places are stale too, and `fix` must not skip them.
"""

import re
from collections.abc import Iterator

from moorline.graph.prose.owners import is_of_others, owner_parts
from moorline.graph.prose.pages import Pages
from moorline.mentions.records import Gone
from moorline.mentions.survival import Loss
from moorline.text.prose.excuses import says_gone
from moorline.text.prose.records import Mention
from moorline.text.prose.shapes import is_distinctive

_KINDS = ("name", "argument", "key")


def echoes(loss: Loss, pages: Pages, proven: Gone) -> Iterator[Gone]:
    """The mentions on the page of `proven` that can only mean the same thing."""
    name = proven.mention.name
    if proven.mention.kind not in _KINDS or not loss.is_word_gone:
        return
    for passage in pages.page(proven.page).passages:
        written = [mention for mention in passage.mentions if mention.name == name]
        found = [mention for mention in written if _is_ours(loss, mention)]
        if not any(mention.is_excused or not _is_ours(loss, mention) for mention in written):
            found += _unread(name, passage.text, passage.start, {m.line for m in written})
        claims = pages.claims_of(passage._replace(mentions=tuple(found)))
        yield from (proven._replace(mention=mention, certainty=0) for mention in claims)


def _is_ours(loss: Loss, mention: Mention) -> bool:
    if mention.kind not in _KINDS or is_of_others(loss.now, mention):
        return False
    if is_distinctive(mention.name):
        return True
    owner = owner_parts(mention)
    if not owner:
        return mention.form == "span"
    return mention.form != "string" and (bool(mention.origin) or any(loss.now.using(owner[0])))


def _unread(name: str, text: str, first: int, read: set[int]) -> Iterator[Mention]:
    """A heading that is only the name, and lines of an example in a language that is not read."""
    if says_gone(text):
        return
    alone = re.compile(rf"(?<![\w/.#@-]){re.escape(name)}(?![\w/-]|\.\w)")
    is_in_example = False
    for line, words in enumerate(text.split("\n"), first):
        is_in_example ^= words.lstrip().startswith("```")
        is_title = line == first and words.strip("# ") == name
        is_shown = is_in_example and is_distinctive(name) and alone.search(words)
        if line not in read and (is_title or is_shown):
            yield Mention("name", name, line, "example")
