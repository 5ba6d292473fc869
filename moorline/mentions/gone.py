"""`mention-gone`: the mentions of what one change removed or renamed."""

import re
from collections.abc import Iterator

from moorline.code.names.manifests import tool_of
from moorline.core.paths import basename, parent
from moorline.graph.prose.codebase import is_aside
from moorline.graph.prose.pages import Pages
from moorline.mentions import gone_names
from moorline.mentions.doubts import doubt_about, handover
from moorline.mentions.echoes import echoes
from moorline.mentions.edits import Edits
from moorline.mentions.gone_addresses import lost_addresses
from moorline.mentions.gone_choices import lost_choices
from moorline.mentions.gone_entries import lost_entries
from moorline.mentions.gone_extras import lost_extras
from moorline.mentions.gone_file_names import lost_file_names
from moorline.mentions.gone_flags import PYTEST_PLUGIN, flag_certainty
from moorline.mentions.gone_imports import lost_imports
from moorline.mentions.gone_letters import lost_letters
from moorline.mentions.gone_listed import listed_members
from moorline.mentions.gone_members import owner_name
from moorline.mentions.gone_packages import renamed_packages
from moorline.mentions.gone_paths import PathJudge, search_words
from moorline.mentions.gone_scripts import script_certainty
from moorline.mentions.gone_strings import lost_strings
from moorline.mentions.gone_subcommands import command_certainty
from moorline.mentions.gone_targets import lost_targets
from moorline.mentions.gone_variables import lost_variables
from moorline.mentions.headings import lost_headings
from moorline.mentions.nouns import as_defined, as_mentioned
from moorline.mentions.quotations import pointed_at
from moorline.mentions.records import Gone, Successor
from moorline.mentions.survival import Loss
from moorline.mentions.traces import last_traces
from moorline.repo.words import words_of
from moorline.text.prose.records import Mention, Passage
from moorline.text.prose.roles import is_shipped
from moorline.text.prose.shapes import folded, is_distinctive, with_derived

_MEMBERS = ("method", "member", "tag", "key")
_FLAG_SOURCES = ("member", "tag", "key", "literal", "parameter")


def gone_in(edits: Edits, pages: Pages, is_elsewhere: bool = False) -> Iterator[Gone]:
    """Every mention that a change leaves behind. One mention may be given for several reasons."""
    for path in edits.paths:
        words = edits.words_at_stake(path)
        if is_aside(path) and not (tool_of(path) or basename(path) == PYTEST_PLUGIN):
            # Of a test or an example, only a name that is gone altogether can matter.
            words = set(filter(is_distinctive, words - set(words_of(edits.after.text(path)))))
        words |= edits.dropped(path)
        if pages.may_hold(with_derived(words)) and not edits.is_vendored(path):
            for lost in edits.lost_from(path):
                yield from _of_loss(Loss(edits, lost, edits.after), pages)
            yield from last_traces(edits, pages, path)
            yield from lost_strings(edits, pages, path)
            yield from lost_choices(edits, pages, path)
            yield from lost_file_names(edits, pages, path)
        yield from lost_letters(edits, pages, path)
    modules = (*lost_entries(edits, pages), *renamed_packages(edits, pages))
    renamed = {(gone.page, gone.mention.line): gone for gone in modules}
    yield from renamed.values()
    yield from (g for g in lost_imports(edits, pages) if (g.page, g.mention.line) not in renamed)
    yield from lost_extras(edits, pages)
    yield from lost_targets(edits, pages)
    yield from _of_paths(edits, pages)
    if not is_elsewhere:  # No link leads to a heading in another repository.
        yield from lost_headings(edits, pages)


def _of_loss(loss: Loss, pages: Pages) -> Iterator[Gone]:
    symbol = loss.symbol
    if symbol.kind == "letter":
        return
    word = symbol.name.rpartition(" ")[2].rpartition(".")[2]
    phrases = with_derived([word])
    if not any(map(pages.is_checked, pages.holding(phrases))):
        return
    what = as_defined(loss)
    yield from lost_variables(loss, pages, what)
    yield from pointed_at(loss, pages, what)
    if symbol.kind not in ("flag", "command", "script") and not loss.is_undefined:
        # The word lives on, so only a page that also names its owner can be wrong.
        if symbol.kind == "literal":
            return
        yield from listed_members(loss, pages, what)
        module = basename(loss.path.rpartition(".")[0].removesuffix("/__init__"))
        phrases = {f"{word} {owner_name(loss) or module}"}
        if symbol.is_public and (symbol.kind in _MEMBERS or loss.is_uncallable):
            phrases = with_derived([word])  # An example may leave the owner's name out.
    for page in pages.holding(phrases):
        found = list(filter(None, (judge(loss, pages, *claim) for claim in pages.claims(page))))
        yield from found
        if proven := [gone for gone in found if not gone.doubt]:
            yield from echoes(loss, pages, proven)


def judge(loss: Loss, pages: Pages, passage: Passage, mention: Mention) -> Gone | None:
    """A mention as gone, if it is of this lost symbol and nothing stands in for that."""
    symbol = loss.symbol
    if not could_mean(mention, symbol.kind, symbol.name):
        return None
    for_contributors = pages.is_for_contributors(passage.path) and not is_shipped(passage.path)
    if mention.kind == "flag":
        dashed = mention._replace(name="--" + mention.name.lstrip("-"))
        is_read = dashed == mention or loss.path.endswith(".go")  # Go's `flag` takes one dash too.
        certainty = is_read and flag_certainty(loss, passage, dashed)
    elif mention.kind == "command":
        certainty = command_certainty(loss, passage, mention)
    elif symbol.kind == "script":
        certainty = script_certainty(loss, passage, mention, for_contributors)
    elif mention.name != symbol.name and any(loss.other_spellings(mention.name)):
        return None
    else:
        certainty = gone_names.certainty(loss, passage, mention, for_contributors)
    if not certainty or _is_only_alike(loss, passage, mention):
        return None
    successor = loss.successor
    if successor and "-" + mention.name == symbol.name:
        successor = successor._replace(name=successor.name[1:])
    elif successor and mention.name != symbol.name:  # It is spelled in another style here.
        successor = Successor(successor.name)
    doubt = doubt_about(loss, passage, mention, for_contributors) if certainty < 3 else ""
    doubt = doubt or ("" if symbol.kind == "script" else handover(loss))
    what = as_mentioned(loss, mention)
    return Gone(passage.path, mention, what, loss.path, successor, certainty, doubt)


def _is_only_alike(loss: Loss, passage: Passage, key: Mention) -> bool:
    """Whether a key that differs from a lost field in its first letter still has a field, as a
    decoder ignores case, or stands beside no other field of that type, or in a file for Docker
    Compose or Kubernetes."""
    field = loss.symbol.name
    if key.kind != "key" or key.name == field or _capitalised(key.name) != field:
        return False
    symbols = loss.now.names(loss.path).symbols
    fields = {symbol.name.lower() for symbol in symbols if symbol.owner == loss.symbol.owner}
    keys = {other.name.lower() for other in passage.mentions if other.kind == "key"}
    is_of_compose = key.owner.startswith("services.") or "apiversion" in keys
    return is_of_compose or key.name.lower() in fields or fields.isdisjoint(keys)


def could_mean(mention: Mention, kind: str, name: str) -> bool:
    """Whether a mention is spelled as a symbol of some kind would be."""
    if kind in ("flag", "script"):
        return mention.kind == kind and name in (mention.name, "-" + mention.name)
    if kind == "command":
        return mention.kind == kind and mention.name == name.rpartition(" ")[2]
    if mention.kind == "flag" or (mention.kind == "key" and mention.name != name):
        is_derived = "-" in mention.name and folded(mention.name) == folded(name)
        is_derived = is_derived and mention.name.islower()
        # Go's decoders fill a field `MaxHeat` from the key `maxHeat`.
        is_derived = is_derived or (mention.kind == "key" and _capitalised(mention.name) == name)
        return kind in _FLAG_SOURCES and (is_derived or _ends_with(mention, name))
    if mention.kind not in ("name", "argument", "key") or (mention.kind, kind) == ("key", "class"):
        return False
    return mention.name == name or _ends_with(mention, name)


def _capitalised(name: str) -> str:
    return name[0].upper() + name[1:]


def _ends_with(mention: Mention, key: str) -> bool:
    """Whether a page has a nested key, maybe below a section that the code leaves out."""
    return "." in key and f".{mention.shown}".endswith("." + key)


def _of_paths(edits: Edits, pages: Pages) -> Iterator[Gone]:
    paths = PathJudge(edits.change, pages, edits.after)
    if not paths.removed:
        return
    phrases = {phrase for path in paths.removed for phrase in search_words(path)}
    # A glob names a folder or an extension, and never the file that matched it.
    globbed = {basename(parent(path)) or path.rpartition(".")[2] for path in paths.removed}
    globbed |= {
        f"{key} {path.rpartition('.')[2]}"
        for path in paths.removed
        for key in ("globs", "paths", "applyTo")
    }
    with_globs = (p for p in pages.holding(globbed) if re.search(rb"/\*|\*\.\w", _bytes(pages, p)))
    moved = filter(pages.is_page, edits.change.renames.values())
    for page in sorted({*pages.holding(phrases), *with_globs, *moved}):
        for _, mention in pages.claims(page):
            if mention.kind in ("path", "link") and (gone := paths.gone(page, mention)):
                yield gone
        yield from lost_addresses(paths, pages, edits.after, page)


def _bytes(pages: Pages, path: str) -> bytes:
    return pages.knowledge.snapshot.read(path) or b""
