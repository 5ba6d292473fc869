"""Other names for tags, from each ARIA folder's `aliases.md`."""

from moorline.knowledge import Knowledge


def aliases(knowledge: Knowledge) -> dict[str, str]:
    """The tag that each lower-case alias stands for. Aliases do not chain."""
    return {
        alias: tag
        for document in knowledge.lookup("tag-aliases")
        for alias, tag, _ in document.data["aliases"]
    }
