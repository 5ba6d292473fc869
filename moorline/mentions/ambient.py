"""Names that belong to the platform or to a protocol, whichever program uses them."""

import re

from moorline.graph.prose.codebase import Codebase
from moorline.text.prose.shapes import words_in

_AMBIENT = (
    r"(?:NODE|GITHUB|RUNNER|XDG|LC|CARGO|RUST|GIT|SSH|npm|NPM|PIP|LD|DYLD|CGO|DOCKER)_\w+"
    r"|PYTHON\w+|AWS_(?:ACCESS|SECRET|SESSION|SECURITY|DEFAULT|ENDPOINT|CONFIG|SHARED|ROLE|WEB"
    r"|CONTAINER|CA|EC2|SDK|MAX|RETRY|STS|USE|LAMBDA|EXECUTION|S3|REGION|PROFILE|PAGER)(?:_\w+)?"
    r"|(?i:(?:https?|no|all)_proxy|utf-?\d+|(?:accept|access-control|x)-[\w-]+|x86_64"
    r"|cache-control|user-agent"
    r"|(?:content|transfer)-(?:type|length|encoding|disposition|language|range|security-policy))"
    r"|(?:NO|FORCE)_COLOR|VIRTUAL_ENV|TLS_(?:AES|CHACHA20|ECDHE|RSA)_\w+"
    r"|node_modules|__[a-z]+__"
    r"|__(?:post_init|init_subclass|class_getitem|set_name|match_args|\w+_args|(?:get|array|attrs)_\w+)__"
    r"|(?:dev|peer|optional|bundled?)Dependencies|\$schema"
    r"|beforeExit|uncaughtException|unhandledRejection|Abort(?:Signal|Controller)"
    r"|component(?:Will|Did)\w+"
)
AMBIENT_WORDS = (
    r"HOME|PATH|USER(?:NAME|PROFILE)?|SHELL|(?:COLOR)?TERM|LANG|COLUMNS|LINES|TE?MP(?:DIR)?|DISPLAY"
    r"|EDITOR|VISUAL|PAGER|BROWSER|(?:LOCAL)?APPDATA|HOSTNAME|SSLKEYLOGFILE|KUBECONFIG"
    r"|(?:GO|PG|CARGO|RUST)[A-Z]+"
)
"""Variables of one word that the system or a common library reads."""


def is_ambient(code: Codebase, name: str) -> bool:
    """Whether a name belongs to the platform. `GIT_CLIFF_CONFIG` is git-cliff's, and not git's."""
    if not (re.fullmatch(_AMBIENT, name) or _is_left_to_amazon(code, name)):
        return False
    words = words_in(name)
    openings = ("-".join(words[:end]).removeprefix("x-") for end in range(2, len(words)))
    return not any(map(code.is_own_program, openings))


def _is_left_to_amazon(code: Codebase, name: str) -> bool:
    """Amazon's libraries read more variables than any list has."""
    libraries = code.package.dependencies if name.startswith("AWS_") else ()
    return any(re.search(r"boto|\baws", library) for library in libraries)
