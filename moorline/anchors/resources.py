"""Lets a page's `resource` fields follow a file that was renamed, as its anchor does."""

from collections.abc import Mapping

from moorline.text.frontmatter import span
from moorline.text.links import relative_link, resolve, split_target
from moorline.text.yamledit import in_frontmatter, replace_scalars
from moorline.text.yamltree import parse_tree


def with_resources_moved(path: str, moves: Mapping[str, str], text: str) -> str:
    """The page at `path`, in which each resource that is a key of `moves` has its new path."""

    def followed(yaml: str) -> str:
        changes = {}
        for _, node in parse_tree(yaml).walk():
            is_resource = node.kind == "scalar" and node.key and node.key.text == "resource"
            if is_resource and (new := moves.get(resolve(node.text, path) or "")):
                fragment = split_target(node.text)[1]
                changes[node.line, node.text] = relative_link(path, new) + fragment
        return replace_scalars(yaml, changes)

    return in_frontmatter(text, followed) if "resource" in text and span(text) else text
