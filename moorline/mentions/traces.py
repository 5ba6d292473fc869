"""Names whose last trace a change removed, with no definition that Moorline knows of.

The definition went earlier, or a macro made it. A use or a comment proves little about whose name
it holds, so there must be further proof: the code took the name from one of its own modules, the
page writes it inside the project's package or lists it among the other names of that file, one of
them gives the flag to the project's program, or it is a variable or a metric that is named after
the project, or a setting that its templates read.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial

from moorline.code.languages.table import language_of
from moorline.code.names.records import Names
from moorline.core.paths import parent
from moorline.graph.prose.codebase import is_aside
from moorline.graph.prose.pages import Pages, is_readme
from moorline.mentions.ambient import is_ambient
from moorline.mentions.derived import makes_variables, spellings
from moorline.mentions.edits import Edits, is_source
from moorline.mentions.gone_flags import BUILT_IN
from moorline.mentions.lists import lists_in
from moorline.mentions.records import Gone
from moorline.text.prose.records import Mention, Page, Passage
from moorline.text.prose.shapes import FLAG

_COMMAND_LINE = r"[`'\"](\w[\w-]*)(?: -?[a-z][\w-]*)* \[?" + f"({FLAG})"
_DESCRIBED = (
    r"[(\[{{]\s*(?:\w+: )?[\"']-\w[\"'],\s*(?:\w+: )?[\"']{0}=?[\"']|[\"']{0}=?[\"']: "
    r"|[(\[{{]\s*(?:\w+: )?[\"']{0}=?[\"'],?\s*[)\]]?,\s*(?:\{{|dict\(|\w+ ?[=:]|[\"'][^\"'\n]* )"
)
"""A flag with its short form, its settings or its help. Another program's arguments have none."""
_TEMPLATE = r"(?:^|/)templates/.*\.(?:html|j2|jinja2?)$"
_OF_DJANGO = r"(?:STATIC|MEDIA)_URL|LANGUAGE_\w+|TIME_ZONE"
_FEWEST_NEIGHBOURS = 3
_IN_USAGE = rf"(?m)(?:^ +(?:-\w,? +)?|\[(?:-[\w=-]+ )*)({FLAG})"


def last_traces(edits: Edits, pages: Pages, path: str) -> Iterator[Gone]:
    """The mentions of what one file was the last to name."""
    programs = {} if is_aside(path) else flags_in(edits.differing_text(path)[0])
    for name in sorted(edits.dropped(path)):
        holders = list(pages.holding([name]))
        proofs = list(_proofs(edits, pages, path, name, programs)) if holders else []
        if not proofs or lives_on(edits, name, programs.get(name, "")):
            continue
        for page in holders:
            for passage, mention in pages.claims(page):
                is_named = mention.name == name and mention.form != "override"
                if is_named and any(proof(passage, mention) for proof in proofs):
                    what = f"the code's last reference to `{name}`"
                    yield Gone(page, mention, what, path, None, 0)


def _proofs(
    edits: Edits, pages: Pages, path: str, name: str, programs: Mapping[str, str]
) -> Iterator[Callable[[Passage, Mention], bool]]:
    """The ways in which a page's mention can show that it means a name that a file dropped."""
    is_flag, is_code = name[0] == "-", bool(language_of(path))
    is_variable = _was_own_variable(edits, path, name) and not _may_make_variables(edits, name)
    if is_variable or _was_own_metric(edits, path, name):
        # A page that reads a variable has set it for its own commands.
        yield lambda passage, _: not _reads(edits.after.text(passage.path), name)
    if _was_filled_in(edits, path, name):
        yield lambda _, m: _is_bare(m) and (m.is_term or m.form == "string")
    if is_flag and _was_in_a_table(edits, path, name):
        is_described = bool(re.search(_DESCRIBED.format(re.escape(name)), edits.before.text(path)))
        yield lambda _, m: (is_described and m.is_term and not m.owner) or _is_ours(edits, m, "")
    if name in programs or (is_code and not is_flag):
        yield lambda _, m: _is_ours(edits, m, programs.get(name, ""))
    if is_code and not (is_flag or is_aside(path)) and _was_own_module_or_import(edits, path, name):
        was_a_program = edits.before.is_own_program(name) and not edits.after.is_own_program(name)
        yield lambda p, m: _is_bare(m) and (was_a_program or _is_about(pages, p.path, path))
    if _was_only_used(edits, path, name):
        yield partial(_is_listed_with_its_neighbours, edits.after.names(path))


def _was_only_used(edits: Edits, path: str, name: str) -> bool:
    """Whether the product's code had a word that no file of the change defined or imported."""
    if not is_source(path) or name not in edits.before.names(path).words:
        return False
    lost = (each.symbol.name for other in edits.paths for each in edits.lost_from(other))
    # It must have been more than a placeholder in a text of help, or a keyword for a library.
    is_placeholder = not re.search(
        rf"(?<![\w\[<]){name}(?![\w/]|=[^=])", edits.differing_text(path)[0]
    )
    may_be_handed_over = edits.new_dependencies or edits.empties_the_product
    return not (
        is_ambient(edits.after, name) or is_placeholder or may_be_handed_over or name in lost
    )


def _is_listed_with_its_neighbours(file: Names, passage: Passage, mention: Mention) -> bool:
    """Whether a name opens an entry in a list, most of whose entries are words of one file."""
    for listing in lists_in(Page(passage.path, (passage,))) if mention.is_term else ():
        names = {entry.line: entry.names[0] for entry in listing.entries}
        others = set(names.values()) - {mention.name}
        known = others & file.words
        is_entry = listing.form != "sentence" and names.get(mention.line) == mention.name
        if is_entry and len(known) >= _FEWEST_NEIGHBOURS and 2 * len(known) > len(others):
            return True
    return False


def _is_bare(mention: Mention) -> bool:
    return mention.kind == "name" and not mention.owner


def _is_about(pages: Pages, page: str, path: str) -> bool:
    """Whether a page speaks of the code in a file, as a README deep inside a package does."""
    is_beside = is_readme(page) and page.count("/") > 1 and parent(page) == parent(path)
    return is_beside or pages.is_for_contributors(page)


def flags_in(text: str) -> dict[str, str]:
    """The flags that a text gives to a program, with that program, and those that it lists."""
    if "--" not in text:
        return {}
    # Some parsers take any flag, so a text of usage is all that declares one.
    listed = dict.fromkeys(re.findall(_IN_USAGE, text), "")
    return listed | {flag: program for program, flag in re.findall(_COMMAND_LINE, text)}


def lives_on(edits: Edits, name: str, program: str = "") -> bool:
    """Whether a name is still in the code, is a module's or a dependency's, or is made for it."""
    code = edits.after
    if name in BUILT_IN or (program and not code.is_own_program(program)):
        return True
    styles = spellings(name[2:]) if name.startswith("--") else [name]
    pattern = "|".join(rf"\b{re.escape(style)}\b" for style in styles)
    # A workflow that passes a flag shows that it works. The id of a step shows nothing.
    holders = code.holding(styles, pattern)
    uses = (p for p in holders if not p.startswith(".github/") or name in code.text(p))
    if any(uses) or any(code.using(name, aside=True)):
        return True
    return code.has_module(name) or code.is_dependency(name) or _is_negation(edits, name)


def _was_in_a_table(edits: Edits, path: str, flag: str) -> bool:
    """Whether a flag was a string of its own that no known parser took, as in a list of options."""
    is_quoted = re.search(rf"[\"']{re.escape(flag)}=?[\"']", edits.differing_text(path)[0])
    if not (is_quoted and is_source(path)):
        return False
    return all(symbol.name != flag for symbol in edits.before.names(path).symbols)


def _was_own_variable(edits: Edits, path: str, name: str) -> bool:
    """Whether a file of any sort read a variable or a setting that is named after the project."""
    if not (name.isupper() and "_" in name) or is_aside(path) or path.startswith(".github/"):
        return False
    text = edits.before.text(path)
    is_set = re.search(rf"(?m)^[\s-]*(?:\w+ )?{name} *(?::?=|: )(?!.*{name})", text)
    is_read = _reads(text, name) or re.search(rf"\b(?:settings|config)\.{name}", text)
    is_asked_for = not language_of(path) and re.search(rf"[(,] ?[\"']{name}[\"']", text)
    return bool(is_read or is_asked_for) and not is_set and edits.after.is_named_after_it(name)


def _was_own_metric(edits: Edits, path: str, name: str) -> bool:
    """Whether the code had a string such as `kiln_loads{state=1}`. A metric that is not named
    after the project may be another program's, which the code only asked for."""
    if not (name.islower() and "_" in name and is_source(path)):
        return False
    is_labelled = re.search(rf"[\"'`]{name}\{{\w+=", edits.differing_text(path)[0])
    prefix, _, rest = name.partition("_")
    if not (is_labelled and edits.after.is_own_program(prefix)):
        return False
    # A client library joins a namespace and the rest of the name.
    return not any(edits.after.holding([rest], rf"[\"'`]{rest}[\"'`]"))


def _was_filled_in(edits: Edits, path: str, name: str) -> bool:
    """Whether a template that the project ships read a setting, as in `{{ SITE_LOGO }}`."""
    if not (name.isupper() and re.search(_TEMPLATE, path)) or re.fullmatch(_OF_DJANGO, name):
        return False
    is_shipped = not is_aside(path.replace("templates/", "")) and path[0] != "."
    # In `request.META.REMOTE_ADDR` or `lookup('env', 'VAULT_ADDR')`, the name is someone else's.
    read = rf"\{{[{{%][^{{}}\n]*(?<![\w.\"'])(?:config\.)?{name}\b"
    is_read = is_shipped and re.search(read, edits.before.text(path))
    return bool(is_read) and not is_ambient(edits.after, name)


def _reads(text: str, variable: str) -> bool:
    return bool(re.search(rf"\$[({{]?{variable}\b", text))


def _may_make_variables(edits: Edits, name: str) -> bool:
    """Whether the code may read any variable with the prefix of this one."""
    prefix = name.partition("_")[0]
    is_joined = rf"""["'`]{prefix}_*["'`%{{$]|{prefix}_\w*[{{$%]"""
    code = edits.after
    return any(code.holding([prefix, prefix + "_"], is_joined)) or makes_variables(code)


def _was_own_module_or_import(edits: Edits, path: str, name: str) -> bool:
    module = edits.before.names(path).imports.get(name)
    return edits.before.is_own_module(module) if module else edits.before.has_module(name)


def _is_negation(edits: Edits, flag: str) -> bool:
    """Whether a parser may derive `--no-x` from a flag `--x` that is declared."""
    stem = flag.removeprefix("--no-")
    paths = edits.after.holding([stem], re.escape(stem)) if stem != flag else ()
    symbols = (symbol for path in paths for symbol in edits.after.names(path).symbols)
    return any(symbol.kind == "flag" and symbol.name == "--" + stem for symbol in symbols)


def _is_ours(edits: Edits, mention: Mention, program: str) -> bool:
    if mention.kind == "flag":
        given_to = edits.after.as_run(mention.owner)[0]
        if not program:
            return bool(given_to) and edits.after.is_own_program(given_to)
        return given_to == program or (mention.is_term and not given_to)
    root, code = mention.owner.partition(".")[0], edits.after
    if mention.form == "reference" and not mention.owner:
        return mention.origin in code.package.names
    if mention.kind != "name" or not re.fullmatch(r"[a-z_][\w.]*", mention.owner):
        return False
    if mention.owner.islower() and code.python_files(root):
        return True
    if code.python_files(mention.origin or root) and not code.has_module(root):
        return False  # `from kiln import dist` brings an object, which may be a library's.
    if mention.form == "reference" and mention.origin == mention.owner:
        return root in code.package.names  # As in `use kiln::config::ConfigBuilder`.
    return mention.owner == root and (mention.origin or root) in code.package.names
