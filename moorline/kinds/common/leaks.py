"""The `secret-found` findings of a file. A finding never shows the secret."""

from collections.abc import Iterable, Iterator

from moorline.core.model import ERROR, Finding
from moorline.repo.snapshot import blob_id
from moorline.store.knowledge import Knowledge
from moorline.text.decoding import decode_or_empty
from moorline.text.secrets import find_secrets

_KEY = "holds-secret:"


def holds_secret(knowledge: Knowledge, blob: str) -> bool:
    """Whether a file has any secret. The checks and the site both ask this of every wiki page."""
    return knowledge.cache.memo(
        _KEY + blob,
        lambda: bool(find_secrets(decode_or_empty(knowledge.snapshot.content(blob)))),
    )


def expect_questions(knowledge: Knowledge, blobs: Iterable[str]) -> None:
    """Say which files `holds_secret` is about to be asked about."""
    knowledge.cache.expect(_KEY + blob for blob in blobs)


def secret_findings(path: str, text: str) -> Iterator[Finding]:
    """One error for each secret in a file's text."""
    for secret in find_secrets(text):
        what = secret.category.replace("-", " ")
        # A short hash tells a new secret from an old one without revealing either.
        mark = blob_id(text[secret.start : secret.end].encode(errors="replace"))[:4]
        yield Finding(
            "secret-found",
            ERROR,
            path,
            secret.line,
            f"this line holds a secret ({what})",
            "Take it out, and revoke it if it was ever pushed. In an example, write `<TOKEN>`.",
            subject=secret.category,
            state=mark,
        )
