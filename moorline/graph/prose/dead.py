"""The mentions that lead nowhere in one snapshot, as far as that can be told without history."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from moorline.code.languages.table import language_of
from moorline.core.paths import basename, fixed_prefix, is_pattern, join, normalise, parent
from moorline.graph.prose.codebase import Codebase
from moorline.graph.prose.owners import is_of_others, owner_parts, type_written
from moorline.graph.prose.pages import Pages, is_readme
from moorline.graph.prose.paths import is_out_of_sight, locate, places_of
from moorline.graph.prose.scripts import (
    defines_script,
    manifests,
    runs_here,
    script_noun,
    takes_any_script,
)
from moorline.store.knowledge import Knowledge
from moorline.text.prose.records import Mention, Passage
from moorline.text.prose.roles import is_instructions, is_of_docsify, is_specimen
from moorline.text.prose.shapes import fragment_key, has_extension, inserted_parts

_STAND_IN = (
    r"(?i:(?:^|[/_.-])(?:foo|bar|baz|my|your|the|new|some|example|name|xx+|nnn+|yyyy)(?![a-z])|path/to)"
    r"|(?:^|/)my(?!py|sql|st)[a-z]"
    r"|[/_-](?:My|Your|Foo|[A-Z]\b)|XYZ|[{\[<]|\.\.\."
)
_PROPOSES = (
    r"(?i)\b(?:creat|generat|writ|sav|output|produc|add|e\.g\.|example|such as|like|if|not|never"
    r"|extract|copied|forked|ported|adapted|based on|taken from|upstream)"
)
_NOT_AN_INPUT = r"> *$|\s(?:-o|--\w*(?:grep|filter|match|pattern))[ =]+$|mkdir|touch"
"""In a command, what follows these is made or searched for, and need not be there."""
_FEWEST_FOR_A_GUEST = 4
"""A page with this many dead links, and few live ones, is shown as part of another site."""
_BY_THEME = r"L\d|top$|/|__|[a-z_]\w*\.[A-Za-z_]"
"""The fragments that a forge or a site makes: `__tabbed_1_2` for a tab, `kiln.Oven` for a class."""
_NOT_IN_PYTHON = r"(?s)```(?:[jt]sx?|(?:java|type)script|rust|rs|go|java|php|ruby)\b(?:(?!```).)*\Z"
_HOW_TO_ADD = r"(?i)\b(?:add(?:ing)?|creat(?:e|ing)|new|examples?)\b"
_BUILT = (
    r"^(?:\./)?(?:build|dist|out|target)/"
    r"|(?:^|/)(?:llms[\w-]*\.txt|(?:sitemap|feed|rss|atom)\.xml)$"
    r"|^(?:\.\./)+(?:issues|pulls?|discussions|releases|wiki|actions|tags|compare|graphs)(?:[/?]|$)"
)
"""What a build makes, and the pages that a forge has beside the files."""


def hinge_words(text: str) -> set[str]:
    """The words of a text, where `step-1` is one. Thousands of pages may link to some `step-`.

    A link may leave out the number that a name opens with.
    """
    words = set(re.findall(r"(?a)\w+(?:-+\w+)*", text))
    return {re.sub(r"^(?:\d+[_-])+", "", word) if word[0].isdigit() else word for word in words}


class Dead(NamedTuple):
    """A mention that is dead, and why."""

    page: str
    mention: Mention
    reason: str
    """A whole clause that holds the name: "`Response` has no member `next`"."""


class DeadMentions:
    """Judges the passages of one snapshot. Keep one for as long as the snapshot is in use."""

    def __init__(self, knowledge: Knowledge, pages: Pages | None = None) -> None:
        self.pages = pages or Pages(knowledge)
        self.code = Codebase(knowledge)
        self._snapshot = knowledge.snapshot
        self._is_guest: dict[str, bool] = {}

    def of_page(self, path: str) -> list[Dead]:
        """What is dead in one page."""
        passages = self.pages.page(path).passages if self.is_judged(path) else ()
        return [dead for passage in passages for dead in self.of_passage(passage)]

    def of_passage(self, passage: Passage) -> Iterator[Dead]:
        """What is dead in one passage. History, such as a changelog, has nothing dead."""
        for mention in self.pages.claims_of(passage) if self.is_judged(passage.path) else ():
            if reason := self._reason(passage, mention):
                yield Dead(passage.path, mention, reason)

    def hinges(self, path: str) -> set[str]:
        """The words that must be part of a change for it to alter what is dead in a page."""
        texts = []
        for passage, mention in self.pages.claims(path) if self.is_judged(path) else ():
            if mention.kind in ("link", "path"):
                target = mention.name.partition("#")[0]
                texts.append(target if target.strip("./") or not target else path)
            elif mention.kind == "name" and mention.owner:
                owner = type_written(passage, mention)
                is_judged = owner[:1].isupper() or mention.origin or mention.form == "reference"
                texts += [mention.name, mention.owner, owner] if is_judged else []
                if owner[:1].isupper() and not self.code.declares(owner, mention.name):
                    texts += self.code.lineage(owner).bases
        return hinge_words(" ".join(texts))

    def is_judged(self, path: str) -> bool:
        """Whether anything in a page can be dead. A translation is judged by its original."""
        is_exempt = self.pages.is_translated(path) or is_specimen(path) or is_of_docsify(path)
        return self.pages.is_checked(path) and not is_exempt

    def _reason(self, passage: Passage, mention: Mention) -> str:
        if mention.kind == "link":
            # In a wiki, a link may ask for a page that is yet to be written.
            place = self.pages.knowledge.places.of(passage.path)
            reason = (
                "" if place and place.reader == "wiki" else self._of_link(passage.path, mention)
            )
            return "" if reason and self._is_beyond_the_files(passage, mention) else reason
        if mention.kind == "path" and self._is_dead_path(passage, mention):
            verb = "matches no file" if is_pattern(mention.name) else "leads nowhere"
            return f"the path {mention.name} {verb}"
        if mention.kind == "script" and self._is_dead_script(passage, mention):
            return f"there is no {script_noun(mention.owner)} `{mention.name}`"
        if mention.kind == "name" and mention.owner and mention.form != "override":
            return self._of_member(passage, mention) or self._of_import(passage, mention)
        return ""

    def _is_beyond_the_files(self, passage: Passage, mention: Mention) -> bool:
        """Whether a link that leads nowhere here was never meant to lead to this repository."""
        if mention.name.startswith("#") and "ALL-CONTRIBUTORS-LIST" in passage.text:
            return "<a " in passage.text.split("\n")[mention.line - passage.start]
        if passage.path not in self._is_guest:
            claims = self.pages.claims(passage.path)
            links = (m for _, m in claims if m.kind == "link" and m.form != "included")
            found = {
                target: bool(locate(self._snapshot, link, passage.path))
                for link in links
                if (target := link.name.partition("#")[0])
            }
            lost = len(found) - sum(found.values())
            self._is_guest[passage.path] = lost >= _FEWEST_FOR_A_GUEST and 2 * lost > len(found)
        return self._is_guest[passage.path]

    def _of_link(self, page: str, mention: Mention) -> str:
        # A generator may look in any folder, and the page may only show the syntax.
        if mention.form == "included":
            return ""
        target, _, fragment = mention.name.partition("#")
        place = locate(self._snapshot, mention, page)
        if place is None and mention.form == "shortcode":
            return ""  # Hugo also finds a page by its name alone.
        if place is None:
            # A site may serve any address; only a link to a file can be held to the files.
            is_file = has_extension(target) and not target.endswith(".html")
            is_plain = is_readme(page) or self.pages.is_for_contributors(page)
            is_checked = (
                is_file or (is_plain and self._starts_in_a_folder(target, page))
            ) and not target.startswith("/")
            places = places_of(mention, page)
            is_inside = target.count("../") <= page.count("/")
            if (
                is_checked
                and is_inside
                and not re.search(_STAND_IN, target)
                and not self._may_exist(target, places)
            ):
                return f"the link to {target} leads nowhere"
            return ""
        if not fragment or not place.endswith((".md", ".mdx")) or re.match(_BY_THEME, fragment):
            return ""
        key, known = (
            fragment_key(re.sub(r"[-_]\d+$", "", fragment)),
            self.pages.page(place).fragments,
        )
        if not any(known) or any(key in other for other in known):
            return ""
        if inserted_parts(self.code.text(place)):
            return ""
        return f"{basename(place)} has no heading `#{fragment}`"

    def _starts_in_a_folder(self, target: str, page: str) -> bool:
        first = re.match(r"(?:\.\.?/)*[^/]+(?=/)", target)
        folder = normalise(first[0], parent(page)) if first else None
        return folder is not None and self._snapshot.is_folder(folder)

    def _may_exist(self, written: str, places: list[str]) -> bool:
        """Whether a missing file may be ignored by git, or be made when the site is built."""
        if re.search(_BUILT, written):
            return True
        served = self.code.by_name.get(basename(written), ())
        if any(re.search(rf"(?:^|/)(?:static|public)/{re.escape(written)}$", p) for p in served):
            return True
        given = [place for place in places if place.endswith(basename(written.rstrip("/")))]
        if given and written.endswith((".md", ".mdx", ".rst")) and any(self.code.naming(given[0])):
            return True
        others = self._snapshot.others
        if others and (
            others.absent() or any(self._snapshot.exists(f"@{n}/{written}") for n in others.trees)
        ):
            return True
        return not given or any(is_out_of_sight(self._snapshot, place) for place in given)

    def _is_dead_path(self, passage: Passage, mention: Mention) -> bool:
        page, written = passage.path, mention.name
        if mention.form == "scope":
            prefix = fixed_prefix(written)
            return (
                bool(prefix)
                and not self._has_tail(prefix)
                and not self._may_exist(prefix, [prefix])
            )
        if mention.form in ("tree", "string") or written.startswith("/") or is_pattern(written):
            return False
        if "/" not in written.removeprefix("./").rstrip("/") or re.search(_STAND_IN, written):
            return False
        if not self.pages.is_for_contributors(page) or locate(self._snapshot, mention, page):
            return False
        headings = " ".join((*passage.trail[1:], passage.heading))
        if re.search(_HOW_TO_ADD, headings) and not is_instructions(page):
            return False
        places = places_of(mention, page)
        # A skill is often shared between projects, and makes up the paths of its examples.
        if "skills/" in page:
            places = [
                p for p in places if p in (normalise(written), normalise(written, parent(page)))
            ]
        is_file = has_extension(written) or written.endswith("/")
        # `vercel/next.js` in a sentence, or `kiln-rs/src/lib.rs`, may be another repository's.
        is_said_in_passing = mention.form == "prose" and written.endswith((".js", "/"))
        may_be_foreign = is_said_in_passing or "-" in written.partition("/")[0]
        is_sure = is_file and is_instructions(page) and not ("skills/" in page or may_be_foreign)
        if not any(self._is_rooted(place, written, is_sure) for place in places):
            return False
        line = passage.text.split("\n")[mention.line - passage.start :][:1]
        before, _, after = "".join(line).partition(written)
        if after.startswith(("<", "{", "...")):
            return False  # `api/users/{id}` is as likely to be a route or a branch.
        if re.search(_PROPOSES, before[-60:]) or re.search(_NOT_AN_INPUT, before):
            return False
        return not (self._has_tail(written) or self._may_exist(written, places))

    def _is_rooted(self, place: str, written: str, is_surely_a_path: bool) -> bool:
        """Whether a path starts in one of this repository's folders. `origin/main` does not."""
        below = re.sub(r"^(?:\.\.?/)+", "", written).rstrip("/")
        first = place.removesuffix(below) + below.partition("/")[0]
        if not (has_extension(written) or written.endswith("/")):
            return (
                "." not in basename(written)
                and not basename(written)[0].isupper()  # Go's `pkg/client/Run` is a function.
                and self._snapshot.is_folder(parent(place))
                and parent(place) != ""
            )
        is_host = re.search(r"\w\.\w+$", below.partition("/")[0])
        return self._snapshot.is_folder(first) or (
            is_surely_a_path and not is_host and not below.startswith((".", "@"))
        )

    def _has_tail(self, written: str) -> bool:
        """`api/client.go` may be short for `pkg/api/client.go`, and `lib/a` for `lib/a.js`."""
        tail = "/" + re.sub(r"^(?:\.\.?/)+", "", written).rstrip("/")
        names = (
            basename(tail) + ending for ending in ("", ".py", ".js", ".ts", ".rs", ".go", ".md")
        )
        return any(tail in f"/{path}" for name in names for path in self.code.by_name.get(name, ()))

    def _is_dead_script(self, passage: Passage, mention: Mention) -> bool:
        tool = mention.owner
        if (
            tool == "tox"
            or (tool == "npm" and not mention.is_call)
            or re.search(_STAND_IN, mention.name)
        ):
            return (
                False  # tox makes up environments, and `yarn x` also runs a dependency's program.
            )
        if not (
            self.pages.is_for_contributors(passage.path) or passage.path.lower() == "readme.md"
        ):
            return False
        found = manifests(self.code, tool)
        here = [manifest for manifest in found if runs_here(self.code, passage, mention, manifest)]
        if not here or self.code.is_own_program(tool):
            return False
        named = (manifest for manifest in found if parent(manifest) in passage.text)
        if any(takes_any_script(self.code, manifest) for manifest in (*here, *named)):
            return False
        if any(re.search(r"(?m)^-?include|^import", self.code.text(m)) for m in here):
            return False
        return not any(defines_script(self.code, manifest, mention.name) for manifest in found)

    def _of_member(self, passage: Passage, mention: Mention) -> str:
        """Only Python's classes are judged: elsewhere a type gains members from far away."""
        owner, name = type_written(passage, mention), mention.name
        if not re.match(r"[A-Z]", owner) or name.startswith("__") or re.search(_STAND_IN, name):
            return ""
        if mention.form == "example" and not mention.origin and len(owner_parts(mention)) < 2:
            return ""  # It may be a class of the reader's.
        if "(" in mention.owner:
            return ""  # The type of an example's variable is a guess.
        if f"::{name}" in passage.text:
            return ""  # It is another language's.
        if owner == "Meta" or self.code.declares(owner, name):  # Each model has its own `Meta`.
            return ""
        lineage = self.code.lineage(owner)
        if (
            not lineage.names
            or lineage.is_open
            or name in lineage.members
            or hasattr(BaseException, name)
            or hasattr(dict, name)
        ):
            return ""
        if any(language_of(path) != "python" for path in lineage.paths) or is_of_others(
            self.code, mention
        ):
            return ""
        word = re.escape(name)
        if any(re.search(rf"\.{word}\b|setattr", self.code.text(path)) for path in lineage.paths):
            return ""
        if any(self.code.holding([name], rf"\.{word} *=[^=]|__slots__[^)\]]*{word}")):
            return ""
        return f"the class `{owner}` has no member `{name}`"

    def _of_import(self, passage: Passage, mention: Mention) -> str:
        """`from package import name`, or `package.name`, where the module is the project's."""
        module, name = mention.owner, mention.name
        is_imported = (mention.origin and mention.is_call) or mention.form == "reference"
        if not is_imported or not re.fullmatch(r"[a-z_][\w.]*", module) or name.startswith("__"):
            return ""
        above = "\n".join(passage.text.split("\n")[: mention.line - passage.start])
        is_in_camel_case = re.match(r"[a-z]+[A-Z]", name) and any(self.code.using(name))
        if is_in_camel_case or re.search(_NOT_IN_PYTHON, above):
            return ""  # The project may have a package of the same name for that language.
        files = self.code.python_files(module)
        root = module.partition(".")[0]
        is_package = root in self.code.package.names or any(
            path.endswith("__init__.py") for path in self.code.python_files(root)
        )
        if not files or not is_package or self.code.python_files(f"{module}.{name}"):
            return ""
        for path in files:
            names = self.code.names(path)
            is_open = "*" in names.imports or not names.words.isdisjoint(
                ("__getattr__", "globals", "__path__")
            )
            beside = self._snapshot.listdir(parent(path)) if path.endswith("__init__.py") else ()
            if name in names.words or is_open or any(n.partition(".")[0] == name for n in beside):
                return ""
        made = (join(parent(files[0]), name + ending) for ending in ("", ".py"))
        if any(is_out_of_sight(self._snapshot, place) for place in made):
            return ""  # A build writes the module.
        if re.search(_STAND_IN, name) or mention.origin.partition(".")[0] not in ("", root):
            return ""
        beside_it = (other.name for other in passage.mentions if other.line == mention.line)
        if any(re.match(r"(?:My|Your)[A-Z]", other) for other in beside_it):
            return ""  # `from kiln.plugins.file import MyPlugin` is for the reader to fill in.
        return f"the module `{module}` has no `{name}`"
