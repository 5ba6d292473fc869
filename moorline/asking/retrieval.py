"""Finds the passages for a question, says how far each can be trusted, and how well they fit."""

from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from typing import Any, Literal, NamedTuple, Self

from moorline.asking.trust import Assessor, Trust
from moorline.core.chat import ModelError
from moorline.core.config import Config
from moorline.core.errors import MoorlineError
from moorline.repo.cache import Cache
from moorline.search.passages.chunks import Chunk
from moorline.search.passages.index import Progress
from moorline.search.passages.literals import literals_in
from moorline.search.passages.meaning import Embedder
from moorline.search.passages.ranking import Ranked, choose, names_a_stranger, rank
from moorline.search.passages.terms import is_filler
from moorline.search.screening import CAUTION, cautioned
from moorline.store.project import Project
from moorline.text.words import words

LIMIT, MOST = 5, 100
LONGEST_QUESTION = 2000

OpenEmbedder = Callable[[Project, Config, bool], AbstractContextManager[Embedder]]
"""Opens the model, or raises `ModelError`. The flag says whether it may be downloaded."""
Fit = Literal["good", "weak", "none"]

_FAINTEST = 0.2
"""A passage that scores less than this share of the best is noise."""
_GUESSED = 'No page has the word "{}", so the search was for one that is spelled alike.'
_UNREAD = (
    "The search was by keywords alone, because the model does not know the question's script. "
    "Name a multilingual model in the setting `ask.model`."
)


class Found(NamedTuple):
    """A passage that may answer a question."""

    chunk: Chunk
    score: float
    trust: Trust

    def as_json(self, cache: Cache) -> dict[str, Any]:
        """A passage of `moorline ask --format json`."""
        path, start, end, heading, _, text, _, unsafe_line, header = self.chunk
        doubts, entry, status, _ = self.trust
        doubts = cautioned(cache, doubts)
        if unsafe_line:
            heading, header = cautioned(cache, [heading, header])
            text = CAUTION + text
        place = {"path": path, "start": start, "end": end, "heading": heading, "text": text}
        standing = {"stale": bool(doubts), "doubts": doubts, "entry": entry, "status": status}
        more = {"table_header": header, "unsafe_line": unsafe_line, "score": round(self.score, 4)}
        return place | more | standing


class Retriever:
    """Answers questions from the work tree or from one commit. Use it in a `with` block."""

    def __init__(
        self,
        project: Project,
        open_embedder: OpenEmbedder,
        semantic: bool | None = None,
        as_of: str | None = None,
        progress: Progress | None = None,
    ) -> None:
        """`semantic` is None where the user said nothing, and then the setting decides."""
        if as_of is None:
            self.knowledge = project.knowledge()
        else:
            from moorline.asking.past import revision_at

            as_of = revision_at(project.need_git("reading a commit"), as_of)
            # Today's settings, so that a page that is excluded now cannot be read in the past.
            self.knowledge = project.knowledge(project.commit(as_of), project.knowledge().config)
        self.is_past = as_of is not None
        commit = project.git and project.git.resolve(f"{as_of or 'HEAD'}^{{commit}}")
        self.assessor = Assessor(self.knowledge, commit or "", self.is_past)
        self.notes: list[str] = []
        self.embedder: Embedder | None = None
        self._progress = progress
        self._resources = ExitStack()
        config = self.knowledge.config
        if config.section("ask").get("semantic") if semantic is None else semantic:
            try:
                opened = open_embedder(project, config, bool(semantic))
                self.embedder = self._resources.enter_context(opened)
            except ModelError as error:
                self._do_without_meaning(error)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._resources.close()

    def find(self, question: str, limit: int = LIMIT) -> tuple[Fit, list[Found]]:
        """How well the best passage fits, and the passages. There are none if nothing fits."""
        check_question(question)
        if not 1 <= limit <= MOST:
            raise MoorlineError(f"the limit is {limit}; give a number from 1 to {MOST}")
        embedder = self.embedder_for(question)
        if self.embedder and not embedder and _UNREAD not in self.notes:
            self.notes.append(_UNREAD)
        try:
            ranked, slips = rank(self.knowledge, question, embedder, self._progress)
        except ModelError as error:
            self._do_without_meaning(error)
            ranked, slips = rank(self.knowledge, question, None, self._progress)
        ranked = [each for each in ranked if each.score >= _FAINTEST * ranked[0].score]
        chosen = choose(ranked, max(limit, 3), lambda chunk: self._trust(chunk).weight)
        fit = _fit(chosen[:3], bool(self.embedder_for(question)))
        self.notes += (note for note in map(_GUESSED.format, slips) if note not in self.notes)
        is_blind = all(map(is_filler, words(question))) and not literals_in(question)
        if fit == "good" and (slips or is_blind or names_a_stranger(self.knowledge, question)):
            fit = "weak"  # The rest may fit well, but that word or sign is its point.
        found = [Found(each.chunk, each.score, self._trust(each.chunk)) for each in chosen[:limit]]
        return fit, [] if fit == "none" else found

    def embedder_for(self, question: str) -> Embedder | None:
        """The model, if it can read the question. To a model, all that it cannot read is alike."""
        return self.embedder if self.embedder and self.embedder.can_read(question) else None

    def _trust(self, chunk: Chunk) -> Trust:
        return self.assessor.trust(chunk.path, chunk.start, chunk.end)

    def _do_without_meaning(self, error: ModelError) -> None:
        self.embedder = None
        self.notes.append(f"The search was by keywords alone, because {error}")


def check_question(question: str) -> None:
    """Refuse a question that is empty or too long."""
    if not question.strip():
        raise MoorlineError('the question is empty; try `moorline ask "How do I run the tests?"`')
    if len(question) > LONGEST_QUESTION:
        raise MoorlineError(f"a question has at most {LONGEST_QUESTION:,} characters; shorten it")


def _fit(best: list[Ranked], has_meaning: bool) -> Fit:
    """A wrong "nothing fits" is worse than a weak passage, so a sign of the topic prevents it."""
    overlaps = [each.overlap for each in best]
    coverage = max((each.coverage for each in overlaps), default=0)
    likeness = max((each.likeness for each in best), default=0)
    # One word in common is often chance, so it must weigh more than two need to.
    has_several = any(each.shared > 1 and each.coverage >= 0.28 for each in overlaps)
    # All of a manual is somewhat close to a question about its product, so words must bear it out.
    if (likeness + coverage / 2 >= 0.47) if has_meaning else (coverage >= 0.42 or has_several):
        return "good"
    is_near = likeness >= 0.22 if has_meaning else coverage >= 0.22
    return (
        "weak" if is_near or any(each.is_titled or each.shared > 1 for each in overlaps) else "none"
    )
