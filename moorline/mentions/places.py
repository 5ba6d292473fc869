"""Where a page speaks of a setting, and how far each of those entries or sentences reaches.

A reference often gives its names without any mark of code, so this goes by the text, and not only
by what a passage mentions.
"""

import re
from collections.abc import Container, Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from moorline.graph.prose.codebase import Codebase
from moorline.graph.prose.pages import Pages
from moorline.text.prose.excuses import says_gone
from moorline.text.prose.records import Mention, Passage
from moorline.text.prose.shapes import folded, is_distinctive, setting_name
from moorline.text.prose.tables import default_cell, headers_of
from moorline.text.strings import indentation

_NEW_BLOCK = r"\s*(?:$|[-*+] |\d+[.)] |\||#|```|\.\. )"
_BULLET = r"\s*(?:[-*+]|\d+[.)]) "
_IN_A_LIST = rf"{_BULLET}| "
_MARKED = rf"{_BULLET}[*_]*(`+[^`]+`+|[\"']?[\w.-]+[\"']?)[*_:]* +[*_]*\((?i:(?:the )?default)\)"
_OPENING = (
    r"(?:\.(?!\.)|[\s*_`~\\\[(\"'#+/-]|:[\w:]+:(?=`)|\d+\. |\.\. [\w:]+:: "
    r"|[@:](?:param|property|arg) (?:\{.*\} )?|<[^<>]*>"
    r"|(?<=-)\w(?: \S+)?,)*+"
)
_AFTER_A_TERM = r"[*_\]\"'?]*(?:$|\s*(?:[:=(<|,\[]|[-–—]+ )|  )"
_ANOTHER_TERM = (
    r"\s*(?:[-*+] +)?(?!\W*(?i:default|type)\b)"
    r"(?:[*\[]*`|\*\*\w|--?\w|\.\. [\w:]+:: |@\w|<(?:details|summary))"
)
_REFERS_BACK = r"\s*(?:(?:This|It)\s+can\s+be\s+\w+|(?:You\s+can|To)\s+\w+\s+(?:this|it))\b"
_KEY = r"[\"']?\?? *[:=]"
_IN_COLUMNS = r"\s*[\w`-]\S*  +\S"
_COMMENT = r"\s*(?:#|//|;)"
_MOST_LINES, _MOST_ON_A_LINE = 40, 4


class Place(NamedTuple):
    """One place of a name in a page."""

    passage: Passage
    mention: Mention
    qualifier: str
    """What stands before it, as `server.` does in `server.port`."""
    role: str
    """`heading`, `row` (of a table), `key` (a line such as `port: 80`), `entry` (it opens an item
    or a paragraph) or `sentence`."""
    lines: list[str]
    """All those of its passage."""
    headers: dict[int, int]
    """What `headers_of` gives for them."""

    @property
    def at(self) -> int:
        """The index of its line."""
        return self.mention.line - self.passage.start

    @property
    def is_in_an_example(self) -> bool:
        """Whether it stands in a block of code, quoted or not."""
        return self.mention.form in ("example", "string")

    def cell(self) -> tuple[int, str] | None:
        """Its cell in a column "Default". Below its heading, that is in a table of one row."""
        rows = list(self.headers) if self.role == "heading" else [self.at]
        if self.role == "sentence" or len(rows) != 1:
            return None
        return default_cell(self.lines, rows[0], self.headers.get(rows[0]))

    def marked_choice(self) -> tuple[int, str] | None:
        """The one item that is marked "(default)" in the list of its choices, and its index."""
        lines, margin = self.lines, indentation(self.lines[self.at])
        below = [at for at in range(self.at + 1, len(lines))[:_MOST_LINES] if lines[at]]
        if re.match(_BULLET, lines[self.at]):
            below = list(takewhile(lambda at: indentation(lines[at]) > margin, below))
        items = [at for at in below if re.match(_BULLET, lines[at])]
        if not items or self.is_in_an_example:
            return None
        lead = " ".join(lines[self.at : items[0]]).partition(self.mention.name)[2].lstrip("`")
        if "`" in lead or "default" in lead.lower():
            return None  # The list may be another setting's.
        listed = takewhile(
            lambda at: re.match(_IN_A_LIST, lines[at]), below[below.index(items[0]) :]
        )
        outer = (at for at in listed if indentation(lines[at]) == indentation(lines[items[0]]))
        marked = [(at, found[1]) for at in outer if (found := re.match(_MARKED, lines[at]))]
        return marked[0] if len(marked) == 1 else None

    def about(self) -> tuple[int, str]:
        """The text that speaks of it, and the index of that text's first line."""
        lines, at = self.lines, self.at
        if self.role == "heading":
            return 0, "\n".join(_without_other_entries(lines, self.headers))
        if self.role == "row" or (self.role == "sentence" and self.mention.form == "example"):
            return at, lines[at]
        if self.role == "sentence":
            return _sentence(lines, at, self.mention.name)
        above = takewhile(lambda n: _is_a_remark(lines[n]), range(at - 1, 0, -1))
        first = min(above, default=at) if self.role == "key" else at
        return first, "\n".join(lines[first : _end_of_entry(lines, at, self.role == "key")])


def places_in(pages: Pages, code: Codebase, page: str, name: str) -> Iterator[Place]:
    """The places of a name in any style, where a page holds that it applies today."""
    if not setting_name(name):
        return
    words = "[-_. ]?".join(map(re.escape, setting_name(name).split()))
    parent, _, last = name.lstrip("-").rpartition(".")
    nested = f"|(?P<last>{re.escape(last)})" if parent else "(?P<last>)"
    pattern = re.compile(
        rf"(?<![\w-])(?P<qualifier>(?:[\w*]+(?:\[\])?\.)*)(?P<name>(?:--?|(?P<prefix>[A-Z]+)_)?"
        rf"(?i:{re.escape(name.lstrip('-'))}|{words}{nested}))(?![\w-]|\.\w)"
    )
    for passage in pages.page(page).passages if pages.is_checked(page) else ():
        for found, place in _places(passage, pattern) if pattern.search(passage.text) else ():
            is_other_key = found["last"] and place.mention.owner != parent
            if is_other_key or (found["prefix"] and not _is_a_prefix(code, found, name)):
                continue
            if pages.claims_of(passage._replace(mentions=(place.mention,))):
                yield place


def _is_a_prefix(code: Codebase, found: re.Match[str], name: str) -> bool:
    """Whether the project puts a word before the names of its settings, to make its variables."""
    prefix = found["prefix"]
    if found["name"] == name or code.is_own_program(prefix.lower()):
        return True
    return any(code.holding([prefix + "_"], f"[\"']{prefix}_[\"']"))


def _places(passage: Passage, pattern: re.Pattern[str]) -> Iterator[tuple[re.Match[str], Place]]:
    lines = [line.rstrip().expandtabs() for line in passage.text.split("\n")]
    headers = headers_of(lines)
    named = (m for m in reversed(passage.mentions) if m.kind not in ("path", "link"))
    known = {(mention.line, folded(mention.name)): mention for mention in named}
    cited = {name for _, name in known}
    for at, text in enumerate(lines):
        for found in islice(pattern.finditer(text), _MOST_ON_A_LINE):
            written, line = found["name"], passage.start + at
            mention = known.get((line, folded(written)))
            role = _role(found, lines, at, at in headers, at == 0 and bool(passage.heading))
            is_code = " " not in written and (mention or role != "sentence")
            # An ordinary word is the setting only if the passage also has it as code.
            is_ours = " " in written or folded(written) in cited
            is_stated = is_ours and f"The default {written} is " in text
            if role in ("heading", "row") or is_code or is_stated:
                mention = mention or Mention(
                    "name", written, line, "prose", is_excused=says_gone(text)
                )
                yield found, Place(passage, mention, found["qualifier"], role, lines, headers)


def _role(found: re.Match[str], lines: list[str], at: int, is_row: bool, is_heading: bool) -> str:
    before, after = lines[at][: found.start()], lines[at][found.end() :]
    is_code = found["name"][0] == "-" or is_distinctive(found["name"])
    ends_there = after[:1] == "`" or re.match(_AFTER_A_TERM, after)
    if is_row:
        first, bar, cell = before.lstrip(" |").rpartition("|")
        # A later cell may give the same setting as a flag or a variable. A bare word is a type.
        may_name_it = is_code or "`" in cell or not (first or bar)
        return "row" if may_name_it and ends_there and re.fullmatch(_OPENING, cell) else "sentence"
    opens = re.fullmatch(_OPENING, before)
    if is_heading:
        is_its_only_name = after[:1] == "`" and len(re.findall("`+", lines[at])) == 2
        is_its_only_name = is_its_only_name or (is_code and len(lines[at].strip("# ").split()) < 3)
        return "heading" if (opens and ends_there) or is_its_only_name else "sentence"
    if not opens:
        return "sentence"
    if re.match(_KEY, after) and not re.search(f"^{_BULLET}|[`*]", before):
        return "key"
    goes_on = at and not re.match(_NEW_BLOCK, lines[at]) and re.search(r"\w,?$", lines[at - 1])
    if goes_on and indentation(lines[at]) == indentation(lines[at - 1]) and "  " not in after:
        return "sentence"
    is_marked = re.search(r"[`*@:>-]", re.sub(f"^{_BULLET}", "", before))
    return "entry" if ends_there or is_marked or is_code else "sentence"


def _is_a_remark(line: str) -> bool:
    """Whether a line is a comment, and not a setting that is commented out."""
    return bool(re.match(_COMMENT, line)) and not re.match(rf"{_COMMENT} *[a-z][\w.-]* *= ", line)


def _end_of_entry(lines: list[str], at: int, is_key: bool) -> int:
    """An entry goes on in the lines that follow at once, and in those that stand further in."""
    margin, end = indentation(lines[at]), at + 1
    # A line with only a name and a type is the title of the paragraphs below it.
    is_short = len(re.sub("<[^<>]*>", "", lines[at]).split()) < 4
    is_title = is_short and lines[at].lstrip().startswith(("**", "<"))
    for later in range(at + 1, min(len(lines), at + _MOST_LINES)):
        line = lines[later]
        if not line:
            continue
        follows = later == end and not is_key and not re.match(_NEW_BLOCK, line)
        is_deeper = indentation(line) > margin
        is_wrapped = follows and is_deeper and not re.match(r"\s*(?:-|\.\. )", line)
        is_its_value = is_wrapped or "default" in lines[end - 1].lower()[-14:]
        is_next_term = re.match(_ANOTHER_TERM, line) and not is_its_value
        is_next_row = indentation(line) == margin and re.match(_IN_COLUMNS, line)
        is_next_key = is_key and re.match(rf"\s*[\w-]+{_KEY}", line)
        if is_next_term or is_next_row or is_next_key or not (follows or is_title or is_deeper):
            break
        end = later + 1
    return end


def _without_other_entries(lines: list[str], rows: Container[int]) -> Iterator[str]:
    """The lines of a section, with empty ones in place of the entries that it lists."""
    end = 0
    for at, line in enumerate(lines):
        is_entry = re.match(rf"{_BULLET}|\s*(?:\.\. |--?\w)", line) and re.match(
            _ANOTHER_TERM, line
        )
        if at and at >= end and is_entry:
            end = _end_of_entry(lines, at, is_key=False)
        yield "" if at < end or at in rows else line


def _sentence(lines: list[str], at: int, name: str) -> tuple[int, str]:
    """A name's own sentence, with the one that it refers back to and the one that goes on."""
    start = end = at
    while start and not re.match(_NEW_BLOCK, lines[start]) and lines[start - 1]:
        start -= 1
    while end + 1 < len(lines) and not re.match(_NEW_BLOCK, lines[end + 1]):
        end += 1
    text = "\n".join(lines[start : end + 1])
    here = text.find(name, len("\n".join(lines[start:at])))
    ends = re.finditer(r"(?:\.|;(?! \w+ (?:it|this) with))(?=\s)", text)
    stops = [0, *(stop.end() for stop in ends), len(text), len(text)]
    after = next((n for n, stop in enumerate(stops) if stop > here), 1)
    goes_on = re.match(r"\s*(?:It|Its|This|The default|Default|By default)\b", text[stops[after] :])
    refers_back = after > 1 and re.match(_REFERS_BACK, text[stops[after - 1] :])
    opening = stops[after - 1 - bool(refers_back)]
    return start + text.count("\n", 0, opening), text[opening : stops[after + bool(goes_on)]]
