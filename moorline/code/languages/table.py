"""The table of languages: which files each one has, and which modules read them."""

from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from moorline.code.syntax.grammar import Grammar


class Language(NamedTuple):
    """One row of `LANGUAGES`."""

    extensions: str
    family: str  # The module here that has its `GRAMMAR`. Code may move within a family.
    scanner: str = ""  # The module in `code/imports` that finds its imports, if there is one.
    has_overloads: bool = True  # Whether two functions may have the same name.


LANGUAGES = {  # By the name that ast-grep gives to the parser.
    "python": Language("py pyi pyw", "python", "python", has_overloads=False),
    "typescript": Language("ts mts cts", "javascript", "javascript"),
    "tsx": Language("tsx", "javascript", "javascript"),
    "javascript": Language("js jsx mjs cjs", "javascript", "javascript", has_overloads=False),
    "go": Language("go", "go", "go", has_overloads=False),
    "rust": Language("rs", "rust", "rust"),
    "java": Language("java", "java"),
    "kotlin": Language("kt kts", "kotlin"),
    "c": Language("c", "c"),
    # A `.h` file may hold either language, and the C++ parser reads nearly all of C.
    "cpp": Language("cc cpp cxx c++ h hh hpp hxx h++", "c"),
    "csharp": Language("cs", "csharp"),
    "ruby": Language("rb rake gemspec", "ruby", has_overloads=False),
    "php": Language("php", "php", has_overloads=False),
    "swift": Language("swift", "swift"),
}
_NAMES = {ext: name for name, row in LANGUAGES.items() for ext in row.extensions.split()}
_RUNNERS = (("node", ".js"), ("python", ".py"), ("ruby", ".rb"))
_EMBEDDING_JAVASCRIPT = ("vue", "svelte", "astro")
_UNPARSED = (
    "pyx scala groovy clj cljs m mm fs vb dart ex exs erl hs ml lua pl pm r jl zig nim sh bash zsh "
    "ps1 sol tf cu elm cr f90"
).split()
_STUBS_AND_BUILD_SCRIPTS = {"pyi", "kts", "rake", "gemspec"}
SOURCE_EXTENSIONS = {*_NAMES, *_EMBEDDING_JAVASCRIPT, *_UNPARSED} - _STUBS_AND_BUILD_SCRIPTS
_FORMATS = {
    **dict.fromkeys(("md", "markdown", "mdx"), "markdown"),
    **dict.fromkeys(("yaml", "yml", "purpose"), "yaml"),
    **dict.fromkeys(("json", "jsonc"), "json"),
    "toml": "toml",
}


def extension_of(path: str) -> str:
    """A path's extension in lower case, without the dot; empty when it has none."""
    _, dot, extension = path.rpartition("/")[2].rpartition(".")
    return extension.lower() if dot else ""


def with_ending(path: str, text: str) -> str:
    """A path, with its language's ending if it is a script such as `bin/kiln` that has none."""
    runner = "" if extension_of(path) or text[:2] != "#!" else text.partition("\n")[0]
    return path + next((ending for name, ending in _RUNNERS if name in runner), "")


def language_of(path: str) -> str | None:
    """The name of a file's language, or None when the file is not code that we parse."""
    return _NAMES.get(extension_of(path))


def row_of(path: str) -> Language:
    """The row for a file. It has no family when the file is not code that we parse."""
    if language := language_of(path):
        return LANGUAGES[language]
    return Language("", "", "javascript" if extension_of(path) in _EMBEDDING_JAVASCRIPT else "")


def grammar_for(language: str) -> "Grammar":
    """Load one language's rules. Only the parsing worker does so: they import the parser."""
    grammar: Grammar = import_module(f"{__package__}.{LANGUAGES[language].family}").GRAMMAR
    return grammar


def document_format(path: str) -> str | None:
    """`markdown`, `yaml`, `json` or `toml`, for a file whose parts have names but are not code."""
    return _FORMATS.get(extension_of(path))


def family_extensions(family: str) -> list[str]:
    """The extensions of every language in a family."""
    return [ext for ext, name in _NAMES.items() if LANGUAGES[name].family == family]


def related_extensions(path: str) -> list[str]:
    """The extensions of the files that code from this path could move to."""
    same_format = [ext for ext, name in _FORMATS.items() if name == document_format(path)]
    return family_extensions(row_of(path).family) or same_format or [extension_of(path)]
