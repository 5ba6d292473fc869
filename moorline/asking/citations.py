"""Checks an answer: is each quotation in its source, and does each claim have one?

That a quotation is there does not prove that the claim follows from it. A person judges that.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from moorline.asking.markers import MARKERS, MOST_CITATIONS, without_markers
from moorline.asking.quotations import SAME, Quotable, plain
from moorline.asking.trust import Assessor, is_synthesis
from moorline.core.errors import FormatError, MoorlineError
from moorline.core.paths import normalise
from moorline.search.passages.chunks import without_secrets
from moorline.store.knowledge import Knowledge
from moorline.text.decoding import decode_exactly, readable
from moorline.text.markdown import prose_lines
from moorline.text.secrets import redact
from moorline.text.strings import one_line

UNSUPPORTED = "[unsupported]"
_LONGEST_ANSWER = 20_000
_SHORTEST_QUOTE, _LONGEST_QUOTE = 10, 2000
"""In bytes, so that a few Chinese characters count as much as a few words."""
_ABBREVIATION = r"\b(?:e\.g|i\.e|vs|cf|approx|incl)\.|\betc\.(?= [a-z])"
_SENTENCE = (
    rf"(?s)(?=\S)(?>`[^`]*`|\"[^\"]*\"|“[^”]{{0,500}}”|{_ABBREVIATION}|.)+?"
    rf"(?:[.!?](?:[*_)]*{MARKERS}[*_)]*|[*_)]+(?!\s+[a-z]|(?<=\.\*) [A-Z]{{2}}))?(?!\S)"
    rf"|[。！？](?:{MARKERS})?|(?<=[.!?][\"”])(?:{MARKERS})?(?=\s+[A-Z])|(?=\s*\Z))"
)
_TABLE_FRAME = r"(?m)^ *\|.*\n *\|[ |:-]+$| *\| *$"
"""A table's header claims nothing, and a row's mark belongs before its last bar."""
_PLACE = r"(?::\d+(?:[-–]\d+)?|#[^/]*)$"
_AROUND_A_QUOTE = r"^[\s\"“]*(?:(?:\.{3}|…)\s*)?|(?<![\s\"”.…])(?! \.$)[\s\"”.…]+$"


class Citation(NamedTuple):
    """Words that an answer quotes from a file. Checking fills in the lines or the problem."""

    path: str
    quote: str
    start: int = 0
    end: int = 0
    problem: str = ""
    doubts: tuple[str, ...] = ()
    """Why the quoted passage is stale, if it is."""


class Claim(NamedTuple):
    """A sentence of an answer, or the text between two, such as a heading or an example."""

    text: str
    cited: tuple[int, ...] = ()
    """The numbers of its citations that hold. They count from 1."""
    is_claim: bool = True


class Answer(NamedTuple):
    """An answer that was checked."""

    parts: tuple[Claim, ...]
    citations: tuple[Citation, ...]
    by: str

    def text(self, marker: str = "[{}]") -> str:
        """The answer, with a mark after each claim that no quotation supports."""
        return "".join(
            f"{part.text} {''.join(map(marker.format, part.cited)) or UNSUPPORTED}"
            if part.is_claim
            else part.text
            for part in self.parts
        )

    def as_json(self) -> dict[str, Any]:
        """The `answer` of `moorline ask --format json`."""
        claims = [
            {"text": text, "citations": list(cited), "supported": bool(cited)}
            for text, cited, is_claim in self.parts
            if is_claim
        ]
        citations = [
            {"number": number, **each._asdict(), "verified": not each.problem}
            for number, each in enumerate(self.citations, 1)
        ]
        return {"text": self.text(), "by": self.by, "claims": claims, "citations": citations}


class Checker:
    """Checks answers against one snapshot."""

    def __init__(self, knowledge: Knowledge, assessor: Assessor) -> None:
        self._knowledge = knowledge
        self._assessor = assessor
        self._texts: dict[str, Quotable] = {}

    def answer(self, parts: Sequence[Claim], citations: Sequence[Citation], by: str) -> Answer:
        """The answer, in which each claim keeps only the citations that hold."""
        if len(citations) > MOST_CITATIONS:
            raise MoorlineError(f"an answer has at most {MOST_CITATIONS} citations")
        checked = tuple(map(self._citation, citations))
        holding = {number: c.path for number, c in enumerate(checked, 1) if not c.problem}
        return Answer(tuple(self._claim(part, holding) for part in parts), checked, by)

    def _claim(self, claim: Claim, holding: dict[int, str]) -> Claim:
        """Words in quotation marks inside a claim are a quotation too."""
        cited = tuple(number for number in dict.fromkeys(claim.cited) if number in holding)
        quoted = re.findall(r'"([^"]+)"', re.sub(r"`[^`]*`", "", claim.text).translate(SAME))
        is_faithful = all(
            any(self._place(holding[number], words.rstrip(".,"), 0) for number in cited)
            for words in quoted
            if len(words.split()) > 2
        )
        return claim._replace(cited=cited if is_faithful else ())

    def _citation(self, citation: Citation) -> Citation:
        """A writer may close a part of a sentence with a full stop, or put marks around it."""
        checked = self._as_written(citation)
        bare = citation._replace(quote=re.sub(_AROUND_A_QUOTE, "", citation.quote))
        if checked.problem and not (again := self._as_written(bare)).problem:
            return again
        return checked

    def _path(self, written: str) -> str:
        """The file that is meant, which may be written with a line or a fragment after it."""
        whole, bare = (normalise(path) or "" for path in (written, re.sub(_PLACE, "", written)))
        return whole if self._knowledge.snapshot.blob(whole) else bare

    def _as_written(self, citation: Citation) -> Citation:
        path = self._path(citation.path.strip())
        quote = one_line(redact(citation.quote))
        given = Citation(path or citation.path, quote)
        if not self._knowledge.snapshot.blob(path) or self._knowledge.config.excludes(path):
            return given._replace(problem="the repository has no such file")
        size = len(plain(quote).encode(errors="replace"))
        if not _SHORTEST_QUOTE <= size <= _LONGEST_QUOTE:
            fault = "long" if size > _LONGEST_QUOTE else "short"
            return given._replace(
                problem=f"it is too {fault}; quote a few words, up to a paragraph"
            )
        place = self._place(path, citation.quote, citation.start)
        if place is None:
            return given._replace(problem="the file does not have these words")
        if is_synthesis(self._assessor.entry_at(path, place[0])):
            return given._replace(problem="this is an earlier answer; cite its sources instead")
        return Citation(path, quote, *place, "", self._assessor.doubts_around(path, *place))

    def _place(self, path: str, quote: str, near: int) -> tuple[int, int] | None:
        """The lines that have a quotation: the first from line `near` on, or else the first."""
        if path not in self._texts:
            self._texts[path] = Quotable(path, without_secrets(self._text(path)))
        places = self._texts[path].places(redact(quote))
        return min(places, key=lambda place: (place[1] < near, place), default=None)

    def _text(self, path: str) -> str:
        """A file in its own encoding, with the lines that an anchor counts."""
        try:
            text = decode_exactly(self._knowledge.snapshot.read(path) or b"").text
        except FormatError:
            return ""
        return readable(text).replace("\r\n", "\n")


def claims_in(answer: str, sources: Sequence[str] = ()) -> list[Claim]:
    """Split Markdown with markers such as `[1]` into sentences and what stands between them."""
    if not answer.strip() or len(answer) > _LONGEST_ANSWER:
        raise MoorlineError(f"an answer has from 1 to {_LONGEST_ANSWER:,} characters")
    answer = answer.replace("\r\n", "\n").strip()
    prose = "\n".join(
        line if shown and not line.startswith("#") else " " * len(line)
        for line, shown in zip(answer.split("\n"), prose_lines(answer), strict=True)
    )
    prose = re.sub(_TABLE_FRAME, lambda frame: re.sub(".", " ", frame[0]), prose)
    parts, at = [], 0
    for start, end in _sentences(prose):
        parts += [Claim(answer[at:start], is_claim=False), claim_of(answer[start:end], sources)]
        at = end
    return [*parts, Claim(answer[at:], is_claim=False)]


def _sentences(prose: str) -> Iterator[tuple[int, int]]:
    item = r"[ \t]*(?:(?:[-*+>]|\d+[.)])[ \t]+|\|)"
    for block in re.finditer(rf"(?m)^(?:{item})?[ \t]*(\S.*(?:\n(?!{item})[ \t]*\S.*)*)", prose):
        for sentence in re.finditer(_SENTENCE, block[1]):
            if re.search(r"[^\W\d]", sentence[0]):
                yield block.start(1) + sentence.start(), block.start(1) + sentence.end()


def claim_of(sentence: str, sources: Sequence[str]) -> Claim:
    """A sentence without its markers. `sources` are the texts that it may cite."""
    return Claim(*without_markers(sentence, sources))
