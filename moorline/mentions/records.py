"""What the rules of this package find, before it is put into words."""

from typing import NamedTuple

from moorline.text.prose.records import Mention


class Successor(NamedTuple):
    """What took the place of something that is gone."""

    name: str
    is_certain: bool = False
    """Only the name differs, so `moorline fix` may write it into the page."""
    is_hidden: bool = False
    """It is private where the old one was public, so a reader cannot use it."""


class Gone(NamedTuple):
    """A mention of something that the project had and has no longer."""

    page: str
    mention: Mention
    what: str
    """What it was, as a message says it: `the method Response.next`."""
    source: str
    """The file that defined it. Empty when the thing is a file itself."""
    successor: Successor | None = None
    certainty: int = 1
    """From 0 to 3. It orders the list of what is dead already."""
    doubt: str = ""
    """Why the page may be right all the same, as a clause."""

    @property
    def rewrite(self) -> str:
        """What `moorline fix` writes in its place, or "" if a person has to settle it."""
        new = self.successor
        return new.name if new and new.is_certain and not new.is_hidden else ""

    @property
    def line(self) -> int:
        """Where the page has it."""
        return self.mention.line

    @property
    def kind(self) -> str:
        """What the page writes it as, such as a link or a flag."""
        return self.mention.kind

    @property
    def name(self) -> str:
        """What the page calls it. Links to several parts of one missing page share a name."""
        is_file = self.mention.kind == "link" and not self.source
        return self.mention.name.partition("#")[0] if is_file else self.mention.name


class DeadAlready(NamedTuple):
    """A mention that is dead today. Where history does not say why, it has no commit."""

    page: str
    line: int
    name: str
    kind: str
    what: str
    """With a commit, what that did: "removed the class `A` from a.py". Otherwise a whole clause."""
    certainty: int
    commit: str = ""
    day: str = ""

    @property
    def message(self) -> str:
        """What is wrong, and since when."""
        if not self.commit:
            return self.what
        said = {
            "path": f"the path {self.name}",
            "link": f"the link to {self.name.partition('#')[0]}",
        }
        is_file = self.kind in said and "heading" not in self.what
        state = f"{said[self.kind]} leads nowhere" if is_file else f"`{self.name}` is gone"
        return f"{state}: commit {self.commit[:10]} ({self.day}) {self.what}"
