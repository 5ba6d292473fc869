"""How a page says that it names something that is gone on purpose."""

import re
from collections.abc import Iterable, Iterator

from moorline.text.markdown import LITERAL
from moorline.text.prose.records import Block

WHOLE_PAGE = "*"

_GONE = r"(?:removed|renamed|dropped|deleted|replaced|retired|superseded|moved|merged|discontinued)"
_SAYS_GONE = (
    rf"(?i)\b(?:was|were|been|got|we|we've|now) (?:\w+ly |since |also |both |all ){{0,2}}{_GONE}\b"
    rf"|(?<!be )\b{_GONE} (?:in|as of|since|with) (?:[\w-]+ )?\W{{0,2}}v?\d"
    rf"|(?<!be )\b(?:renamed|superseded)\b|(?<!be )(?<!is )(?<!are )\breplaced (?:by|with)\b"
    rf"|[(*\[]{_GONE}\b|^\W*{_GONE}\b|\breplaces (?:the )?(?:old|former|`)|\bis now (?:called"
    rf"|named|`)"
    r"|\bno longer (?:exist|available|support|use[ds]?\b|need|work|accept"
    r"|ha(?:s|ve)\b(?! to)|provid|send|treat)"
    r"|\d (?:removes|drops) support for `|\bprevious to (?:[\w-]+ )?v?\d"
    r"|` (?:has )?moved to\b|\baccepted (?:and|but) ignored\b|\b\d+\.[\dx]+ had\b"
    r"|\b(?:is|are) gone\b|\bformerly\b|(?-i:Previously)\b|\bpreviously(?:,| (?:called|named|known"
    r"|`))|\b(?:you|they|we|users?)(?: also)? had to\b"
    r"|\bused to (?:be|have|live|exist)\b|\bobsolete\b|\b(?:with|since) the removal of\b"
    r"|\b(?:was|were) (?:called|named)\b|\b(?:does not|doesn't|do not|don't) exist any ?more"
    r"|\b(?:prior to|before|until|up to|(?:old|earli)er than) (?:[\w-]+ )?\W{0,2}v?\d+\.[\dx]"
    r"|(?<!or an )(?<!to an )(?<!to a )(?<!against an )(?<!use an )(?<!of )"
    r"\b(?:older|earlier|previous|old|past|prior) (?:\w+ )?(?:versions?|releases?)\b"
)
_CUES = (
    *("removed", "renamed", "dropped", "deleted", "replace", "retired", "superseded", "moved"),
    *("merged", "discontinued", " gone", "no longer", "formerly", "previously", "obsolete"),
    *("used to be", "used to have", "was called", "were called", "was named", "were named"),
    *("is now", "exist any", "used to live", "used to exist", "removal of", "ignored", "had to"),
    *("s support for", "previous to"),
)
_VERSION_CUE = r"\.(?<=\d\.)[\dx]|(?:old|older|earlier|previous|past|prior) (?:\w+ )?(?:vers|rele)"
"""Each match of `_SAYS_GONE` has this or one of `_CUES`, and looking for them is much quicker."""
_PRECEDES_FORMER = (
    r"(?i)\b(?:replace(?:s|ment for)|successor (?:of|to)|there(?:'s| is| are) no|in place of"
    r"|old|former|previous|removed|supersedes|(?<=\()was)\s+(?:the\s+)?[\[*]*$|(?<![\w`])~~$"
)
_FORMER = r"(?i)\W*(?:old|before|(?:previous|former)(?:ly)?)(?: (?:name|option|api|flag|key))?\W*"
_BEFORE_SUCCESSOR = r"(?i)\b(?:renamed\s+(?:\S+\s+)?to|replaced\s+(?:by|with)|use|favou?r\s+of)"
_CONDITION = r"(?i)\b(?:if|when|whether|once|after|that|which|unless)\b[^.,;:]*$"
_COMMENT = r"(?s)<!--(.*?)-->|\{/\*(.*?)\*/\}"


def says_gone(text: str) -> bool:
    """Whether a paragraph tells of a removal or a rename. "If the key was removed" does not."""
    text = " ".join(text.split())
    lower = text.lower()
    if not (any(map(lower.__contains__, _CUES)) or re.search(_VERSION_CUE, lower)):
        return False
    return any(
        not re.search(_CONDITION, text[max(0, found.start() - 40) : found.start()])
        or re.search(r"\d|renamed|^used to", text[found.start() : found.end() + 20])
        for found in re.finditer(_SAYS_GONE, text)
    )


def successors(text: str) -> list[str]:
    """The names that a paragraph which tells of a rename gives as the new ones."""
    return re.findall(_BEFORE_SUCCESSOR + r"\s+`+(?:\w+\.)*([\w-]+)", text)


def is_superseded(before: str) -> bool:
    """Whether the words before a mention make it a thing of the past, as "the old" does."""
    return bool(re.search(_PRECEDES_FORMER, before[-40:]))


def heads_former_names(header: str) -> bool:
    """Whether a table's column is headed "Old name" or the like."""
    return bool(re.fullmatch(_FORMER, header))


def silenced(blocks: Iterable[Block]) -> Iterator[str]:
    """The names after `moorline: ignore` in a page's comments, or `WHOLE_PAGE`."""
    for block in blocks:
        if block.kind == "code" or "moorline" not in block.text.lower():
            continue
        text = re.sub(LITERAL, lambda found: "" if found["code"] else found[0], block.text)
        comments = [text] if block.kind == "comment" else map("".join, re.findall(_COMMENT, text))
        for comment in comments:
            if found := re.match(r"(?is)\s*moorline[:\s-]+ignore(-page)?\b:?(.*)", comment):
                names = re.findall(r"[^\s,`'\"]+", found[2])
                yield from names if names and not found[1] else [WHOLE_PAGE]
