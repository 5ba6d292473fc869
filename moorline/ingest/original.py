"""A document as it was given, and its unchanged copy under the wiki's `raw/` folder."""

import hashlib
import os
import re
from itertools import count
from typing import NamedTuple

from moorline.core.paths import join, normalise
from moorline.ingest.formats.common import Refused
from moorline.repo.files import create_file, read_file
from moorline.store.places import ORIGINALS
from moorline.text.decoding import readable
from moorline.text.secrets import redact

_MOST_BYTES = 50 << 20
_ATTRIBUTES = "# Originals keep their bytes, whatever line endings a clone prefers.\n* -text\n"


class Original(NamedTuple):
    """A document's name and content."""

    name: str
    data: bytes
    sha256: str
    path: str
    """Its path in the repository, or "" if it lies outside."""
    origin: str
    """A hash of where it lies. It tells a new version from another document of the same name."""


def read_original(root: str, file: str) -> Original:
    """Read a file that the user named."""
    if os.path.isdir(file):
        raise Refused(f"it is a folder. Name the files in it, as in {os.path.join(file, '*.pdf')}.")
    if re.match(r"(?i)https?://", file):
        raise Refused("it is a web address. Save the document first, and name the file.")
    if not os.path.isfile(file):
        raise Refused("there is no such file.")
    if (size := os.path.getsize(file)) > _MOST_BYTES:
        raise Refused(f"it has {size:,} bytes, over the limit of 50 MiB. Split the document.")
    if not size:
        raise Refused("it is empty.")
    with open(file, "rb") as opened:
        data = opened.read()
    full, inside = os.path.realpath(file), os.path.join(os.path.realpath(root), "")
    path = full.removeprefix(inside).replace(os.sep, "/") if full.startswith(inside) else ""
    name = redact(readable(os.path.basename(file)))
    return Original(name, data, digest(data), path, digest(os.fsencode(path or full))[:12])


def digest(data: bytes) -> str:
    """The SHA-256 of some bytes, as `sha256sum` prints it."""
    return hashlib.sha256(data).hexdigest()


def file_stem(name: str) -> str:
    """A name without its extension, cut down to what is safe in a link, an anchor and a shell."""
    return re.sub(r"[\W_]+", "-", os.path.splitext(name)[0].lower())[:60].strip("-") or "document"


def is_anchorable(path: str) -> bool:
    """Whether a path, written as an anchor in a page without secrets, still names its file."""
    return bool(path) and normalise(redact(path)) == path and not re.search("[#:]", path)


def keep_original(root: str, bundle: str, original: Original) -> str:
    """Copy an original to `raw/`, and give its path. A file that is there is never replaced."""
    folder = join(bundle, ORIGINALS)
    if read_file(root, join(folder, ".gitattributes")) is None:
        create_file(root, join(folder, ".gitattributes"), _ATTRIBUTES)
    if original.path.startswith(folder + "/") and is_anchorable(original.path):
        return original.path
    stem, extension = file_stem(original.name), os.path.splitext(original.name)[1].lower()
    paths = (join(folder, f"{stem}{f'-{n}' * (n > 1)}{extension}") for n in count(1))
    path = next(path for path in paths if read_file(root, path) in (None, original.data))
    if read_file(root, path) is None:
        create_file(root, path, original.data)
    return path
