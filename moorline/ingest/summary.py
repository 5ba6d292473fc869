"""A model's summary of a document, and how much of it the document bears out."""

import re
from typing import NamedTuple

from moorline.core.chat import Chat, ModelError
from moorline.text.strings import counted, listed, one_line
from moorline.text.wikilinks import name_key
from moorline.text.words import keywords

_PART_SIZE, _MOST_PARTS = 6000, 6
"""A part fits the 4,096 tokens that a local server allows by default."""
_MOST_ENTITIES = 12
_WITH_INVENTED_NUMBER = 0.3
_NUMBER = r"\d+(?:[.,]\d+)*"
_TASK = (
    "Summarise the text in one or two sentences, in its own language, using only what it says. "
    "List the people, organisations, products, places and events that it is about as entities, "
    "spelt as in the text. Give your confidence that the summary is right, from 0 to 100."
)
_REPLY = {
    "type": "object",
    "properties": {
        "summary": {"type": "string", "minLength": 1, "maxLength": 800},
        "entities": {"type": "array", "items": {"type": "string", "maxLength": 80}, "maxItems": 20},
        "confidence": {"type": "integer", "minimum": 0, "maximum": 100},
    },
    "required": ["summary", "entities", "confidence"],
}


class Summary(NamedTuple):
    """What a model said, without the entities that the document does not name."""

    paragraphs: list[str]
    entities: list[str]
    confidence: float
    reason: str
    """How the confidence came about, for the person who reviews the page."""


def summarise(chat: Chat, title: str, text: str) -> Summary:
    """Ask for a summary of each part. Of a long document, an even sample of parts is read."""
    parts = re.findall(rf"(?s).{{1,{_PART_SIZE}}}(?:\n|\Z)|.{{{_PART_SIZE}}}", text)
    taken = min(len(parts), _MOST_PARTS)
    sample = (parts[number * len(parts) // taken] for number in range(taken))
    replies = [chat(_TASK, {"title": title, "text": part}, _REPLY) for part in sample]
    paragraphs = list(dict.fromkeys(filter(None, (one_line(r["summary"]) for r in replies))))
    if not paragraphs:
        raise ModelError("the model's summary is empty")
    source = f"{title}\n{text}"
    offered = {name_key(name): one_line(name) for reply in replies for name in reply["entities"]}
    words = name_key(source)
    entities = [name for key, name in offered.items() if _is_named(key, words)]
    said = " ".join(paragraphs)
    claimed = min(reply["confidence"] for reply in replies) / 100
    used = keywords(said)
    borne_out = len(used & keywords(source)) / max(len(used), 1)
    invented = sorted(_numbers(said) - _numbers(source))
    limits = [claimed, borne_out, len(entities) / len(offered) if offered else 1]
    reason = (
        f"The model gave {claimed:.2f} after reading {taken} of {counted(len(parts), 'part')}. "
        f"The document has {borne_out:.0%} of the summary's words, "
        f"and {len(entities)} of its {counted(len(offered), 'entity', 'entities')}."
    )
    if invented:
        limits.append(_WITH_INVENTED_NUMBER)
        reason += f" It does not have the summary's {listed(invented)}."
    return Summary(paragraphs, entities[:_MOST_ENTITIES], round(min(limits), 2), reason)


def _is_named(name: str, words: str) -> bool:
    """Whether a name is in a text, both as slugs. Some scripts have no spaces between words."""
    return bool(name) and (f"-{name}-" in f"-{words}-" if name.isascii() else name in words)


def _numbers(text: str) -> set[str]:
    return {number.replace(",", "") for number in re.findall(_NUMBER, text)}
