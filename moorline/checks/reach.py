"""What one `.purpose` or README covers: its own folder, and the places below that it names."""

from collections.abc import Iterator

from moorline.checks.substance import readme_says_something, says_something
from moorline.errors import FormatError
from moorline.formats.text import decode
from moorline.model import Document, Entry
from moorline.paths import fixed_prefix, is_under, normalise, parent


def readme_covers(data: bytes, names: set[str]) -> bool:
    """`names` are those of the folder and its files, which say nothing by themselves."""
    try:
        return readme_says_something(decode(data), names)
    except FormatError:
        return False


def purpose_reach(document: Document, names: set[str]) -> tuple[bool, set[str], set[str]]:
    """Whether it covers its own folder, then the paths and the globs that it covers."""
    folder = parent(document.path)
    described = [entry for entry in document.entries if _is_described(entry, names)]
    written = [path for entry in described for path in _named_by(entry)]
    mentions = document.data.get("mentions", ())
    written += [path for _, _, path, said in mentions if says_something(said, names)]
    places = {
        place for path in written for start in ("", folder) if (place := normalise(path, start))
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
        return says_something(entry.description, {*names, entry.name.lower()}, least=1)
    texts = (entry.description, *entry.fields["context"], *entry.fields["rules"])
    return any(says_something(text, names) for text in (*texts, *entry.fields["notes"]))
