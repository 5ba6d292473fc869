"""Finds the comments that say why code must be as it is. It runs in the parsing worker."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from moorline.code.syntax.finding import kind_rules
from moorline.suggest.facts import function_name
from moorline.text.strings import one_line

if TYPE_CHECKING:
    from ast_grep_py import SgNode

ATTACK = (
    r"(?i)\b(?:attack\w*|malicious|vulnerab\w+|CVE-|GHSA-|injection|traversal|spoof\w*|smuggl\w+"
    r"|XSS|CSRF|SSRF|(?:Re)?DoS\b|denial of|pollution|untrusted|security|insecure|hijack\w*)"
)
_CAUSE = (
    r"(?i)\b(?:because|otherwise|or else|so that|since|avoids?|avoiding|prevents?|preventing"
    r"|would|ensures?|in order to|, so|, as)\b"
)
_CUES = (
    (3.0, ATTACK),
    (2.0, _CAUSE),
    (2.0, r"(?i)\b(?:must|never|important|critical|not allowed|forbid\w*)\b"),
    (1.0, r"(?i)\b(?:do not|don't|should not|shouldn't|cannot|can't|always|need to|only)\b"),
    (2.0, r"(?i)\bRFC[ -]\d|(?-i:RFC\d)|/rfc\d|\bspec(?:ification)?\b|POSIX|whatwg"),
    (1.0, r"/(?:issues|pull)/\d|(?<!\w)#\d{2,}"),
    (
        2.0,
        r"(?i)\b(?:deadlock|race\b|crash|hangs?\b|corrupt|overflow|infinite|panic|leak|data loss"
        r"|lost\b|lose\b|stale|twice|forever|overwrit|clobber|silently|unbounded|exhaust)",
    ),
)
"""What makes a comment a rule, each with its points."""
_NO_RULE = (
    r"\b(?:TODO|FIXME|XXX|HACK|SAFETY|Safety)\b|\?(?:\s|$)|(?i:\b(?:for now|temporar(?:y fix|ily)"
    r"|deprecat|mypy|pyright|typescript|type.?check|lint|clippy|compiler|borrow|coverage|istanbul"
    r"|c8 |circular import|import cycle|copyright|licen[sc]e|in tests?\b|for test|never happen"
    r"|unreachable|maybe|not sure|will never raise|eslint|statically|strictly need|no need to))"
)
_TUNING = r"(?i)\b(?:perf|optimi[sz]|alloc|faster|slow|cheap|expensive|fast.path|unnecessar|V8)"
_POINTS_NEEDED = 3
_MOST_LINES = 14


class Reason(NamedTuple):
    """A comment that states a rule, and the statement under it."""

    text: str
    points: float
    function: str
    start: int
    end: int
    code: str


def points_of(text: str) -> float:
    """How surely some words state a rule and its reason. Under three points they do not."""
    if re.search(_NO_RULE, text) or len(re.sub(r"http\S+", "", text).split()) < 7:
        return 0
    points = sum(points for points, cue in _CUES if re.search(cue, text))
    return points - 2.5 * bool(re.search(_TUNING, text)) - len(text) // 400


def find_reasons(root: SgNode, language: str) -> Iterator[Reason]:
    """The reasons given inside functions. What stands above a function documents its use."""
    rules = kind_rules(root, language, ("comment", "line_comment", "block_comment"))
    blocks: list[list[SgNode]] = []
    for node in root.find_all(any=rules) if rules else ():
        before, line = node.prev(), node.range().start.line
        if before and "comment" not in before.kind() and _last_line(before) == line:
            continue  # It follows code on its line.
        if blocks and _last_line(blocks[-1][-1]) + 1 == line:
            blocks[-1].append(node)
        else:
            blocks.append([node])
    for block in blocks:
        lines = "\n".join(node.text() for node in block).split("\n")
        text = one_line(" ".join(re.sub(r"^\s*(?:/[/*]+|#+|\*+/?)|\*/$", "", s) for s in lines))
        if (points := points_of(text)) >= _POINTS_NEEDED and (found := _under(block[-1], text)):
            yield found._replace(points=found.points + points)


def _under(comment: SgNode, text: str) -> Reason | None:
    statement = next((n for n in comment.next_all() if "comment" not in n.kind()), None)
    if statement and statement.kind() in ("block", "statement_list", "body_statement"):
        statement = statement.child(0)
    function = next(filter(None, map(function_name, comment.ancestors())), "")
    if not (statement and statement.is_named() and function) or function_name(statement):
        return None
    start, end = statement.range().start.line + 1, _last_line(statement) + 1
    code = statement.text()
    is_branch = code.startswith("if")
    # A comment speaks of all the statements up to the next empty line or comment.
    for later in () if is_branch else statement.next_all():
        is_apart = later.range().start.line > end or "comment" in later.kind()
        if is_apart or _last_line(later) - start >= _MOST_LINES - 1:
            break
        if later.is_named():
            end, code = _last_line(later) + 1, f"{code} {later.text()}"
    if end - start >= _MOST_LINES:
        end = start  # A long branch changes for many reasons, and its condition is the rule.
    return Reason(text, 0.5 * is_branch, function, start, end, one_line(code)[:300])


def _last_line(node: SgNode) -> int:
    return node.range().start.line + node.text().rstrip().count("\n")
