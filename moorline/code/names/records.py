"""What is kept of a file's names. It is plain data, so that it can be cached."""

from collections.abc import Mapping
from typing import NamedTuple

DEFINITIONS = ("function", "class", "variable", "method", "member")


class Symbol(NamedTuple):
    """One name that a file introduces."""

    kind: str
    """One of `DEFINITIONS`, or `parameter`, `extension` (Rust's `impl`), `key` (of an object or a
    schema), `tag` (the key of a Go field), `literal` (a string that is a name), `flag`, `letter`
    (a short flag), `command`, `script` or `import`."""
    name: str
    owner: str = ""
    """The enclosing definition, a flag's subcommand, a subcommand's group, or a script's tool."""
    line: int = 1
    end: int = 0
    """Its last line, or 0 where that is not known."""
    value: str = ""
    """The expression that a constant, a field or a key is set to, when that is short."""
    is_public: bool = True
    is_open: bool = False
    """It accepts names that it does not list: through `**kwargs`, `__getattr__` or a decorator."""
    is_override: bool = False
    """It implements something that a base class or a trait names."""
    bases: tuple[str, ...] = ()
    """The types that give it members: a class's bases, a function's result, a parameter's type."""

    @property
    def full_name(self) -> str:
        """The name with its owner."""
        return f"{self.owner}.{self.name}" if self.owner else self.name


class Names(NamedTuple):
    """The names in one file."""

    symbols: tuple[Symbol, ...] = ()
    words: frozenset[str] = frozenset()
    """Every word that the code uses, outside comments and messages."""
    quoted: frozenset[str] = frozenset()
    """The words of its strings, except those of messages. `a-b` counts whole and in parts."""
    imports: Mapping[str, str] = {}
    """The module that each imported name comes from. A star import is under `*`."""
    is_damaged: bool = False
    """It has a syntax error, so some of its definitions may have been missed."""


def may_make_names(module: Names) -> bool:
    """Whether a module of Python may offer a name that its text lacks. A `__getattr__` that only
    compares the name with some strings, as for a deprecation, offers no others."""
    looks_up = not module.words.isdisjoint(("getattr", "import_module", "__import__"))
    return "__getattr__" in module.words and looks_up


def is_private_field(symbol: Symbol) -> bool:
    """Whether a symbol is a field that only its own module or class can use."""
    return symbol.kind == "member" and not symbol.is_public
