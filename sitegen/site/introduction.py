"""What a project calls itself and says that it is, in its README and its manifests."""

import re
from collections.abc import Iterator
from itertools import chain, islice, pairwise, takewhile

from moorline.kinds.purposes.fields import purpose_fields
from moorline.repo.snapshot import Snapshot
from moorline.store.knowledge import Knowledge
from moorline.text.markdown import block_tokens, first_heading
from moorline.text.secrets import redact
from moorline.text.strings import one_line
from moorline.text.words import keywords

from .settings import read_readme, read_text, readme_in

_NAMES = {
    "package.json": r'"name"\s*:\s*"([^"]+)"',
    "pyproject.toml": r"""(?m)^name\s*=\s*["']([^"']+)""",
    "Cargo.toml": r'(?m)^name\s*=\s*"([^"]+)"',
    "go.mod": r"(?m)^module\s+\S*?([^\s/]+)(?:/v\d+)?\s*$",
}
_DESCRIPTION = r'(?m)^ {0,4}"?description"? *[=:] *"([^"\\\n]+)"'
_TOOLING = r'(?m)^ {0,4}"?name"? *[=:] *"[^"]*\b(?:docs?|website)"'
"""A manifest that only installs what builds the docs."""
_AFTER_INTRODUCTION = r"(?im)^##+ \W*(?:licen[cs]|contribut|sponsor|acknowledg|install|copyright)"
_LINK = r"\[((?:[^\[\]]|\[[^\[\]]*\])*)\](?:\([^()]*\)|\[[^\[\]]*\])?|<?https?://\S+"
_NOT_AN_INTRODUCTION = (
    r"(?i)^(?:\[?!\[|\[!|:::|\.\. )"
    r"|^\W*(?:please|visit|see |check out|for more|pronounced|note\b|warning\b|(?:read|explore) the"
    r"|(?:documentation|source code)\W*:)"
    r"|\b(?:sponsor(?:s|ed)?|supported by the|thanks to|looking for|to announce|join us"
    r"|learn more \[here|(?:documentation|docs) (?:can|is|are|at))\b"
)
"""A badge, a call-out, an appeal or a pointer to somewhere else."""
_DEFINITION = r"\W*(?!This|It\b)([\w.-]+)\W* is (?:an?|the) "
_LONGEST_LEAD_IN = 60
_LONGEST_TITLE = 48
_LONGEST_MOTTO, _LONGEST_TAGLINE = 80, 160
_MOST_PARAGRAPHS, _FEWEST_WORDS = 4, 3
_SENTENCE_END = r"(?<=[\w)*`]{2}[.!?])(?<!\betc\.)(?<!\bvs\.) (?=[A-Z\[`*]|http)"


def introduction(snapshot: Snapshot, readme: str) -> str:
    """The paragraph in which a README says what its folder is, or "".

    A project's may open with a motto, news, a sponsor or the problem that the project solves. Its
    first words are trusted if they start with the project's name, or agree with the manifest.
    """
    first, *later = _introductions(snapshot, readme) or [""]
    if "/" in readme:
        return first
    names = _own_names(snapshot, readme)
    said = keywords(_own_description(snapshot)) - keywords(" ".join(names))
    is_described = len(said) >= _FEWEST_WORDS  # "Kiln monorepo" tests nothing.
    if is_described:
        is_trusted = len(said & keywords(_brief(first))) * 3 >= len(said)
    else:
        is_trusted = bool(re.match(r"[\w*]", first)) and len(first) <= _LONGEST_MOTTO
    if is_trusted or _opens_with(names, first):
        return first
    defining = (text for text in later if _opens_with(names, text, r"[^.]{0,60}? is (?:an?|the) "))
    return next(defining, "" if is_described else first)


def tagline(snapshot: Snapshot, readme: str) -> str:
    """What the project is, in a sentence or two from its README or else its manifest, or ""."""
    return _brief(introduction(snapshot, readme) or _own_description(snapshot))


def _introductions(snapshot: Snapshot, readme: str) -> list[str]:
    paragraphs = map(_without_lead_in, _paragraphs(_opening(read_readme(snapshot, readme))))
    found = islice(filter(_may_introduce, paragraphs), _MOST_PARAGRAPHS)
    # They are shown apart from the definitions of such links.
    link = r"(`[^`]*`)|(?<![\w\]])\[([^\[\]]+)\](?:\[[^\[\]]*\]|(?![(\]]))"
    return [re.sub(link, r"\1\2", text.replace("\\ ", " ")) for text in found]


def _own_names(snapshot: Snapshot, readme: str) -> list[str]:
    found = (re.search(name, read_text(snapshot, file)) for file, name in _NAMES.items())
    names = [name[1].rpartition("/")[2] for name in found if name]
    return names + re.findall(r"^\W*([\w.-]+)\W*$", first_heading(read_readme(snapshot, readme)))


def _opens_with(names: list[str], paragraph: str, then: str = "") -> bool:
    text = re.sub(_LINK, r"\1", paragraph)
    openings = (rf"(?i)[\W_]*(?:welcome to \W*)?{re.escape(n)}(?![^\W_]){then}" for n in names)
    return any(re.match(opening, text) for opening in openings)


def _brief(paragraph: str) -> str:
    """A paragraph's first sentences, without line breaks or a closing pointer to elsewhere."""
    text = one_line(re.sub(r"<br[^<>]*>|<a (?:name|id)=[^<>]*></a>", " ", paragraph))
    kept, *rest = re.split(_SENTENCE_END, text)
    for sentence in takewhile(_may_introduce, rest):
        is_open = kept.count("**") % 2 or kept.count("[") > kept.count("]")
        is_long = len(re.sub(_LINK, r"\1", f"{kept} {sentence}")) > _LONGEST_TAGLINE
        if (is_long or sentence.endswith("…")) and not is_open:
            break
        kept += " " + sentence
    return kept


def _opening(markdown: str) -> str:
    text = re.sub(r"(?s)<!--.*?(?:-->|\Z)", "", markdown)
    return re.split(_AFTER_INTRODUCTION, text[:20_000])[0]


def _paragraphs(markdown: str) -> Iterator[str]:
    """Those outside lists and tables, with the centred ones that are written in HTML."""
    for block, inline in pairwise(block_tokens(markdown)):
        if block.type == "paragraph_open" and block.level < 2:
            yield one_line(inline.content)
        elif block.type == "html_block":
            for text in re.findall(r"(?s)<p\b[^<>]*>(.*?)</p>", block.content):
                yield one_line(re.sub(r"<br[^<>]*>|(<[^<>]*>)", lambda t: " " * (not t[1]), text))


def _without_lead_in(paragraph: str) -> str:
    """A paragraph without a last sentence that only leads to a list or an example."""
    if not paragraph.endswith(":"):
        return paragraph
    earlier = paragraph.rpartition(". ")[0]
    is_an_account = len(paragraph) > _LONGEST_LEAD_IN and not re.match(r"(?i)here|to ", paragraph)
    return earlier + "." if earlier else paragraph[:-1] + "…" if is_an_account else ""


def _may_introduce(paragraph: str) -> bool:
    """Whether a paragraph says something in words of its own, and is no row of links."""
    own = re.findall(
        r"[^\W\d_]{2,}", re.sub(rf"{_LINK}|<a href.*?</a>|<[^<>]*>|&\w+;", " ", paragraph)
    )
    is_sentence = len(own) > len(re.findall(_LINK, paragraph)) and not re.search("[|•·]", paragraph)
    return is_sentence and not re.search(_NOT_AN_INTRODUCTION, paragraph)


def _own_description(snapshot: Snapshot) -> str:
    """What the manifest at the root says that the project is, or ""."""
    texts = (read_text(snapshot, file) for file in _NAMES)
    found = (re.search(_DESCRIPTION, text) for text in texts if not re.search(_TOOLING, text))
    return redact(next((each[1] for each in found if each), ""))


def own_title(knowledge: Knowledge, address: str) -> str:
    """The name that a project gives itself, for a site with no configured title."""
    # Never the folder's name: two clones of one commit must give the same site.
    snapshot = knowledge.snapshot
    root = knowledge.entry("purpose:.")
    if root and purpose_fields(root)["name"]:
        return purpose_fields(root)["name"]
    readme = read_readme(snapshot, readme_in(snapshot, ""))
    heading, opening = first_heading(readme), _opening(readme)
    heading = re.sub(r"\[?!\[.*|<[^<>]*>|[*`]", "", heading).strip()
    # Below a title in HTML or the introduction, a heading is a section's.
    above = re.split(r"(?m)^# |^.+\n=+$", opening)[0]
    said = filter(_may_introduce, _paragraphs(above))
    is_late = "<h1" in above or any(len(text) > _LONGEST_TITLE for text in said)
    if 0 < len(heading) <= _LONGEST_TITLE and "](" not in heading and not is_late:
        return heading
    names = (re.search(name, read_text(snapshot, file)) for file, name in _NAMES.items())
    subjects = (re.match(_DEFINITION, text) for text in _paragraphs(opening))
    named = next((found[1] for found in chain(names, subjects) if found), "")
    return named or address.rpartition("/")[2] or "Project knowledge"
