"""How close in meaning each chunk is to a question, by embeddings that are cached by content."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from moorline.repo.cache import Cache
from moorline.search.passages.index import CHUNK_BITS, Progress, chunks_in

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray


class Embedder(NamedTuple):
    """A model that is ready for use."""

    embed: Callable[[str], NDArray[numpy.float32]]
    """Gives a vector of length 1."""
    vectors: Cache
    """This model's vectors, by the digest of a file's chunks. They outlive an upgrade."""
    can_read: Callable[[str], bool]
    """Whether the model knows the script in which a text is written."""


class Likeness:
    """The cosine between one question and every chunk of some files."""

    def __init__(
        self,
        cache: Cache,
        embedder: Embedder,
        files: Mapping[int, str],
        question: str,
        progress: Progress | None,
    ) -> None:
        import numpy

        asked = embedder.embed(question)
        stored = _vectors(cache, embedder, files, progress)
        counts = [len(rows) // len(asked) for rows in stored.values()]
        starts = numpy.cumsum([0, *counts])[:-1]
        self._starts = dict(zip(stored, starts.tolist(), strict=True))
        firsts = numpy.array(list(stored), numpy.int64) << CHUNK_BITS
        self._numbers = numpy.repeat(firsts - starts, counts) + numpy.arange(sum(counts))
        matrix = numpy.frombuffer(b"".join(stored.values()), numpy.int8).reshape(-1, len(asked))
        self._cosines = numpy.einsum("ij,j->i", matrix, asked / _SCALE)

    def best(self, limit: int) -> list[int]:
        """The numbers of the closest chunks."""
        closest: list[int] = self._numbers[(-self._cosines).argsort(kind="stable")[:limit]].tolist()
        return closest

    def of(self, number: int) -> float:
        """One chunk's cosine."""
        file, place = divmod(number, 1 << CHUNK_BITS)
        return float(self._cosines[self._starts[file] + place]) if file in self._starts else 0.0


_SCALE = 254
"""A vector is stored as one byte for each part. Hardly any part of one is larger than a half."""


def _vectors(
    cache: Cache, embedder: Embedder, files: Mapping[int, str], progress: Progress | None
) -> dict[int, bytes]:
    """The vectors of each file's chunks, end to end. Those that are new are computed and kept."""
    known = embedder.vectors.get_each(filter(None, files.values()))
    missing = {digest: file for file, digest in files.items() if digest and digest not in known}
    for done, (digest, file) in enumerate(missing.items()):
        if progress:
            progress("Embedding", done, len(missing))
        vectors = (embedder.embed(chunk.in_context) for chunk in chunks_in(cache, file))
        known[digest] = b"".join(
            (vector * _SCALE).round().clip(-127, 127).astype("int8").tobytes() for vector in vectors
        )
        embedder.vectors.put(digest, known[digest])
        embedder.vectors.flush()
    return {file: known[digest] for file, digest in files.items() if digest}
