"""`moorline fix` for pages: writes the new name wherever a rename is certain."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from urllib.parse import quote

from moorline.core.model import Repair
from moorline.core.paths import basename
from moorline.graph.prose.owners import owner_parts
from moorline.graph.prose.pages import Pages
from moorline.mentions.edits import edits_of
from moorline.mentions.findings import GONE, grouped
from moorline.mentions.gone_packages import with_new_name
from moorline.mentions.records import Gone
from moorline.mentions.unproven import all_gone_in
from moorline.repo.branches import fork_of
from moorline.repo.change import Change
from moorline.repo.files import edit_file
from moorline.repo.snapshot import Snapshot
from moorline.store.project import Project
from moorline.text.prose.commands import HANDS_OVER, PACKAGE_MANAGERS
from moorline.text.prose.shapes import ROOT, is_distinctive

_LINK_TO_ITS_REFERENCE = (
    r"(\[`?{owner}{old}(?:\(\))?`?\]\(https://(?:pkg\.go\.dev/|docs\.rs/[\w-]+/(?:latest|\*)/)[^()\s@]*[#.])"
    r"{old}(?=(?:\.html)?\))"
)
"""The page of one release keeps the old name."""
_END_OF_A_PATH = r"(?![\w/#]|-(?!->)|\.\w)"
_MOST_ROUNDS = 3
_LONGEST_TABLE = 1000


def repairs(project: Project, bases: Sequence[Snapshot] = ()) -> Iterator[Repair]:
    """Follow the renames in the work tree, and those of the commits that are not merged yet.

    With `bases`, follow only the renames since those snapshots.
    """
    for base in bases or _bases(project):
        # A heading that is rewritten breaks the links to it, which a later round mends.
        for _ in range(_MOST_ROUNDS):
            done = list(_repairs_since(project, base))
            yield from done
            if not done:
                break


def _repairs_since(project: Project, base: Snapshot) -> Iterator[Repair]:
    now = project.knowledge()
    if now.config.section("rules").get(GONE) == "off":
        return
    edits = edits_of(Change(base, now.snapshot), now.of(base), now)
    pages = Pages(now)
    for name, by_page in grouped(all_gone_in(edits, pages)).items():
        for page, found in by_page.items():
            certain = [gone for gone in found if gone.rewrite]
            if certain and edit_file(project.root, page, partial(_rewritten, certain)):
                yield Repair(page, f"{name} is now {certain[0].rewrite}{_left(pages, certain)}")


def _left(pages: Pages, rewritten: list[Gone]) -> str:
    """A clause that names the page's other lines with the word, for a person to judge."""
    page, name = rewritten[0].page, rewritten[0].mention.name
    today = (passage for passage in pages.page(page).passages if not passage.is_history)
    had = {m.line for passage in today for m in passage.mentions if m.name == name}
    lines = sorted(had - {gone.line for gone in rewritten})
    if not lines:
        return ""
    where = f"line{'s' * bool(lines[1:])} {', '.join(map(str, lines))}"
    return f"; look at {where}, where `{name}` may mean something else and was left"


def _bases(project: Project) -> Iterator[Snapshot]:
    """HEAD, and where this branch left the default one: CI judges a pull request from there."""
    git = project.git
    if git is None or git.resolve("HEAD") is None:
        return
    yield project.head()
    fork = fork_of(git)
    if fork and fork != git.resolve("HEAD"):
        yield project.commit(fork)


def _rewritten(found: list[Gone], text: str) -> str:
    ending = "\n" if "\n" in text else "\r"
    lines = text.split(ending)
    for gone in found:
        at = gone.mention.line - 1
        is_rst = gone.page.lower().endswith((".rst", ".rest"))
        rules, cuts = (_title_rules(lines, at), _columns(lines, at)) if is_rst else ([], [])
        lines[at : at + 1] = [_in_columns(gone, line, cuts) for line in lines[at : at + 1]]
        for rule in rules:
            lines[rule] = lines[rule].ljust(len(lines[at]), lines[rule][0])
    return ending.join(lines)


def _title_rules(lines: list[str], at: int) -> list[int]:
    """The underline and any overline of a reStructuredText title. A doctest's `...` is neither."""
    below = "".join(lines[at + 1 : at + 2])
    if not re.fullmatch(r"([^\w\s])\1{2,}", below) or len(below) < len(lines[at].rstrip()):
        return []
    has_overline = at > 0 and lines[at - 1] == below and not "".join(lines[:at][-2:-1]).strip()
    return [at - 1, at + 1] if has_overline else [at + 1]


def _columns(lines: list[str], at: int) -> list[int]:
    """The edges of the cells on a line of a reStructuredText table. Other lines have none."""
    for above in range(at - 1, max(at - _LONGEST_TABLE, -1), -1):
        if re.fullmatch(r" *(?:\+[-=+]+\+|=+(?: +=+)+)\s*", border := lines[above].rstrip()):
            edges = re.finditer(r"\+|(?<![=+])=|(?<==) ", border)
            cuts = [edge.start() for edge in edges] if lines[above + 1].strip() else []
            bars = [bar.start() for bar in re.finditer(r"\|", lines[at])]
            # A row that is too long, or has a cell that spans columns, has edges of its own.
            is_uneven = lines[at].lstrip().startswith("|") and not set(cuts) <= set(bars)
            return bars if cuts and is_uneven else cuts
    return []


def _in_columns(gone: Gone, line: str, cuts: list[int]) -> str:
    """A table breaks if a column moves, so a name that its cell has no room for is left."""
    *cells, last = (line[start:end] for start, end in pairwise([0, *cuts, len(line) + 1]))
    rewritten = [_on_line(gone, cell).rstrip().ljust(len(cell)) for cell in cells]
    kept = (new if len(new) == len(old) else old for old, new in zip(cells, rewritten, strict=True))
    return "".join(kept) + _on_line(gone, last)


def _on_line(gone: Gone, line: str) -> str:
    """Replace a mention, and not the same word in an address, in a sentence or of another owner."""
    mention, new = gone.mention, gone.rewrite
    old = re.escape(mention.name)
    if mention.kind == "link":
        # The words of a link are often the name of its file.
        was, now = (basename(path.partition("#")[0]) for path in (mention.name, new))
        words = rf"(?<=[\[`]){re.escape(was)}(?=`?\]\({old}[#)])"
        line = re.sub(words, lambda _: now, line) if "." in was else line
        old, new = f"(?:{old}|{re.escape(quote(mention.name, '/#'))})", new.replace(" ", "%20")
        old += r"(?!\]:)" if mention.name[0] == "#" else ""  # The uses of a label are not read.
    if mention.kind in ("link", "path"):
        return re.sub(rf"((?<![\w/.#-])|{ROOT}){old}{_END_OF_A_PATH}", lambda at: at[1] + new, line)
    if mention.kind in ("package", "program"):
        return with_new_name(mention, new, line)
    if mention.kind == "target":
        chosen = rf"( (?:{mention.owner})[ =]){old}(?![\w-])"
        return re.sub(chosen, lambda found: found[1] + new, line)
    if mention.kind == "command" and not mention.owner:
        opening = rf"(^[\s#|*+-]*|(?<![\w`])`+){old}(?![\w-])"
        return re.sub(opening, lambda found: found[1] + new, line)
    if mention.kind in ("script", "command"):
        # Another command on the line may have the same word, as `go test` beside `make test`.
        is_npm = mention.kind == "script" and mention.owner == "npm"
        tools = PACKAGE_MANAGERS if is_npm else mention.owner.split(" ")[-1:]
        tool = "|".join(map(re.escape, tools))
        run = rf"((?<![\w-])(?:{tool})\s(?:[^`|;&]*?[\s,=])?){old}(?![\w:-])"
        if re.search(run, line):
            return re.sub(run, lambda found: found[1] + new, line)
    if mention.kind == "flag" and (other := re.search(HANDS_OVER, line)):
        own, rest = line[: other.start()], line[other.start() :]
        if mention.name in own:
            return _on_line(gone, own) + rest
    if mention.is_term and re.match(rf"[\s|*]*{old}[\s*]*\|", line):  # A cell with no backticks.
        return line.replace(mention.name, new, 1)
    qualifier = "".join(rf"{re.escape(part)}[.:]+" for part in owner_parts(mention))
    reference = _LINK_TO_ITS_REFERENCE.format(owner=qualifier, old=old)
    line = re.sub(reference, lambda found: found[1] + new, line)
    alone = rf'(?:(?<![\w/#-])|(?<=-\w/)(?=--)|(?<=\w#)(?<!\.md#))(?<!\bid="){old}(?![\w-])'
    is_word = mention.name.isalpha() and not is_distinctive(mention.name)
    is_word = is_word and mention.form not in ("example", "reference")
    pieces = r"\w+://\S+|" + (r"`+[^`]+`+" if is_word and "`" in line else r"[^\s]+")
    places = [
        piece.start() + found.start()
        for piece in re.finditer(pieces, line)
        if "://" not in piece[0][:10]
        for found in re.finditer(alone, piece[0])
    ]
    if mention.kind == "name" and mention.owner.endswith(")"):
        # It follows a call or a variable, and so is not the one in `db.conn.execute` or `.execute`.
        direct = [at for at in places if re.search(r"(?:(?<![\w.])\w+|\))\.$", line[:at])]
        places = direct or places
    if mention.kind == "key" and len(places) > 1:  # Its value may be the same word.
        places = [at for at in places if re.match(rf"{old}[\"']? *[:=]", line[at:])] or places
    if len(places) > 1:
        marks = ("=", ":", " =") if mention.kind == "argument" else ("",)
        owner = mention.owner.rpartition(".")[2] if mention.kind == "name" else ""
        is_dotted = [
            line[:at].endswith(f"{owner}." if f"{owner}." in line else ".") for at in places
        ]
        places = [
            at
            for at, dotted in zip(places, is_dotted, strict=True)
            if line[at + len(mention.name) :].startswith(marks)
            and (
                dotted == bool(mention.kind == "name" and mention.owner and any(is_dotted))
                or re.match(
                    rf"{old}(?:\(\))?(?: ?<|`\]\[)[\w.~]*\b{old}\b", line[at:]
                )  # A link's text.
            )
        ]
    for at in reversed(places):
        line = line[:at] + new + line[at + len(mention.name) :]
    return line
