"""Pins: what an anchor's code looked like when someone last vouched for it, and why."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from moorline.core.errors import FormatError
from moorline.core.model import Document, Entry, problem
from moorline.text.decoding import conflict_line, decode

FOLDER = ".moorline/pins"
VERSION = 1

_KEY = r"\d{1,9}:(?:[0-9a-f]{6})?:[0-9a-f]+"
_WINDOWS = ("code", "comment", "text")
_KINDS = ("file", "symbol", "definition", *_WINDOWS)
_RESTORE = "Restore it with `git restore`; pins are written by `moorline anchors accept`."
_WORDING = ("value", "enforcement", "context", "rules", "prompt", "choices", "correct")


class Part(NamedTuple):
    """One stretch of a file that an anchor names. `schemas/pin.json` describes each field."""

    kind: str
    start: int
    end: int
    code: str
    text: str = ""
    name: str = ""
    plain: bool = False
    sketch: str = ""
    clue: str = ""
    siblings: tuple[str, ...] = ()
    copies: int = 1
    nth: int = 0
    twins: tuple[str, ...] = ()
    scope: str = ""
    depth: int = 0
    before: str = ""
    after: str = ""
    covers: tuple[str, ...] = ()
    tokens: str = ""

    @property
    def is_window(self) -> bool:
        """Whether the part has no name, so that it is found by its content and its neighbours."""
        return self.kind in _WINDOWS


class Pin(NamedTuple):
    """The record for one anchor of one entry. `file` is its own path, and is not stored."""

    entry: str
    anchor: str
    path: str
    parts: tuple[Part, ...]
    reason: str = ""
    contested: bool = False
    wording: str = ""
    value: str = ""
    scheme: int = 0
    blob: str = ""
    sketch: str = ""
    clue: str = ""
    essence: str = ""
    outer_essence: str = ""
    passages: str = ""
    skips: str = ""
    file: str = ""

    @property
    def code(self) -> str:
        """The fingerprints of all that was vouched for."""
        return " ".join(part.code for part in self.parts)


_BLANK_PIN, _BLANK_PART = Pin("", "", "", ()), Part("", 0, 0, "")


def read(path: str, data: bytes, root: str) -> Document:
    """Read a pin file. One with conflict markers is an error, and its anchor counts as drifted."""
    if not path.endswith(".json"):
        return Document(path)
    text = decode(data)
    line = conflict_line(text)
    pin = merge_conflict(text) if line else parse(text)
    message, fix = "two branches re-pinned this anchor", "Run `moorline fix`, then review it."
    problems = (problem("pin-invalid", path, line, message, fix),) if line else ()
    keys = ("pin:" + pin.entry, "pinned:" + pin.anchor, "path:" + pin.path)
    return Document(path, (), problems, keys, {"entry": pin.entry, "pin": pin})


def pin_of(document: Document | None) -> Pin | None:
    """The pin that a document holds."""
    if document is None or "pin" not in document.data:
        return None
    entry, anchor, path, parts, *rest = document.data["pin"]
    return Pin._make(
        (entry, anchor, path, tuple(map(Part._make, parts)), *rest[:-1], document.path)
    )


def parse(text: str) -> Pin:
    """A pin from its file's text."""
    import json

    try:
        fields = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise FormatError(
            "a pin is not valid JSON", getattr(error, "lineno", 1), _RESTORE
        ) from None
    version = fields.get("version") if isinstance(fields, dict) else None
    if isinstance(version, int) and version > VERSION:
        raise FormatError(f"this pin has the newer format {version}", 1, "Upgrade Moorline.")
    pin = Pin(**_checked(fields, _BLANK_PIN, required=4))
    parts = tuple(Part(**_checked(part, _BLANK_PART, required=4)) for part in pin.parts)
    if not parts or not all(map(_is_sound, parts)) or not re.fullmatch("[0-9a-f]*", pin.blob):
        raise FormatError("a pin's fingerprints are malformed", 1, _RESTORE)
    return pin._replace(parts=parts, file="")


def _checked(fields: Any, blank: Pin | Part, required: int) -> dict[str, Any]:
    if not isinstance(fields, dict):
        raise FormatError("a pin and each of its parts is a JSON object", 1, _RESTORE)
    found = {}
    for number, (name, default) in enumerate(zip(blank._fields, blank, strict=True)):
        if number < required or name in fields:
            value = fields.get(name)
            found[name] = tuple(value) if isinstance(value, list) else value
            if type(found[name]) is not type(default):
                raise FormatError(f"a pin's `{name}` is absent or of the wrong type", 1, _RESTORE)
    return found


def _is_sound(part: Part) -> bool:
    keys = (part.text, *((part.code, part.before, part.after) if part.is_window else ()))
    return (
        part.kind in _KINDS
        and 1 <= part.start <= part.end
        and part.nth >= 0
        and bool(re.fullmatch(r"(\d{1,9}:[0-9a-f]+)?", part.tokens))
        and all(re.fullmatch(_KEY, key) for key in keys)
        and all(isinstance(name, str) for name in (*part.siblings, *part.twins, *part.covers))
    )


def render(pin: Pin) -> str:
    """The text of a pin's file, with the fields for reviewers first and one line per part."""
    import json

    def line(value: object) -> str:
        text = json.dumps(value, ensure_ascii=False)
        return json.dumps(value) if re.search("[\ud800-\udfff]", text) else text

    fields = {"version": VERSION} | _without_defaults(pin._replace(file=""))
    del fields["parts"]
    parts = ",\n".join("    " + line(_without_defaults(part)) for part in pin.parts)
    rows = "".join(f'  "{name}": {line(value)},\n' for name, value in fields.items())
    return f'{{\n{rows}  "parts": [\n{parts}\n  ]\n}}\n'


def _without_defaults(record: Pin | Part) -> dict[str, Any]:
    defaults = record._field_defaults
    return {name: v for name, v in record._asdict().items() if defaults.get(name, None) != v}


def merge_conflict(conflict: str) -> Pin:
    """Merge both sides of a conflict into one pin, marked contested until someone reviews it."""
    hunk = r"(?ms)^<{7} .*?\n(.*?)(?:^\|{7}(?: .*?)?\n.*?)?^={7}\n(.*?)^>{7} .*?(?:\n|\Z)"
    ours, theirs = (parse(re.sub(hunk, side, conflict)) for side in (r"\1", r"\2"))
    reasons = dict.fromkeys(filter(None, (ours.reason, theirs.reason)))
    return ours._replace(contested=True, reason=" | ".join(reasons))


def file_prefix(entry_id: str) -> str:
    """How the path of each of an entry's pins starts."""
    words = re.findall("[a-z0-9]+", entry_id.lower())
    return f"{FOLDER}/{'-'.join(words)[-60:].lstrip('-') or 'entry'}-"


def wording_of(entry: Entry) -> str:
    """A hash of what an entry says. Its id, anchors, layout and punctuation are not part of it."""
    said = [entry.description, entry.body, *(str(entry.fields.get(key) or "") for key in _WORDING)]
    # An entry without a title of its own is called after its id or its file.
    if not any(entry.title in known for known in (entry.id, entry.path, entry.body)):
        said.append(entry.title)
    return words_hash(" ".join(said))


def words_hash(text: str) -> str:
    """A hash of the words of a text, without its comments, letter case and punctuation."""
    from moorline.code.outline import text_fingerprint

    text = re.sub(r"(?s)<!--.*?-->", "", text)
    return text_fingerprint(re.findall(r"\w+|[<>=%]|-(?=\d)", text.casefold()))[:12]
