"""The blanks that a drafted page opens with, until someone writes it."""

from moorline.core.model import Entry

BLANKS = {
    "procedure": "## Steps\n\n1. TODO",
    "page": "TODO: write the answer.",
    "overview": "TODO: say how these pages fit together.\n",
}


def is_unwritten(page: Entry) -> bool:
    """Whether a page still opens with its blank, however an editor has spaced it."""
    openings = (blank.split() for blank in BLANKS.values())
    return any(page.body.split(maxsplit=len(words))[: len(words)] == words for words in openings)
