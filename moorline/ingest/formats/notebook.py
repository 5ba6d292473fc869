"""Jupyter notebooks. Nothing in them is run."""

import json
import re
from collections.abc import Iterator
from typing import Any

from moorline.ingest.formats.common import Converted, Refused, blocks
from moorline.ingest.formats.plain import without_local_links
from moorline.text.decoding import readable
from moorline.text.markdown import closed
from moorline.text.strings import code_block

_COLOUR = r"\x1b\[[\d;]*[A-Za-z]"
"""Its last letter would run into a secret that follows, and hide it."""
_PICTURE = r"!\[([^\[\]]*)\]\((?:data|attachment):[^()]*\)"
_OVERWRITTEN = r"(?m)^.*\r(?=.)"
"""What a progress bar showed before its last state."""


def convert(data: bytes) -> Converted:
    """The cells in their order, each with the text that it printed."""
    notebook = json.loads(data)
    if "worksheets" in notebook:
        raise Refused("it has a format from before 2015. Open it in Jupyter, and save it again.")
    markdown = blocks(part for cell in notebook["cells"] for part in _cell(cell))
    markdown, unshown = (re.sub(_COLOUR, "", t) for t in (markdown, "\n".join(_strings(notebook))))
    return Converted(readable(markdown), unshown=unshown)


def _cell(cell: dict[str, Any]) -> Iterator[str]:
    source = "".join(cell["source"])
    if cell["cell_type"] == "markdown":
        yield closed(re.sub(_PICTURE, r"\1", without_local_links(source))).rstrip()
    elif source.strip():
        yield code_block(source.rstrip())
    if printed := "\n".join(filter(None, map(_output, cell.get("outputs", ())))):
        yield f"Output:\n\n{code_block(printed)}"


def _output(output: dict[str, Any]) -> str:
    if output["output_type"] == "error":
        return f"{output['ename']}: {output['evalue']}"
    data = output.get("data", {})
    text = output.get("text") or data.get("text/markdown") or data.get("text/plain", "")
    return re.sub(_OVERWRITTEN, "", "".join(text).rstrip())


def _strings(value: Any) -> Iterator[str]:
    """Every text without JSON's escapes, which would hide a secret."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from [f"{key}: {item}"] if isinstance(item, str) else _strings(item)
    elif isinstance(value, list):
        yield from (text for item in value for text in _strings(item))
    elif isinstance(value, str):
        yield value.rstrip("\n")
