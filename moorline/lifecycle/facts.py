"""Finds two live wiki pages that give one fact different values.

A fact is a sentence or a table's cell with a value in it. Two of them are the same fact if they
have the same words apart from the value, in any order and with any ending.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import combinations, pairwise
from typing import Any, NamedTuple

from moorline.core.model import AuditItem, Entry
from moorline.core.terminal import editing
from moorline.kinds.wiki.bundles import Bundle
from moorline.kinds.wiki.fields import page_fields
from moorline.kinds.wiki.freshness import is_live
from moorline.kinds.wiki.upgrade import plain_text
from moorline.lifecycle.unspaced import word_count
from moorline.lifecycle.values import Claim, claim_in, may_give_a_value
from moorline.text.frontmatter import blank_frontmatter
from moorline.text.markdown import prose_lines
from moorline.text.strings import counted, one_line, shorten
from moorline.text.wikilinks import name_key
from moorline.text.words import keywords

_MOST_VALUES = 3
"""A sentence with more values than this across the wiki is a template, filled in for each page."""
_ITEM = re.compile(r"\s*(?:[-*+•>]|\d+[.)])\s+")
_FIELD = re.compile(r"[\w* ]{1,40}+:\** ")
_POINTS_ELSEWHERE = re.compile(
    r"(?i)(?=[thabeid])"  # Trying the first letter alone is quicker.
    r"(?:\b(?:this|these|here|above|below|example)|^(?:it|its|they|default(?=:)))\b"
)
_POINTS_ELSEWHERE_UNSPACED = re.compile("^[本该它其]|[这這此]|例如|示例|上述|如下|この|その|例えば")


class _Statement(NamedTuple):
    page: Entry
    line: int
    text: str
    claim: Claim


def conflicts(bundles: Iterable[Bundle]) -> Iterator[AuditItem]:
    """One item for each pair of pages that disagree."""
    by_subject: dict[frozenset[str], list[_Statement]] = {}
    for bundle in bundles:
        bundle.read_ahead("facts")
        for path in bundle.files:
            page = bundle.pages.get(path)
            if page and _is_current(page):
                for line, said, claim in bundle.derived("facts", path, _statements):
                    statement = _Statement(page, line, said, Claim._make(claim))
                    by_subject.setdefault(statement.claim.subject, []).append(statement)
    pairs: dict[tuple[str, str], list[tuple[_Statement, _Statement]]] = {}
    for statements in by_subject.values():
        for one, other in _disagreements(statements):
            pairs.setdefault((one.page.path, other.page.path), []).append((one, other))
    for (one, other), *more in pairs.values():
        message = (
            f'line {one.line} says "{shorten(one.text, 140)}", but {other.page.path}:{other.line} '
            f'says "{shorten(other.text, 140)}"'
        )
        message += f" (and they differ on {counted(len(more), 'more fact')})" if more else ""
        message += "; correct one, or mark it superseded by the other"
        command = editing(one.page.path, one.line)
        yield AuditItem("contradiction", one.page.id, one.page.path, message, command)


def _is_current(page: Entry) -> bool:
    return is_live(page) and not page_fields(page)["valid_to"]


def _disagreements(statements: list[_Statement]) -> Iterator[tuple[_Statement, _Statement]]:
    by_value = {statement.claim[1:]: statement for statement in reversed(statements)}
    held = {(statement.page.path, statement.claim[1:]) for statement in statements}
    # A page that gives several values itself is listing cases, and does not state one fact.
    if len(by_value) <= _MOST_VALUES and len(held) == len({path for path, _ in held}):
        for one, other in combinations(sorted(by_value.values(), key=lambda s: s.page.path), 2):
            if not one.claim.agrees_with(other.claim) and not _is_about_each_page(one, other):
                yield one, other


def _is_about_each_page(one: _Statement, other: _Statement) -> bool:
    """Whether each page speaks only of itself, as with "Owner: Finance" and "Owner: Sales"."""
    entities = [set(map(name_key, page_fields(said.page)["entity_refs"])) for said in (one, other)]
    if entities[0] & entities[1] or one.page.title == other.page.title:
        return False
    names_itself = all(keywords(s.claim.value[0]) & keywords(s.page.title) for s in (one, other))
    is_label = any(mark in one.text + other.text for mark in (": ", "："))
    return names_itself or word_count(one.claim.subject) < 2 + is_label


def _statements(text: str) -> list[tuple[int, str, tuple[Any, ...]]]:
    return [
        (line, said, claim[:])
        for line, said in _sentences(prose_lines(blank_frontmatter(text)))
        if 0 < len(said) < 400 and may_give_a_value(said) and not _points_elsewhere(said)
        if (claim := claim_in(said))
    ]


def _points_elsewhere(sentence: str) -> bool:
    is_unspaced = not sentence.isascii() and _POINTS_ELSEWHERE_UNSPACED.search(sentence)
    return bool(is_unspaced or _POINTS_ELSEWHERE.search(sentence))


def _split(paragraph: str) -> list[str]:
    """A paragraph's sentences. Chinese and Japanese have no space after one."""
    ends = r"[.!?;](?=\s)" if paragraph.isascii() else r"[.!?;](?=\s)|[。！？；]"
    cuts = [0, *(end.end() for end in re.finditer(ends, paragraph)), len(paragraph)]
    return [paragraph[start:end] for start, end in pairwise(cuts)]


def _sentences(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Each sentence and each table's cell, with the line on which it starts."""
    header: list[str] = []
    start, paragraph = 1, ""
    for number, line in enumerate([*lines, ""], 1):
        is_row, is_heading = line.lstrip().startswith("|"), line.startswith("#")
        item = _ITEM.match(line)
        if is_row or is_heading or item or not line.strip() or _FIELD.match(line):
            for sentence in _split(paragraph) if paragraph.strip() else ():
                gap = sentence[: len(sentence) - len(sentence.lstrip())].count("\n")
                yield start + gap, one_line(plain_text(sentence))
                start += sentence.count("\n")
            start, paragraph = number + (is_row or is_heading), ""
        if is_row:
            cells = [one_line(plain_text(cell)) for cell in line.strip().strip("|").split("|")]
            # Words in a cell are mostly a type or a mode, which two tables need not share.
            pairs = zip(header[1:], cells[1:], strict=False)
            columns = ((name, cell) for name, cell in pairs if re.match(r"\W*\d", cell))
            yield from ((number, f"{header[0]} {cells[0]}, {name}: {c}") for name, c in columns)
            header, start = header or cells, number + 1
        else:
            header = []
            paragraph += "" if is_heading else line[item.end() if item else 0 :] + "\n"
            start = number + 1 if is_heading else start
