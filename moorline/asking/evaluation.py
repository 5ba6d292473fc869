"""Scores retrieval on a team's own questions, which are kept as JSON Lines."""

import json
import os
import re
import time
from statistics import fmean, median
from typing import Any, NamedTuple

from moorline.asking.retrieval import LONGEST_QUESTION, Retriever
from moorline.core.errors import FormatError, MoorlineError
from moorline.core.paths import file_stem, normalise
from moorline.kinds.common.writing import refuse_secrets
from moorline.repo.files import edit_file
from moorline.store.knowledge import Knowledge
from moorline.store.project import Project
from moorline.text.decoding import decode
from moorline.text.strings import one_line

USUAL_FILE = ".moorline/eval/golden.jsonl"
_DEPTH = 10
_NO_CASE = r"(?:#|//|```).*|[\[\]]?"
"""A comment, an empty line, or what stands around the lines in a copied list."""
_EXAMPLE = '{"question": "How do I log in?", "expected_pages": ["docs/login.md"]}'


class Case(NamedTuple):
    """A question, and the pages that answer it. It has none if nothing should fit."""

    question: str
    pages: tuple[str, ...]
    line: int


def read_cases(file: str) -> list[Case]:
    """The questions in a file."""
    if not os.path.isfile(file):
        raise MoorlineError(f"there is no file {file}; each of its lines is like {_EXAMPLE}")
    with open(file, "rb") as stream:
        try:
            cases = _cases(decode(stream.read()))
        except FormatError as error:
            raise error.at(file) from None
    if not cases:
        raise MoorlineError(f"{file} has no questions; write a line such as {_EXAMPLE}")
    return cases


def _cases(text: str) -> list[Case]:
    lines = enumerate(map(str.strip, text.split("\n")), 1)
    return [_case(line, number) for number, line in lines if not re.fullmatch(_NO_CASE, line)]


def _case(line: str, number: int) -> Case:
    fix = f"Write one object on each line, such as {_EXAMPLE}"
    try:
        row = json.loads(line.rstrip(","))
    except (ValueError, RecursionError):
        raise FormatError("this line is not a whole JSON object", number, fix) from None
    row = {key.lower(): value for key, value in row.items()} if isinstance(row, dict) else {}
    question, pages = row.get("question"), row.get("expected_pages")
    pages = [pages] if isinstance(pages, str) else pages
    if not (isinstance(question, str) and 0 < len(question.strip()) <= LONGEST_QUESTION):
        message = f"this line needs a `question` of 1 to {LONGEST_QUESTION:,} characters"
        raise FormatError(message, number, fix)
    if not (isinstance(pages, list) and all(isinstance(page, str) for page in pages)):
        raise FormatError("this line needs a list of `expected_pages`", number, fix)
    return Case(question.strip(), tuple(pages), number)


def evaluate(retriever: Retriever, file: str) -> dict[str, Any]:
    """The output of `moorline ask --eval`."""
    cases = read_cases(file)
    retriever.find(cases[0].question)  # Indexing is no part of a question's latency.
    results, notes = [], []
    for case in cases:
        named = {page: _paths(retriever.knowledge, page) for page in case.pages}
        notes += [f"{file}:{case.line}: there is no page {p}" for p in named if not named[p]]
        results.append(_result(retriever, case, set().union(*named.values())))
    ranks = [each["rank"] for each in results if each["expected_pages"]]
    fits = [each["fit"] for each in results if not each["expected_pages"]]
    times = sorted(each["milliseconds"] for each in results)
    return {
        "questions": len(ranks),
        "semantic": bool(retriever.embedder),
        "recall": {str(k): _mean([0 < rank <= k for rank in ranks]) for k in (1, 3, 5, _DEPTH)},
        "mrr": _mean([1 / rank if rank else 0 for rank in ranks]),
        "latency_ms": {"median": round(median(times), 1), "p95": times[len(times) * 95 // 100]},
        "unanswerable": {"questions": len(fits), "recognised": len(fits) - fits.count("good")},
        "results": results,
        "notes": [*retriever.notes, *notes],
    }


def _result(retriever: Retriever, case: Case, expected: set[str]) -> dict[str, Any]:
    started = time.perf_counter()
    fit, found = retriever.find(case.question, _DEPTH)
    paths = [each.chunk.path for each in found]
    return {
        "question": case.question,
        "expected_pages": list(case.pages),
        "found": paths,
        "rank": next((at for at, path in enumerate(paths, 1) if path in expected), 0),
        "fit": fit,
        "milliseconds": round((time.perf_counter() - started) * 1000, 1),
    }


def _mean(values: list[Any]) -> float:
    return round(fmean(values), 3) if values else 0.0


def _paths(knowledge: Knowledge, written: str) -> set[str]:
    """The files that a page may mean: a path, an entry's id, or the end of a path as in a wiki."""
    path = normalise(written.replace("\\", "/")) or ""
    if knowledge.snapshot.blob(path):
        return {path}
    tail = "/" + path.lower()
    return {entry.path for entry in knowledge.named(written)} or {
        file
        for file in knowledge.snapshot.files()
        if f"/{file}".lower().endswith(tail) or file_stem(file) == path
    }


def confirm(project: Project, knowledge: Knowledge, file: str, question: str, page: str) -> str:
    """Add a question, with a page that answers it, to an evaluation file. Gives the page's path."""
    question = one_line(question)
    refuse_secrets(question)
    path = project.file_of(page)
    if not knowledge.snapshot.blob(path):
        if re.search(r"\.\w+$", path) and not knowledge.named(page):
            raise MoorlineError(f"there is no page {path}; give its path as `ask` prints it")
        path = knowledge.find(page).path

    def add(text: str) -> str:
        lines = text.rstrip("\n").split("\n") if text.strip() else []
        for case in _cases(text):
            if case.question.casefold() == question.casefold():
                if path in case.pages:
                    return text
                row = json.loads(lines[case.line - 1].strip().rstrip(","))
                row["expected_pages"] = [*case.pages, path]
                lines[case.line - 1] = json.dumps(row, ensure_ascii=False)
                return "\n".join(lines) + "\n"
        row = {"question": question, "expected_pages": [path]}
        return "\n".join([*lines, json.dumps(row, ensure_ascii=False), ""])

    try:
        edit_file(project.root, file, add, missing="")
    except FormatError as error:
        raise error.at(file) from None
    return path
