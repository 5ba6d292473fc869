"""What the spelling of a word says about it."""

import re
from collections.abc import Iterable

IDENTIFIER = r"[A-Za-z_$][A-Za-z0-9_$]*"
FLAG = r"(?<![\w<!-])--(?:\[no-\])?[A-Za-z][A-Za-z0-9]*(?:[-_.][A-Za-z0-9]+)*"
ONE_DASH = r"(?<!\S)-[a-z]{3,}(?:[A-Z][a-z]+)*(?:[-_.][a-z0-9]+)*(?![^\s=])"
"""A long flag as Go's `flag` package takes it."""
LETTER = r"(?<![^\s\[,/|])-[A-Za-z](?![^\s\],/|=])"
ADDRESS = (
    r"\b[a-z][a-z+]{0,20}+://[^\s<>`'\")\]]+|\bwww\.\S+|(?<![\w.+-])[\w.+-]++@[\w-]+\.[\w.:/-]+"
)
HOSTED = r"(?:[a-z\d-]+\.)+[a-z]{2,}/[\w./-]*\w"
"""An import path of Go's."""
ROOT = r'\$\{?CLAUDE_PROJECT_DIR\}?"?/'
"""How an agent's instructions start a path at the root of the repository."""
HUGO_LINK = r'\]\(\{\{[<%] *(?:rel)?ref "([\w./#-]+)" *[>%]\}\}\)'
TITLED_LINK = r"\[(?:[^\[\]\s]++\s){4,}+[^\[\]]*+\]\(https?://[^)]*\)"
"""So many words in a link are the title of the page that it leads to."""
FRAME = (
    r'File "[^"\n]+", line \d+, in .*(?:\n(?! *File ") +\S.*)?'
    r"|(?<= at )[\w.<>$ ]+ \([^()\s]+:\d+:\d+\)"
    r"|(?:\d{4}-\d\d-\d\d[T ]|(?<!\S))\d\d:\d\S{0,30} +(?:\[[^\[\]\n]*\] +){0,4}"
    r"\[?(?:TRACE|DEBUG|INFO|WARN|ERROR).*"
)
"""A step of a traceback, or a line of a log. It shows the code of its day."""

_EXTENSIONS = frozenset(
    "py pyi js jsx mjs cjs ts tsx mts cts vue svelte astro go rs java kt kts scala c h cc cpp hpp "
    "cs rb php swift dart ex exs lua zig sh bash zsh ps1 bat sql proto graphql tf md mdx mdc rst "
    "txt json jsonc json5 yaml yml toml ini cfg conf xml html css scss lock mod sum mk gradle "
    "csv pem crt png jpg jpeg gif svg pdf ipynb nix example sample tmpl j2".split()
)
_PATH = r"(?:\.{1,2}/|/)*[\w.@*{\[][\w.@*{},\[\]+-]*(?:/[\w.@*{},\[\]()+-]+)*/?"
_BELOW_A_FOLDER = r"^((?:\./)?[\w.-]*\w(?:/[\w.-]*\w)+/)(?:\.\.\.$|<[\w -]+>|\{\w+\}).*"
_BARE_FILES = (
    r"(?:Make|Docker|Just|Rake|Gem|Pip|Proc|Vagrant|Jenkins)file|\.[a-z][\w.-]*(?:rc|ignore)"
)
_INSERTS = (
    r"(?m)(?:^ *(?:::: |--8<--|\[\[autodoc|```\{|import )|\{\{|\{%|\{!"
    r"|(?i:<!--[^>\n]*(?:generated|include|insert|embed))).*"
)


def is_distinctive(name: str) -> bool:
    """Whether a name could not be an ordinary word: `max_size`, `maxSize`, `HTTPError`, `E501`."""
    return bool(
        re.search(
            r"[A-Za-z0-9][_-]+[A-Za-z0-9]|[a-z][A-Z]|[A-Z]{2}[a-z]{2}|[A-Z]\d{3}|^\$[a-z]{2}", name
        )
    )


def is_path(text: str) -> bool:
    """Whether text is written like a path or a glob. `and/or` is too; the files tell them apart."""
    if not re.fullmatch(_PATH, text) or not re.search(r"[A-Za-z]", text):
        return False
    if "," in text and "{" not in text:  # It is a list, or stands in one.
        return False
    return "/" in text or has_extension(text) or bool(re.fullmatch(_BARE_FILES, text))


def from_the_root(code: str) -> str:
    """A path or a command line in which `$CLAUDE_PROJECT_DIR/src` is `src`."""
    return re.sub(f'"?{ROOT}', "", code) if "$" in code else code


def known_part(path: str) -> str:
    """A path up to its placeholder: `src/gas/` for `src/gas/<name>.ts` or `src/gas/...`."""
    return re.sub(_BELOW_A_FOLDER, r"\1", path) if "/" in path else path


def has_extension(text: str) -> bool:
    """Whether text ends as the name of a file does."""
    stem, _, extension = text.rpartition(".")
    return bool(stem) and (extension in _EXTENSIONS or extension in ("PNG", "JPG", "JPEG", "GIF"))


def words_in(name: str) -> list[str]:
    """The words of a name in any style, in lower case: `maxHTTPSize` has max, http and size."""
    return [word.lower() for word in re.findall(r"[A-Z]+\d*(?![a-z])|[A-Z]?[a-z]+\d*|\d+", name)]


def in_pascal_case(name: str) -> str:
    """`MaxHeat` for `max_heat` or `max-heat`."""
    return "".join(map(str.capitalize, words_in(name)))


def setting_name(name: str) -> str:
    """One spelling for `--max-heat`, `MaxHeat` and `DEFAULT_MAX_HEAT`, as words with spaces."""
    words = words_in(name)
    return " ".join([word for word in words if word != "default"] or words)


def with_derived(words: Iterable[str]) -> set[str]:
    """Some words, and what a library may make of them as a flag, a key or a variable."""
    unique = set(words)
    parts = [words_in(word) for word in unique if is_distinctive(word)]
    return unique | {joint.join(each) for each in parts for joint in "-_"}


def folded(name: str) -> str:
    """One spelling for `--dry-run`, `dry_run` and `DryRun`."""
    return re.sub(r"[\W_]+", "", name).lower()


def fragment_key(heading: str) -> str:
    """A heading or a link's fragment without the punctuation on which site generators differ."""
    return folded(re.sub(r"^[\W\d_]+(?=[^\W\d_])", "", heading))


def inserted_parts(markdown: str) -> set[str]:
    """The lines at which a site generator inserts text, which may bring headings of its own."""
    return set(re.findall(_INSERTS, markdown))


def is_named(patterns: Iterable[str], *spellings: str) -> bool:
    """Whether a list of silenced names holds one of a mention's spellings. `*` is a wildcard."""
    from fnmatch import fnmatchcase

    return any(
        fnmatchcase(spelling.rstrip("/"), wanted) or spelling.endswith("." + wanted)
        for wanted in (pattern.removesuffix("()").rstrip("/") for pattern in patterns)
        for spelling in spellings
    )
