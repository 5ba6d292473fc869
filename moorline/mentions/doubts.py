"""Signs that a name which the code lost may still work, or may never have been the page's subject.

Any program can have a key, a field or a string of some name. Where the page does not write one as
part of its owner, these signs make the finding a warning, and keep it off the list of what is dead.
"""

import re
from functools import lru_cache
from itertools import filterfalse

from moorline.code.languages.table import row_of
from moorline.code.names.manifests import last_part, tool_of
from moorline.core.paths import basename, file_stem, is_under, parent
from moorline.graph.prose.codebase import is_aside
from moorline.mentions.survival import TOP_LEVEL, Loss
from moorline.text.prose.records import Mention, Passage
from moorline.text.prose.shapes import folded, is_distinctive

_DATA = ("literal", "key", "tag", "member", "parameter")
_DATA_FILES = ("json", "yaml", "yml", "toml", "css", "html", "tmpl")
_FLATTENED = r"\bflatten\b[^\]]*\]\s*(?:#\[.*\]\s*)*(?:pub\S* +)?\w+: *(?:Option<|Box<)?(\w+)"
_GIVEN_ALL_OPTIONS = (
    r"(?<![\w.])(\w++)[\w.]*+\([^()]{0,400}?"
    r"(?:\b(?:opts|options|conf(?:ig)?)|\*\*\w++)\s*(?:\}\s*)?\)"
)
_ADDS_FLAGS = r"\b(\w+)\.(?:(?:Add|Init|Register)\w*Flags|add_\w*(?:arguments|options))\("
_BEFORE_AN_EVENT = r"hook|on|pre|post|before|after|init|handle"
_NEARBY_LINES = 12
_FEWEST_STRANGERS = 3


@lru_cache(1)  # It is asked again for each mention of one name.
def handover(loss: Loss) -> str:
    """A clause that says why a name may still work, however the page writes it, or ""."""
    if loss.edits.empties_the_product:
        return "most of the code left with it, maybe for a package of its own"
    if _now_takes_any_arguments(loss):
        return f"`{loss.symbol.owner}` now takes any arguments"
    if not loss.edits.change.head.blob(loss.path):
        parts = (*loss.path.split("/")[:-1], file_stem(loss.path))
        offshoot = next(filter(None, map(loss.edits.offshoots.get, parts)), "")
        if package := offshoot or _dependency_for_its_file(loss):
            return f"its file may have gone to {package}"
    if loss.symbol.kind in ("flag", "member", "tag") and loss.path.endswith(".rs"):
        old, new = (set(re.findall(_FLATTENED, t)) for t in loss.edits.differing_text(loss.path))
        imports = loss.edits.after.names(loss.path).imports
        for crate in sorted(imports.get(name, name).partition(".")[0] for name in new - old):
            if loss.now.is_dependency(crate):
                return f"{loss.path} now takes fields from {crate}"
    if loss.symbol.kind == "flag" and (package := _new_maker_of_flags(loss)):
        return f"the code now has {package} add flags of its own"
    if package := _new_command_line(loss):
        return f"the command line may have gone to {package}"
    if loss.symbol.kind in ("flag", "command") and (package := _new_home_of_a_type(loss)):
        return f"a type that {loss.path} defined now comes from {package}"
    return ""


def _dependency_for_its_file(loss: Loss) -> str:
    """The package that a removed file was part of, if that is now a dependency."""
    packages = loss.edits.before.packages.items()
    own = (package for path, package in packages if is_under(loss.path, parent(path)))
    return next((name for each in own for name in each.names if loss.now.is_dependency(name)), "")


def _new_command_line(loss: Loss) -> str:
    """A new dependency such as `kiln-cli`."""
    named = {f"{name}-cli" for name in loss.now.package.names}
    return min(named & loss.edits.new_dependencies, default="")


def _new_maker_of_flags(loss: Loss) -> str:
    """A package that the change begins to call as in `klog.InitFlags(set)`."""
    for path in filterfalse(is_aside, loss.edits.paths):
        old, new = (set(re.findall(_ADDS_FLAGS, t)) for t in loss.edits.differing_text(path))
        for name in sorted(new - old):
            module = loss.edits.after.names(path).imports.get(name)
            if module and not loss.now.is_own_module(module):
                return module
    return ""


def _new_home_of_a_type(loss: Loss) -> str:
    """A dependency from which a file now imports one of the types that it had itself."""
    imports = loss.edits.after.names(loss.path).imports
    lost = (s.name for _, s in loss.edits.lost_from(loss.path) if s.kind == "class")
    packages = (imports[name].partition(".")[0] for name in lost if name in imports)
    return next(filter(loss.now.is_dependency, packages), "")


def doubt_about(loss: Loss, passage: Passage, mention: Mention, for_contributors: bool) -> str:
    """A clause that says why the page may be right, or ""."""
    symbol = loss.symbol
    if mention.kind not in ("name", "key", "argument"):
        return ""
    if loss.is_renamed:
        return ""
    if symbol.kind in TOP_LEVEL and not (is_distinctive(symbol.name) or for_contributors):
        other = None if mention.is_call else next(loss.other_spellings(symbol.name), None)
        return f"{other} has the same word" if other and symbol.name.isupper() else ""
    if joiner := _joiner(loss):
        return f"{joiner} puts such names together"
    if file := _file_named_so(loss):
        return f"the code may now take the name from {file}"
    if symbol.kind not in _DATA or loss.now.is_named_after_it(symbol.name):
        return ""
    is_quoted = mention.kind == "name" and mention.form == "string"
    if is_quoted and symbol.kind in ("literal", "key") and not symbol.name.isupper():
        return "it only quotes the string, which may be another program's"
    if (
        symbol.kind == "literal"
        and (loss.is_in_a_helper or tool_of(loss.path) == "make")
        and not _may_run_it(loss, passage, for_contributors)
    ):
        return f"{loss.path} is only a tool for those who work on the project"
    is_read_in_passing = loss.path.endswith((".sh", ".bash")) or is_aside(loss.path)
    if symbol.kind == "literal" and is_read_in_passing and not symbol.value:
        return f"{loss.path} may only have read another program's variable"
    if user := _lasting_user(loss):
        return f"{user} still uses it"
    if _passes_its_options_on(loss):
        return f"{loss.path} now passes all its options on"
    if module := _dependency_in_its_place(loss):
        return f"the code now takes more from {module}"
    if package := _dependency_for_its_type(loss):
        return f"{package}, which is new, may have taken over from `{symbol.owner}`"
    if not for_contributors and _stands_among_strangers(loss, passage, mention):
        return f"the names around it are not from {loss.path}"
    return ""


def _may_run_it(loss: Loss, passage: Passage, for_contributors: bool) -> bool:
    """Whether a page is for those who build the project, or names the script that lost a name."""
    runs_make = tool_of(loss.path) == "make" and re.search(r"`make\b|(?m:^\W*make )", passage.text)
    is_named = (file_stem(loss.path) or basename(loss.path)) in loss.now.text(passage.path)
    return for_contributors or is_named or bool(runs_make)


def _joiner(loss: Loss) -> str:
    """A file that makes names such as `hook_fire` from `hook_`, while the code quotes the rest."""
    prefix, _, rest = loss.symbol.name.partition("_")
    is_hook = re.fullmatch(_BEFORE_AN_EVENT, prefix) and rest and not loss.successor
    if not (is_hook and any(loss.now.holding([rest], rf"[\"']{re.escape(rest)}[\"']"))):
        return ""
    return next(loss.now.holding([prefix + "_"], rf"[\"'`^]{prefix}_[\"'`%{{$(]"), "")


def _file_named_so(loss: Loss) -> str:
    """A file of data with the name of a lost string. A list of themes may give way to a folder."""
    names = (f"{loss.symbol.name}.{ending}" for ending in _DATA_FILES)
    files = (path for name in names for path in loss.now.by_name.get(name, ()))
    return next(filterfalse(is_aside, files), "") if loss.symbol.kind == "literal" else ""


def _lasting_user(loss: Loss) -> str:
    """A test or an example that has kept a line with the name, and would fail if that were gone."""
    name, sides = loss.symbol.name, (loss.edits.before, loss.now)
    for path in loss.now.using(name, aside=True) if is_distinctive(name) else ():
        old, new = ({t.strip() for t in s.text(path).split("\n") if name in t} for s in sides)
        if old & new:
            return path
    return ""


def _now_takes_any_arguments(loss: Loss) -> bool:
    """Whether a function of JavaScript has `...args` in place of a parameter, or a component now
    hands all its properties on."""
    if loss.symbol.kind != "parameter" or row_of(loss.path).family != "javascript":
        return False
    function = re.escape(loss.symbol.owner.rpartition(".")[2])
    takes_any = rf"\b{function} ?\((?:[^(){{}}]*\.\.\.|props\b)"
    return bool(re.search(takes_any, loss.edits.differing_text(loss.path)[1]))


def _passes_its_options_on(loss: Loss) -> bool:
    """Whether code that picked an option out by name now gives them all to a library."""
    if loss.symbol.kind not in ("literal", "key") or loss.symbol.name.isupper():
        return False
    names = loss.edits.after.names(loss.path)
    libraries = {n for n, module in names.imports.items() if not loss.now.is_own_module(module)}
    old, new = (
        sum(called in libraries for called in re.findall(_GIVEN_ALL_OPTIONS, text))
        for text in loss.edits.differing_text(loss.path)
    )
    return new > old


def _dependency_in_its_place(loss: Loss) -> str:
    """A package from which the changed lines use a type, where they spelled its fields out."""
    if loss.symbol.kind not in ("key", "member") or not loss.path.endswith((".ts", ".tsx")):
        return ""
    for path in _in_its_place(loss):
        removed, added = loss.edits.differing_text(path)
        for name, module in loss.edits.after.names(path).imports.items():
            has_fields = name[0].isupper() and not name.endswith("Error")
            is_new_type = has_fields and added.count(name) > removed.count(name)
            if is_new_type and loss.now.is_dependency(last_part(module).partition(".")[0]):
                return module
    return ""


def _in_its_place(loss: Loss) -> list[str]:
    """A symbol's file or, if that is gone, the changed files that imported it or its folder."""
    edits = loss.edits
    if edits.change.head.blob(loss.path):
        return [loss.path]
    names = {file_stem(loss.path), basename(parent(loss.path))}
    imported = {path: edits.before.names(path).imports.values() for path in edits.paths}
    return [p for p in edits.paths if any(names & {*re.split("[/.]", m)} for m in imported[p])]


def _dependency_for_its_type(loss: Loss) -> str:
    """A package that arrived as the whole type of a lost key went, with no heir in the project."""
    edits, owner = loss.edits, loss.symbol.owner
    is_parsed = loss.symbol.name in edits.before.names(loss.path).quoted
    is_key = loss.symbol.kind == "tag" or (loss.symbol.kind == "member" and is_parsed)
    if not is_key or loss.successor or edits.after.lineage(owner).names:
        return ""
    return min(edits.new_dependencies, default="")


def _stands_among_strangers(loss: Loss, passage: Passage, mention: Mention) -> bool:
    """Whether the page is here about something else, such as the settings of another program."""
    is_plain_entry = mention.is_term and not is_distinctive(mention.name)
    near = {
        other.name
        for other in passage.mentions
        if other.kind in ("name", "key", "argument")
        if is_distinctive(other.name) or (is_plain_entry and other.is_term)
        if abs(other.line - mention.line) <= _NEARBY_LINES and other.name != mention.name
    }
    before = loss.edits.before
    known = set(map(folded, before.names(loss.path).words))
    # The variables of one table are read all over a project.
    is_known = (folded(n) in known or (n.isupper() and any(before.using(n))) for n in near)
    fewest = 2 if is_plain_entry else _FEWEST_STRANGERS
    return len(near) >= fewest and not any(is_known)
