"""What to say when a question names a file or a definition that is not there."""

from collections.abc import Iterable, Iterator
from itertools import islice

from moorline.code.languages.table import language_of
from moorline.code.view import View
from moorline.core.paths import basename
from moorline.repo.snapshot import Snapshot

_MOST_OFFERED = 3
_ASKED_ABOUT = ("function", "class", "variable", "method")


def no_such_path(snapshot: Snapshot, path: str) -> str:
    """A sentence that says the path is absent and offers the likeliest one, or "" if it exists."""
    if not path or snapshot.exists(path):
        return ""
    return f"There is no file or folder {path}." + _offer_file(snapshot, path)


def no_such_place(view: View, path: str) -> str:
    """As `no_such_path`, but a definition that was named without its file is offered with it."""
    if not path or view.snapshot.exists(path):
        return ""
    return f"There is no file or folder {path}." + offer_place(view, path)


def offer_place(view: View, path: str) -> str:
    """As `did_you_mean`, for the definition or the file that an absent path may stand for."""
    name = basename(path)  # Typed in a subfolder, a bare name arrives with that folder before it.
    # An extension is no member's name, and looking for `py` would parse most files.
    if not language_of(name) and all(map(str.isidentifier, name.split("."))):
        places = list(islice(_definitions(view, name), _MOST_OFFERED))
        if places:
            return f" Did you mean {' or '.join(places)}?"
    return _offer_file(view.snapshot, path)


def _offer_file(snapshot: Snapshot, path: str) -> str:
    files = snapshot.files()
    deeper = [file for file in files if file.endswith("/" + path)]
    return did_you_mean(path, deeper or files, bool(deeper))


def _definitions(view: View, name: str) -> Iterator[str]:
    """Each `PATH#NAME` in the product's code that a name, with or without its owner, can mean."""
    from moorline.graph.prose.codebase import Codebase

    last = name.rpartition(".")[2]
    seen = set()
    for path, symbol in Codebase(view).symbols(last):
        place = f"{path}#{symbol.full_name}"
        is_meant = f".{symbol.full_name}".endswith("." + name)
        if is_meant and symbol.kind in _ASKED_ABOUT and place not in seen:
            seen.add(place)
            yield place


def did_you_mean(typed: str, known: Iterable[str], any_fits: bool = False) -> str:
    """A question that offers the nearest known name, with a space before it, or ""."""
    from rapidfuzz import fuzz, process

    cutoff = 0 if any_fits else 80
    best = process.extractOne(typed, list(known), scorer=fuzz.ratio, score_cutoff=cutoff)
    return f" Did you mean {best[0]}?" if best else ""
