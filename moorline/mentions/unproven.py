"""Names that a change took out of the code altogether, and that only a search of the text finds.

Either the project defined the name and a page has it only in running text, which is judged as any
mention is and warns at the least. Or a page documents the name, and the code had it only in a
comment, a message or a completion script, which only warns.
"""

import re
from collections.abc import Container, Iterator
from itertools import filterfalse

from moorline.code.languages.table import language_of
from moorline.graph.prose.codebase import is_aside
from moorline.graph.prose.owners import is_of_others
from moorline.graph.prose.pages import Pages
from moorline.mentions.ambient import is_ambient
from moorline.mentions.borrowed import is_borrowed
from moorline.mentions.edits import Edits
from moorline.mentions.gone import gone_in, judge
from moorline.mentions.growth import FEWEST_LISTED
from moorline.mentions.parsers import is_completion
from moorline.mentions.records import Gone
from moorline.mentions.survival import Loss
from moorline.mentions.traces import flags_in, lives_on
from moorline.text.prose.excuses import says_gone
from moorline.text.prose.records import Mention, Passage
from moorline.text.prose.roles import is_instructions
from moorline.text.prose.shapes import ADDRESS, FRAME, TITLED_LINK, words_in

_UNSEEN = (
    rf"{TITLED_LINK}|{ADDRESS}|{FRAME}|(?s:<!--.*?-->|\{{/\*.*?\*/\}})"
    r'|\]\([^()\s]*\)|\{:? ?#[^{}\n]*\}|<a\s[^<>]*>|\bid="[^"\n]*"'
    r"|(?s:```(?:diff|patch)\b.*?```)"
    r"|(?m:^\.\.(?: (?:version\w+|deprecated)::| (?!\S+::|_)|$).*(?:\n(?:[ \t].*)?)*)"
)
_BEFORE_AND_AFTER = r"(?ims)(?:#|//) *(?:before|old)\W*(?:v?\d[^\n]*)?$.*?(?:#|//) *(?:after|new)\b"
_LONG = 8
_OF_A_TYPE = frozenset(
    "action args bytes config context entry error event exception id info item job key kind meta "
    "mode module options params request response result settings spec state type value".split()
)
"""A product, such as PowerShell or GitHub, seldom has a name that ends in one of these words."""
_OF_A_PART = r"[a-z](?:[A-Z][a-z]+[eo]r|Service|Client|Store)$"
"""A product may end so, as NetworkManager does, but seldom in a page about the code."""
_AS_A_CLASS = (
    r"\b(?i:(?:rais|instantiat)(?:es?|ing)|(?:throw|subclass)(?:e?s|ing)?|class)\s+(?:an?\s+)?{0}\b"
    r"|\b{0}\]?(?:\(\S+\))?\s+(?:class|subclass|exception|interface|struct|trait)\b"
    r"|\[{0}\]\([^()\s]+[#.]{0}(?:\.html)?\)"
)


def all_gone_in(edits: Edits, pages: Pages) -> list[Gone]:
    """What `gone_in` finds, and what only the search of the text does."""
    gone = list(gone_in(edits, pages))
    gone += _unproven(edits, pages, {(each.page, each.name) for each in gone})
    return [each for each in gone if not _is_beside_its_successor(edits, pages, each)]


def _is_beside_its_successor(edits: Edits, pages: Pages, gone: Gone) -> bool:
    """Whether a line, or an example of before and after, has both names. It tells of the rename."""
    if gone.successor is None or gone.mention.kind in ("link", "package", "program"):
        return False
    is_as_it_was = gone.page not in edits.change.paths
    if is_as_it_was and any(edits.before.using(gone.successor.name)):
        return False  # The page had the other word for something else, as the code did.
    line = gone.mention.line
    for passage in (p for p in pages.page(gone.page).passages if p.start <= line <= p.end):
        new = gone.mention.kind, gone.successor.name
        lines = {m.line for m in passage.mentions if (m.kind, m.name) == new}
        if gone.mention.form == "example":
            return bool(lines and re.search(_BEFORE_AND_AFTER, passage.text))
        return line in lines
    return False


def _unproven(edits: Edits, pages: Pages, reported: Container[tuple[str, str]]) -> Iterator[Gone]:
    """`reported` has each page and name about which the other rules have something to say."""
    for path in filterfalse(is_aside, edits.paths):
        programs = flags_in(edits.differing_text(path)[0])
        for name in sorted(edits.dropped(path)):
            holders = [
                p
                for p in pages.holding([name])
                if pages.is_checked(p) and (p, name) not in reported
            ]
            if not holders or is_ambient(edits.after, name) or edits.is_vendored(path):
                continue
            if not lives_on(edits, name, programs.get(name, "")):
                yield from _of_name(edits, pages, path, name, holders)


def _of_name(
    edits: Edits, pages: Pages, path: str, name: str, holders: list[str]
) -> Iterator[Gone]:
    lost = (each for each in edits.lost_from(path) if each.symbol.name.rpartition(".")[2] == name)
    losses = [Loss(edits, each, edits.after) for each in lost]
    if any(map(_was_offered, losses)) and name not in edits.before.names(path).imports:
        what, doubt = f"`{name}`", "it does not write the name as code"
        for page in holders:
            is_type = any(_is_a_type(pages, page, loss) for loss in losses)
            for passage, mention in _in_running_text(pages, page, name, is_type):
                is_ours = is_type or _can_only_be_ours(edits, mention)
                offered = losses if is_ours else ()
                judged = (judge(loss, pages, passage, mention) for loss in offered)
                yield next(filter(None, judged), Gone(page, mention, what, path, None, 0, doubt))
    was_a_remark = language_of(path) and name not in edits.before.names(path).words
    if not losses and (was_a_remark or is_completion(edits.before, path)):
        what, doubt = f"the code's last reference to `{name}`", "the name may be another program's"
        for page in holders:
            for passage, mention in pages.claims(page):
                if mention.name == name and _is_documented(edits, passage, mention):
                    yield Gone(page, mention, what, path, None, 0, doubt)


def _can_only_be_ours(edits: Edits, mention: Mention) -> bool:
    """Whether a word in a sentence is no product such as macOS, no part of another library, and
    no private name that a traceback shows."""
    root, code = mention.owner.partition(".")[0], edits.before
    if root and root not in ("option", "options", "opts", "config"):
        return code.has_module(root) or bool(code.lineage(root).names)
    return bool(re.match(r"[^\W_]+_|[a-z]{2,}[A-Z][a-z]|--", mention.name))


def _is_a_type(pages: Pages, page: str, loss: Loss) -> bool:
    """Whether a word such as StatsManager means the class, and not a product that it was named
    after. A page for contributors describes the code, so there its ending is enough."""
    kind, name = loss.symbol[:2]
    if _is_ascribed_to_another(loss, loss.now.text(page)):
        return False
    if kind == "class" and pages.is_for_contributors(page) and re.search(_OF_A_PART, name):
        return True
    # In Go and C#, any field is spelled so, and is often named after a library's.
    is_member = kind == "member" and not loss.path.endswith((".go", ".cs"))
    is_variant = is_member and re.fullmatch(r"(?:[A-Z][a-z]+){3,}", name)
    return bool(kind == "class" or is_variant) and _is_coined(loss, page)


def _is_ascribed_to_another(loss: Loss, page: str) -> bool:
    """Whether a page says whose a type is, as in "a Kubernetes CronJob"."""
    name, code = re.escape(loss.symbol.name), loss.now
    brands = re.findall(rf"[a-z,] ([A-Z][a-z]+|[A-Z]{{3,}})(?:'s)? {name}\b", page)
    before = re.findall(rf"(?:[\w'-]+ ){{1,4}}(?={name}\b)", page)
    return any(not code.is_own_program(brand.lower()) for brand in brands) or any(
        code.is_dependency(word.lower()) for word in re.findall(r"[\w-]{4,}", " ".join(before))
    )


def _is_coined(loss: Loss, page: str) -> bool:
    """A product's name is short, or is also in a string, an address or a longer name. So a name of
    two words counts only if it ends as a type's does, or the page treats it as one."""
    name, before, words = loss.symbol.name, loss.edits.before, words_in(loss.symbol.name)
    if len(words) < 2 or any(name in new.name for _, new in loss.edits.gained):
        return False
    if words[-1] in _OF_A_TYPE:
        return True
    if len(words) == 2 and not _is_treated_as_a_class(loss, loss.now.text(page)):
        return False
    is_a_product = any(before.holding([name], name.lower())) or name.lower() in loss.path
    return loss.symbol.is_public and not is_a_product


def _is_treated_as_a_class(loss: Loss, page: str) -> bool:
    """Whether a page says so, or lists the name with classes of its file that end alike, as
    `IntOption`, `BoolOption` and `DirectoryOption` do."""
    name = loss.symbol.name
    classes = {s.name for s in loss.edits.before.names(loss.path).symbols if s.kind == "class"}
    alike = {other for other in classes if words_in(other)[1:] == words_in(name)[1:]}
    listed = alike.intersection(re.findall(r"(?m)^[ \t|*-]*(\w+)", page))
    is_listed = name in listed and len(listed) >= FEWEST_LISTED
    return is_listed or bool(re.search(_AS_A_CLASS.format(re.escape(name)), page))


def _was_offered(loss: Loss) -> bool:
    is_own = loss.symbol.kind not in ("import", "parameter") and not loss.symbol.is_override
    return is_own and loss.is_word_gone and not is_borrowed(loss)


def _in_running_text(
    pages: Pages, path: str, name: str, is_type: bool
) -> Iterator[tuple[Passage, Mention]]:
    """The places of a name in a page that nowhere has it as code, not even to make it up."""
    passages = pages.page(path).passages
    if any(mention.name == name for passage in passages for mention in passage.mentions):
        return
    # Without an owner, a name such as PowerShell is mostly a product.
    may_be_product = re.fullmatch(r"(?:[A-Z][a-z]*)+", name) and not (
        is_type or is_instructions(path)
    )
    owners = "+" if may_be_product else "*"
    sigil = "" if name.isupper() else "$"  # `$service_name` is a variable of nginx or a shell.
    word = re.compile(rf"(?<![\w/<{sigil}-])((?:\w+\.){owners}){re.escape(name)}(?![\w/-])")
    for passage in passages:
        paragraphs = re.split(r"\n\s*\n", passage.text) if name in passage.text else []
        # In a long example or table, the words about one name end with its line.
        near = (
            part
            for paragraph in paragraphs
            for part in (paragraph.split("\n") if paragraph.count("\n") > _LONG else [paragraph])
            if name in part or part.rstrip().endswith(":")
        )
        if paragraphs and not any(map(says_gone, near)):
            shown = re.sub(_UNSEEN, lambda part: "\n" * part[0].count("\n"), passage.text)
            lines = enumerate(shown.split("\n"), passage.start)
            found = [
                Mention("name", name, at, "prose", written[1].rstrip("."))
                for at, text in lines
                if name in text and (written := word.search(text))
            ]
            claims = pages.claims_of(passage._replace(mentions=tuple(found)))
            yield from ((passage, mention) for mention in claims)


def _is_documented(edits: Edits, passage: Passage, mention: Mention) -> bool:
    """Whether a page gives a name an entry of its own, or a flag to no other program."""
    if mention.kind != "flag":
        return mention.is_term and mention.form == "span" and not is_of_others(edits.after, mention)
    if re.match(r"--(?:foo|bar|my)\b", mention.name):
        return False
    programs = {edits.after.as_run(m.owner)[0] for m in passage.mentions if m.name == mention.name}
    return all(map(edits.after.is_own_program, programs - {""}))
