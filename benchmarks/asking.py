"""How often `ask` puts the right page in its top three, beside plain BM25 and plain fusion.

    python -m benchmarks.asking [--tuning] poetry=CLONE fastify=CLONE restic=CLONE

A name without a clone is cloned from its public address. The questions are model-labelled. Tune
only with `--tuning`: all of these three projects' questions are set aside, and the tuning questions
are about eleven other projects.

Plain BM25 is FTS5 with the Porter stemmer over sections. Plain fusion merges it by reciprocal rank
with the same embedding model over the same sections. Their places are counted in distinct pages,
and those of `ask` in passages, which favours them.
"""

import re
import sqlite3
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import git
import numpy

from moorline.asking.evaluation import read_cases
from moorline.asking.retrieval import Retriever
from moorline.graph.prose.pages import Pages
from moorline.models.embeddings import open_embedder
from moorline.opening import project_at
from moorline.repo.cache import to_key
from moorline.repo.snapshot import blob_id

PROJECTS = {
    "poetry": ("python-poetry/poetry", "f46702336862f30050d5c641d5ed6f7568ded793"),
    "fastify": ("fastify/fastify", "83e69762aff047940b376fc2a266d143499ef727"),
    "restic": ("restic/restic", "a80be1478a4c537f8396e0db2b05120aa78f11e0"),
    "pytest": ("pytest-dev/pytest", "df87db7b0462fb764ef73fa00561adf8ad047572"),
    "rollup": ("rollup/rollup", "89bda2cd8e9def2ea037e7dbffaf392ce9f1ddcb"),
    "jj": ("jj-vcs/jj", "9d905d5432869c7aa9539e6e5c7fece5842bed37"),
    "scrapy": ("scrapy/scrapy", "11079cb1c85b9e75a39a7269943c69d1a975d485"),
    "vite": ("vitejs/vite", "a98c8d95d552c6fa98ab66fb810f5b39ad5abf49"),
    "helix": ("helix-editor/helix", "079a789e8cb08ead67f19e1971a1b7438b37354b"),
    "httpx": ("encode/httpx", "ae1b9f66238f75ced3ced5e4485408435de10768"),
    "click": ("pallets/click", "2c8cd3ac958a7eb316d67f2d316c27086c4c0369"),
    "mdBook": ("rust-lang/mdBook", "641d06abe7d10d981ed61dd2711a30e4119666cd"),
    "flask": ("pallets/flask", "2ac89889f4cc330eabd50f295dcef02828522c69"),
    "starlette": ("encode/starlette", "cb8f84f5284dc301ca7a31eb732b9e140769dd48"),
}
QUESTIONS = Path(__file__).parent / "questions"
TARGETS = {"ask": (0.87, "plain BM25"), "ask --semantic": (0.95, "plain fusion")}


class Plain:
    """The two baselines."""

    def __init__(self, knowledge, embedder):
        pages = Pages(knowledge)
        self.sections = [s for path in pages.paths() for s in pages.page(path).passages]
        self.db = sqlite3.connect(":memory:")
        self.db.execute("CREATE VIRTUAL TABLE t USING fts5(text, tokenize = porter)")
        self.db.executemany("INSERT INTO t VALUES (?)", [(s.text,) for s in self.sections])
        self.embedder = embedder
        self.vectors = numpy.array([self.vector(section.text) for section in self.sections])

    def vector(self, text):
        key = "plain:" + blob_id(to_key(text))
        return self.embedder.vectors.memo(key, lambda: self.embedder.embed(text).tolist())

    def by_words(self, question):
        query = " OR ".join(f'"{word}"' for word in re.findall(r"\w+", question))
        sql = "SELECT rowid - 1 FROM t WHERE t MATCH ? ORDER BY rank LIMIT 50"
        return [number for (number,) in self.db.execute(sql, (query,))]

    def fused(self, question):
        by_meaning = (-self.vectors @ self.embedder.embed(question)).argsort()[:50]
        scores = Counter()
        for ranking in (self.by_words(question), by_meaning):
            scores.update({number: 1 / (60 + at) for at, number in enumerate(ranking, 1)})
        return [number for number, _ in scores.most_common()]

    def pages(self, numbers):
        return list(dict.fromkeys(self.sections[number].path for number in numbers))[:10]


def measure(name, clone, half, ranks, fits):
    cases = read_cases(str(QUESTIONS / f"{name}-{half}.jsonl"))
    with (
        project_at(clone) as project,
        Retriever(project, open_embedder, semantic=False) as keywords,
        Retriever(project, open_embedder, semantic=True) as semantic,
    ):
        if semantic.notes or project.git.resolve("HEAD") != PROJECTS[name][1]:
            sys.exit("\n".join(semantic.notes) or f"check out {PROJECTS[name][1]} in {clone}")
        plain = Plain(keywords.knowledge, semantic.embedder)
        for question, expected, _ in cases:
            found = {
                "plain BM25": plain.pages(plain.by_words(question)),
                "plain fusion": plain.pages(plain.fused(question)),
            }
            for way, retriever in (("ask", keywords), ("ask --semantic", semantic)):
                fit, passages = retriever.find(question, 10)
                found[way] = [passage.chunk.path for passage in passages]
                fits[way, "answerable" if expected else "unanswerable"][fit] += 1
            for way, paths in found.items() if expected else ():
                rank = next((at for at, path in enumerate(paths, 1) if path in expected), 0)
                ranks[way][name].append(rank)


def report(ranks, fits):
    """Print the figures, and give the targets that were missed."""
    shares = {}
    for way, projects in ranks.items():
        every = [rank for found in projects.values() for rank in found]
        hits = {name: sum(0 < rank <= 3 for rank in found) for name, found in projects.items()}
        shares[way] = sum(hits.values()) / len(every)
        mrr = sum(1 / rank for rank in every if rank) / len(every)
        print(f"{way:15} {sum(hits.values())} of {len(every)} ({shares[way]:.0%})  {mrr:.3f}", hits)
    for (way, kind), counts in sorted(fits.items()):
        print(f"{way}, {kind}: fit", dict(counts))
    return [
        way
        for way, (target, peer) in TARGETS.items()
        if shares[way] < target or shares[way] <= shares[peer]
    ]


def main(arguments):
    half = "tuning" if "--tuning" in arguments else "held-out"
    given = dict(word.partition("=")[::2] for word in arguments if word != "--tuning")
    ranks, fits = defaultdict(lambda: defaultdict(list)), defaultdict(Counter)
    with tempfile.TemporaryDirectory() as folder:
        for name in given or [n for n in PROJECTS if (QUESTIONS / f"{n}-{half}.jsonl").exists()]:
            clone = given.get(name) or f"{folder}/{name}"
            if not given.get(name):
                address, commit = PROJECTS[name]
                git.Repo.clone_from(f"https://github.com/{address}", clone).git.checkout(commit)
            measure(name, clone, half, ranks, fits)
    missed = report(ranks, fits)
    sys.exit(f"below its target: {', '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main(sys.argv[1:])
