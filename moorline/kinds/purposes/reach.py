"""What one `.purpose` or README covers: its own folder, and the places below that it names."""

from collections.abc import Iterator

from moorline.core.errors import FormatError
from moorline.core.model import Document, Entry
from moorline.core.paths import basename, fixed_prefix, is_under, normalise, parent
from moorline.kinds.purposes.fields import purpose_fields
from moorline.text.decoding import decode
from moorline.text.placeholders import readme_says_something, says_something


def readme_covers(path: str, data: bytes, names: set[str]) -> bool:
    """Whether a README describes its folder. Listing the file `names` in it is not enough."""
    try:
        return readme_says_something(decode(data), basename(parent(path)), names)
    except FormatError:
        return False


def purpose_reach(document: Document, names: set[str]) -> tuple[bool, set[str], set[str]]:
    """Whether a `.purpose` covers its own folder, and the paths and globs below that it covers."""
    folder = parent(document.path)
    described = [entry for entry in document.entries if _is_described(entry, names)]
    written = [path for entry in described for path in _named_by(entry)]
    mentions = document.data.get("mentions", ())
    written += [path for _, _, path, said in mentions if says_something(said, "", names)]
    places = {
        place for path in {*written} for start in ("", folder) if (place := normalise(path, start))
    }
    globs = {glob for entry in described for glob in entry.globs}
    globs.update(place for place in places if "*" in place)
    return (
        bool(described),
        {place for place in places if _is_below(place, folder)},
        # A glob must name a subfolder: `**` and `**/*.py` say nothing about any one file.
        {glob for glob in globs if _is_below(fixed_prefix(glob), folder)},
    )


def _named_by(entry: Entry) -> Iterator[str]:
    if entry.kind == "purpose":
        return
    yield from entry.files
    yield from (anchor.path for anchor in entry.anchors)
    if entry.kind == "component" and not (entry.files or entry.globs or entry.anchors):
        yield entry.name


def _is_below(path: str, folder: str) -> bool:
    return path != folder and is_under(path, folder)


def _is_described(entry: Entry, names: set[str]) -> bool:
    if entry.kind != "purpose":
        return says_something(entry.description, entry.name, names, least=1)
    folder = basename(parent(entry.path))
    fields = purpose_fields(entry)
    texts = (*fields["context"], *fields["rules"], *fields["notes"])
    return says_something(entry.description, folder, names, least=1) or any(
        says_something(text, folder, names) for text in texts
    )
