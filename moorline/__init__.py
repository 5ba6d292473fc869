"""Moorline ties what a repository knows to its code.

`moorline.load(folder)` gives a `Repository` to check, query and build.
"""

# Every hook imports this module, so it imports nothing itself until a name is used.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from moorline.api import Repository, load
    from moorline.errors import MoorlineError
    from moorline.model import Entry, Finding

__version__ = "0.1.0"
__all__ = ["Entry", "Finding", "MoorlineError", "Repository", "load"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'moorline' has no attribute '{name}'")
    return getattr(__import__("moorline.api", fromlist=[name]), name)
