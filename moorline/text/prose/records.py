"""The records that reading a page produces. They hold plain data, so that they can be cached."""

from typing import NamedTuple


class Block(NamedTuple):
    """A piece of a page, in any markup. `line` counts from 1 and is where `text` starts."""

    kind: str
    """`heading`, `text`, `item` (it opens a list item or a table's row), `code`, `comment`,
    `directive` (its name is in `language`), `label` (a place that links from any page can point
    at) or `target` (a heading inside a quotation or a list, which opens no passage)."""
    line: int
    text: str
    language: str = ""
    level: int = 0


class Mention(NamedTuple):
    """Something that a page names. `httpx.Client.get` is three mentions, one for each part."""

    kind: str
    """`name`, `argument` (a keyword in a call), `key` (in a configuration example), `flag`,
    `letter` (a short flag), `command` (a subcommand), `script`, `path` (or glob), `link` or `label`
    (Sphinx's `:ref:`).
    A `package` or a `program` is looked for only after one was renamed, and a package's `owner` is
    its language. So is a `target` of Cargo's, whose `owner` is the options that choose it."""
    name: str
    line: int
    form: str = "span"
    """How it is written: `span`, `example`, `string` (quoted in an example), `prose`, `title` (a
    capitalised word in a heading), `cell` (one in a table of options), `tree` (in a drawing of
    folders), `reference` (an import or a Sphinx role), `scope` (a rule's glob), `shortcode` (Hugo's
    `relref`), `included` (a file whose text the page shows) or `override` (a member of an example's
    subclass, which may be its base's or the example's own)."""
    owner: str = ""
    """What stands before it: the dotted qualifier, the function that is called, the parent key,
    the program with its subcommands, or a script's tool. `.` is a qualifier that is left out."""
    origin: str = ""
    """The module from which the page imports it or its owner."""
    is_call: bool = False
    is_term: bool = False
    """It opens a heading, a list item or a table's row, as the entries of a reference do."""
    is_excused: bool = False
    """The page defines it in an example, or says that it is gone."""

    @property
    def shown(self) -> str:
        """The mention as a message quotes it."""
        if self.kind in ("name", "key") and self.owner.strip("."):
            return f"{self.owner.strip('.')}.{self.name}"
        return self.name


class Passage(NamedTuple):
    """A heading and what stands below it, up to the next heading of any level."""

    path: str
    heading: str
    """The words of its heading. Empty for the text above a page's first heading."""
    start: int
    end: int
    """Its first and last line, counted from 1."""
    text: str
    """Those lines as they are written."""
    mentions: tuple[Mention, ...] = ()
    trail: tuple[str, ...] = ()
    """The headings that it stands under, outermost first."""
    is_history: bool = False
    """It tells of the past, as a changelog or a section on upgrading does."""


class Page(NamedTuple):
    """A file of prose."""

    path: str
    passages: tuple[Passage, ...] = ()
    fragments: tuple[str, ...] = ()
    """What a link can name after `#`, in the spelling of `fragment_key`."""
    labels: tuple[str, ...] = ()
    """The targets that Sphinx's `:ref:` can name from any page."""
    problem: str = ""
    """Why the file could not be read, if it could not."""
    silenced: tuple[str, ...] = ()
    """The names, or patterns of them, that its comments tell Moorline to ignore."""
