"""The words of the `mention-` findings. A name has one finding for each page that mentions it."""

from collections.abc import Collection, Iterable, Iterator
from typing import TypeVar

from moorline.core.model import ERROR, WARNING, Finding
from moorline.core.paths import file_stem
from moorline.graph.prose.codebase import is_aside
from moorline.graph.prose.pages import Pages
from moorline.mentions.incomplete import Incomplete
from moorline.mentions.outdated import Outdated
from moorline.mentions.records import DeadAlready, Gone
from moorline.text.prose.shapes import folded

GONE = "mention-gone"
_MOST_PLACES = 30
_Fault = TypeVar("_Fault", Gone, DeadAlready)


def grouped(found: Iterable[Gone]) -> dict[str, dict[str, list[Gone]]]:
    """Mentions by name and then by page. Of several reasons for one, the surest is kept."""
    best: dict[tuple[str, int, str, str, str], Gone] = {}
    for gone in sorted(found, key=lambda gone: (*_sureness(gone), gone.successor is not None)):
        mention = gone.mention
        best[gone.page, mention.line, mention.kind, mention.owner, mention.name] = gone
    groups: dict[str, dict[str, list[Gone]]] = {}
    for gone in sorted(best.values(), key=lambda gone: (gone.name, gone.page, gone.mention.line)):
        groups.setdefault(gone.name, {}).setdefault(gone.page, []).append(gone)
    return groups


def of_gone(found: Iterable[Gone], pages: Pages) -> Iterator[Finding]:
    """The findings for what a change removed. Each lists every place that has the name."""
    for name, by_page in grouped(without_link_texts(list(found))).items():
        every = (f"{page}:{gone.mention.line}" for page in by_page for gone in by_page[page])
        places = list(dict.fromkeys(every))
        more = [f"and {len(places) - _MOST_PLACES} more"] if len(places) > _MOST_PLACES else []
        detail = "Mentioned at " + ", ".join(places[:_MOST_PLACES] + more) if places[1:] else ""
        for page, mentions in by_page.items():
            gone = max(mentions, key=_sureness)
            message = f"`{name}` is gone: this change {what_happened(gone)}"
            line, *others = sorted({each.mention.line for each in mentions})
            if others:
                lines = ", ".join(map(str, others[:_MOST_PLACES]))
                message += f". It is also on line{'s' * bool(others[1:])} {lines}"
            message += f". The page may still be right, since {gone.doubt}" if gone.doubt else ""
            severity = WARNING if gone.doubt else _severity_in(pages, page)
            yield Finding(GONE, severity, page, line, message, _fix(gone), "", name, detail)


def without_link_texts(found: Collection[_Fault]) -> list[_Fault]:
    """A link whose text is its own path is one fault. `fix` still rewrites both."""
    links = {(f.page, f.line, f.what) for f in found if f.kind == "link"}
    return [f for f in found if f.kind != "path" or (f.page, f.line, f.what) not in links]


def _sureness(gone: Gone) -> tuple[bool, bool, int]:
    """A test's namesake is often renamed too, but the page means the product's."""
    return not gone.doubt, not is_aside(gone.source), gone.certainty


def _severity_in(pages: Pages, page: str) -> str:
    """A translation follows its original later, and is often written by other people."""
    return WARNING if pages.is_translated(page) else ERROR


def what_happened(gone: Gone) -> str:
    """What a change did, as the rest of a sentence: "removed the class `A` from a.py"."""
    successor = gone.successor
    if successor and successor.is_certain:
        if not gone.source:  # It is a file, and the part after `#` has not changed.
            return f"renamed {gone.what} to `{successor.name.partition('#')[0]}`"
        is_its_file = file_stem(gone.source) == gone.name.rpartition(".")[2]
        where = "" if is_its_file and "module" in gone.what else f" in {gone.source}"
        return f"renamed {gone.what} to `{successor.name}`{where}"
    removed = f"removed {gone.what}" + (f" from {gone.source}" if gone.source else "")
    return f"{removed}; `{successor.name}` may have taken its place" if successor else removed


def _fix(gone: Gone) -> str:
    if gone.rewrite:
        return f"Run `moorline fix`, which writes `{gone.rewrite}` in its place."
    return update_or_silence(gone.page, gone.name)


def update_or_silence(page: str, name: str) -> str:
    """The fix for a mention that only a person can settle."""
    forms = {"rst": ".. {}", "mdx": "{{/* {} */}}", "md": "<!-- {} -->", "mdc": "<!-- {} -->"}
    form = forms.get(page.rpartition(".")[2].lower())
    if form is None:
        return f"Update the text. If it is right, list `{name}` under `mentions.ignore`."
    comment = form.format(f"moorline: ignore {name}")
    return f"Update the page. If it is right as it stands, add `{comment}` to it."


def of_outdated(found: Iterable[Outdated], pages: Pages) -> Iterator[Finding]:
    """The findings for values that a change altered."""
    distinct = {}
    for each in sorted(found, key=lambda each: (not each.doubt, len(each.name))):
        # The flags on one line are aliases, and the longest stands for them.
        setting = "" if each.name[0] == "-" else folded(each.name)
        distinct[each.page, each.line, each.old, setting] = each
    for page, line, name, old, new, source, doubt in sorted(distinct.values()):
        message = f"`{name}` is given as {old}, but this change made it {new} in {source}"
        message += f". The page may still be right, since {doubt}" if doubt else ""
        severity, fix = WARNING if doubt else _severity_in(pages, page), f"Write {new} here."
        yield Finding("mention-outdated", severity, page, line, message, fix, "", name, state=new)


def of_incomplete(found: Iterable[Incomplete]) -> Iterator[Finding]:
    """The findings for lists that a change left short."""
    for page, (line, name, listed, unlisted), source in found:
        count = len(listed)
        others = f"{count} of the {count + unlisted}" if unlisted else f"all {count}"
        message = (
            f"`{name}` is missing: this change added it to {source}, and the page lists "
            f"{others} others, such as `{listed[-1]}`"
        )
        fix = f"Add `{name}` to the list."
        yield Finding("mention-incomplete", WARNING, page, line, message, fix, "", name)
