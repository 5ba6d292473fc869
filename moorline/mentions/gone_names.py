"""Whether a mention is of a definition, a parameter or a setting that a change removed."""

import builtins
import re
import sys

from moorline.code.languages.table import language_of
from moorline.code.names.manifests import PACKAGE_FILES
from moorline.code.names.records import may_make_names
from moorline.core.paths import basename, file_stem
from moorline.graph.prose.codebase import Codebase, is_aside, module_words
from moorline.graph.prose.owners import is_of_others, owner_parts
from moorline.graph.prose.scripts import is_usual
from moorline.mentions.ambient import AMBIENT_WORDS, is_ambient
from moorline.mentions.borrowed import (
    is_borrowed,
    is_keyword_of_a_schema,
    may_be_inherited,
    stood_in_for_an_import,
)
from moorline.mentions.gone_keys import left_its_entry, left_its_mapping, left_its_section
from moorline.mentions.gone_members import left_its_qualifier, left_its_type, owner_name
from moorline.mentions.gone_parameters import WITHOUT_KEYWORDS, left_its_function
from moorline.mentions.survival import TOP_LEVEL, Loss
from moorline.repo.words import words_of
from moorline.text.prose.records import Mention, Passage
from moorline.text.prose.shapes import folded, is_distinctive

_KEYS_OF_OTHERS = frozenset({"runson", "uses", "apiversion", "dependson"})
"""They show a workflow, a manifest for Kubernetes or a file for Docker Compose."""
_IN_A_WORKFLOW = r"jobs\.[\w-]+(?:\.strategy|\.steps)?"
_VALUES = "main master develop stable latest release default debug info warn error json".split()
_VERSION = r"v?\d+\.\d"
_CURRENT_MODULE = r"(?m)^\.\. (?:py:)?(?:current|auto)?module:: +(\S+)"
_OF_A_MODULE = r"\.\. auto(?:function|class|exception|data)::"
_FILLED_FROM_OUTSIDE = r"\b(?:Deserialize|Serialize|Parser|Args|StructOpt|Subcommand)\b"
"""Rust's derives that turn a private field into a setting or a flag."""


def certainty(loss: Loss, passage: Passage, mention: Mention, for_contributors: bool) -> int:
    """How surely a mention is of the lost symbol and is now wrong: from 0, for not, to 3."""
    symbol = loss.symbol
    if symbol.is_override or is_ambient(loss.now, symbol.name) or re.match(_VERSION, symbol.name):
        return 0
    if mention.form == "cell" and not (
        symbol.kind == "member" and loss.path.endswith((".go", ".cs"))
    ):
        return 0  # Elsewhere no field is spelled so, and the word is a label.
    if (
        basename(loss.path) in PACKAGE_FILES
        or may_be_inherited(loss)
        or is_keyword_of_a_schema(loss)
    ):
        return 0
    if is_aside(loss.path) and not _is_about_its_file(loss, passage.path, for_contributors):
        return 0
    if _configures_another_program(loss.now, passage, mention) or stood_in_for_an_import(loss):
        return 0
    if _differs_only_in_case(loss):
        return 0
    is_unexported = loss.path.endswith(".go") and symbol.kind == "member" and not symbol.is_public
    if is_unexported and not for_contributors:
        return 0
    if symbol.kind == "parameter":
        is_owned = left_its_function(loss, passage, mention)
    elif left_its_section(loss, mention):
        is_owned = True
    elif symbol.kind in ("member", "tag", "key") and mention.kind == "key":
        is_owned = any(left(loss, passage, mention) for left in (left_its_mapping, left_its_entry))
    elif symbol.kind in ("method", "member"):
        is_owned = left_its_type(loss, passage, mention) or left_its_qualifier(loss, mention)
    else:
        is_owned = _left_its_module(loss, _with_its_module(loss, passage, mention))
    if mention.form == "override" and not (is_owned and _can_only_override(loss)):
        return 0
    if mention.form == "override" and not (loss.is_word_gone or loss.path.endswith((".py", ".rs"))):
        return 0  # The base may still call it where a subclass has it.
    if not (is_owned or _is_named_alone(loss, passage, mention, for_contributors)):
        return 0
    is_inner = for_contributors and mention.origin.partition(".")[0] in ("crate", "super")
    is_ours = is_inner or _is_of_lost_module(loss, mention) or _is_nested_key(loss, mention)
    was_a_dependency = mention.kind == "name" and loss.edits.before.is_dependency(mention.owner)
    if (is_of_others(loss.now, mention) or (was_a_dependency and not is_owned)) and not is_ours:
        return 0
    return 3 if is_owned else 2 if symbol.kind in (*TOP_LEVEL, "method") else 1


def _can_only_override(loss: Loss) -> bool:
    """An example's subclass may have a `name` of its own. An ordinary word counts if it was
    renamed, and the base had it in its body, as a method or with a value."""
    symbol = loss.symbol
    is_in_its_body = symbol.kind == "method" or bool(symbol.value)
    return is_distinctive(symbol.name) or (is_in_its_body and loss.is_renamed)


def _differs_only_in_case(loss: Loss) -> bool:
    """Whether a key of Go's changed only its letter case, which the decoder of JSON ignores."""
    kind, name = loss.symbol[:2]
    is_key = kind == "tag" and loss.path.endswith(".go")
    tags = re.findall(r"`(.*?json:\"(\w+).*)`", loss.now.text(loss.path)) if is_key else ()
    return any(
        key != name and key.lower() == name.lower() and "yaml" not in tag for tag, key in tags
    )


def _configures_another_program(code: Codebase, passage: Passage, mention: Mention) -> bool:
    """Whether a name is on a line such as `git config init.defaultBranch main`, or is a key of
    GitHub's own in a workflow."""
    if mention.kind == "key" and re.fullmatch(_IN_A_WORKFLOW, mention.owner):
        return bool(re.search(r"(?m)^ *(?:runs-)?on:", passage.text))
    commands = (m for m in passage.mentions if m[:3] == ("command", "config", mention.line))
    programs = {code.as_run(command.owner)[0] for command in commands} - {""}
    is_key = not (mention.name.isupper() or mention.is_call)
    return is_key and not all(map(code.is_own_program, programs))


def _is_about_its_file(loss: Loss, page: str, for_contributors: bool) -> bool:
    """Whether a page may mean a name in a test or an example."""
    kind = loss.symbol.kind
    is_variable = kind == "literal" and loss.symbol.name.isupper()
    is_outermost = kind in TOP_LEVEL and not loss.symbol.owner
    if (is_variable or is_outermost) and loss.is_explained_by(page):
        return True
    return for_contributors and kind in TOP_LEVEL


def _is_nested_key(loss: Loss, mention: Mention) -> bool:
    """`logging.maxFiles` is a path through the settings, and no part of Python's `logging`."""
    is_cited = mention.form == "span" and not (mention.origin or mention.is_call)
    is_module = mention.owner.partition(".")[0] in sys.stdlib_module_names
    is_below_it = mention.owner.partition(".")[0] in loss.edits.before.names(loss.path).quoted
    is_key = loss.symbol.kind == "tag" or (loss.symbol.kind in ("key", "literal") and is_below_it)
    return is_key and is_cited and is_module


def _with_its_module(loss: Loss, passage: Passage, mention: Mention) -> Mention:
    """A name of Python's with the whole path of its module, which the page gave further up: in
    `from kiln import glazes`, or in Sphinx's `.. module:: kiln.glazes`."""
    code = loss.edits.before
    if mention.origin and code.python_files(module := f"{mention.origin}.{mention.owner}"):
        return mention._replace(owner=module)
    if not _is_declared(mention):
        return mention
    *above, line = loss.now.text(passage.path).split("\n")[: mention.line]
    modules = re.findall(_CURRENT_MODULE, "\n".join(above)) if re.match(_OF_A_MODULE, line) else []
    return mention._replace(owner=modules[-1]) if modules else mention


def _left_its_module(loss: Loss, mention: Mention) -> bool:
    """`httpx.get`, or `from flask.cli import run`: the module that is named no longer has it."""
    symbol, parts = loss.symbol, owner_parts(mention)
    if mention.kind != "name" or symbol.owner or symbol.kind not in (*TOP_LEVEL, "import"):
        return False
    if not parts or "(" in mention.owner:
        return False
    if language_of(loss.path) != "python":
        is_named = folded(parts[-1]) in module_words(loss.path) or bool(mention.origin)
        return is_named and symbol.kind != "import" and symbol.is_public and loss.is_undefined
    module = loss.path.removesuffix(".py").removesuffix("/__init__")
    if not f"/{module}".endswith("/" + "/".join(parts)):
        return False
    if symbol.kind == "import" and not loss.path.endswith("__init__.py"):
        return False
    if not (mention.origin or loss.path in loss.edits.before.python_files(".".join(parts))):
        return loss.is_undefined  # `utils.parse` may be short for any module of that name.
    files = loss.now.python_files(".".join(parts))
    if loss.now.python_files(".".join([*parts, symbol.name])) or not files:
        return False
    left = [loss.now.names(path) for path in files]
    if any("*" in names.imports or may_make_names(names) for names in left):
        return loss.is_undefined
    return not any(
        symbol.name in names.quoted
        or any(s.name == symbol.name and not s.owner for s in names.symbols)
        or (symbol.name in names.words and "globals" in names.words)
        for names in left
    )


def _is_of_lost_module(loss: Loss, mention: Mention) -> bool:
    """`json.dumps` may be the project's own `json`, and not the standard one."""
    parts = owner_parts(mention)
    if mention.origin or not parts:
        return False
    package = re.search(r"(?m)^package (\w+)$", loss.edits.before.text(loss.path))
    module = package[1] if package else file_stem(loss.path)
    # A file is often named after the library that it wraps, so the rest must show that it is ours.
    is_of_module = (
        parts == [module]
        and not loss.symbol.owner
        and (mention.is_term or mention.form == "reference")
    )
    return folded(parts[0]) == folded(owner_name(loss)) or (
        is_of_module and loss.symbol.kind in TOP_LEVEL
    )


def _is_named_alone(loss: Loss, passage: Passage, mention: Mention, for_contributors: bool) -> bool:
    """Whether a name that the code no longer has at all can only have meant the lost symbol."""
    symbol, parts = loss.symbol, owner_parts(mention)
    is_built_in = hasattr(builtins, symbol.name) and (
        symbol.name.islower() or loss.path.endswith(".py")
    )
    if symbol.kind in ("import", "extension") or is_built_in:
        return False
    is_beside_its_file = symbol.kind == "class" and basename(loss.path) in passage.text
    if not (for_contributors or is_beside_its_file or _is_for_users(loss)):
        return False
    if not (for_contributors or mention.is_call or mention.owner) and _was_local(loss):
        return False
    is_affix = symbol.name.endswith("_") or (symbol.kind == "literal" and symbol.name[0] == "_")
    is_affix = is_affix and not re.fullmatch(r"__\w+__", symbol.name)
    if is_affix or (mention.form == "title" and symbol.kind not in ("class", "function")):
        return False  # A part of many names, or the title of a feature.
    if symbol.kind == "parameter" and not _may_mean_parameter(loss, passage, mention):
        return False
    if mention.kind == "argument" and symbol.kind in (*TOP_LEVEL, "method") and mention.owner:
        return False
    keys = (folded(other.name) for other in passage.mentions if other.kind == "key")
    if mention.kind == "key" and symbol.kind == "function" and _KEYS_OF_OTHERS.intersection(keys):
        return False
    is_keyword = mention.kind == "argument" and mention.owner and "__" in symbol.name
    if is_keyword and symbol.kind == "literal":
        return False  # Django makes `user__name` from the names of two fields.
    is_telling = is_distinctive(symbol.name) or "." in symbol.name
    if not (is_telling or _is_plain_word_meant(loss, passage, mention)):
        return False
    # While the code still has `conn.execute()`, a page may mean that method of a library's too.
    is_of_an_object = symbol.kind == "method" and mention.owner
    is_called = mention.is_call and (not is_of_an_object or loss.is_no_ones_member)
    is_marked = is_distinctive(symbol.name) or is_called or _is_declared(mention)
    is_only_its_word = is_distinctive(symbol.name) or symbol.kind == "function"
    is_uncallable = mention.is_call and is_only_its_word and loss.is_uncallable
    if not (is_uncallable or (loss.is_undefined if is_marked else loss.is_word_gone)):
        return False
    is_imported_from_us = mention.origin in loss.now.package.names
    if parts and parts[0][0].isupper() and mention.kind != "key" and not is_imported_from_us:
        # Part of a type that the project never had.
        known = (loss.edits.before.names(loss.path).words, loss.now.lineage(parts[0]).names)
        makers = (s for _, s in loss.now.symbols(parts[0]) if s.kind != "import")
        if not (
            any(parts[0] in names for names in known) or ("(" in mention.owner and any(makers))
        ):
            return False
    is_type = symbol.kind in ("class", "literal") and re.match(r"[A-Z]\w*[a-z]", symbol.name)
    is_qualified = mention.kind == "name" and parts and parts[0].islower() and not mention.origin
    if is_type and is_qualified and not loss.edits.before.has_module(parts[0]):
        return False  # `tough.CookieJar` is of a module that the project never had.
    if is_aside(loss.path) and any(loss.now.using(symbol.name, aside=True)):
        return False
    return (is_imported_from_us and symbol.owner == "module.exports") or not is_borrowed(loss)


def _is_declared(mention: Mention) -> bool:
    """Whether a directive of Sphinx, such as `autoclass`, has a name by itself."""
    return mention.is_term and mention.form == "reference" and not mention.owner


def _may_mean_parameter(loss: Loss, passage: Passage, mention: Mention) -> bool:
    """A page names the function, or gives the keyword to one that may pass it on to that."""
    if owner_name(loss) in loss.now.text(passage.path):
        return True
    called = owner_parts(mention)[-1:] if mention.kind == "argument" else []
    found = (placed for name in called for placed in loss.now.symbols(name))
    takers = (path for path, s in found if s.is_open and s.kind == "function")
    return any(owner_name(loss) in loss.now.names(path).words for path in takers)


def _was_local(loss: Loss) -> bool:
    """Whether it was defined inside a function, which did not hand it out under that name."""
    symbol, before = loss.symbol, loss.edits.before
    around = (s.kind for s in before.names(loss.path).symbols if s.full_name == symbol.owner)
    name = re.escape(symbol.name)
    handed_out = rf"(?m)(?:^\s*|[{{,] ){name}(?::|,?$|,[^()\n]*\}}| ?\}})|\.{name} = "
    is_inner = symbol.kind in ("function", "class") and not {"function", "method"}.isdisjoint(
        around
    )
    return is_inner and not re.search(handed_out, before.text(loss.path))


def _is_for_users(loss: Loss) -> bool:
    """Whether a page for users could mean a symbol. They do not know of a local helper."""
    symbol = loss.symbol
    if symbol.kind == "parameter":
        return symbol.is_public and language_of(loss.path) not in WITHOUT_KEYWORDS
    if symbol.kind == "class" and loss.path.endswith(".go"):
        return symbol.name[0].isupper()
    if symbol.kind == "member" and loss.path.endswith(".rs") and not symbol.is_public:
        owner = rf"\b(?:struct|enum|for) (?:{'|'.join(words_of(symbol.owner))})\b"
        items = loss.edits.before.text(loss.path).split("\n}")
        return any(re.search(_FILLED_FROM_OUTSIDE, i) for i in items if re.search(owner, i))
    return symbol.is_public or symbol.kind != "variable" or symbol.name.isupper()


def _is_plain_word_meant(loss: Loss, passage: Passage, mention: Mention) -> bool:
    """An ordinary word is code only where it is written as the kind of thing that it was."""
    symbol = loss.symbol
    if len(symbol.name) < 3 or mention.form in ("prose", "string"):
        return False
    is_cited = mention.form != "example"
    if symbol.kind == "literal":
        is_variable = symbol.name.isupper() and not re.fullmatch(AMBIENT_WORDS, symbol.name)
        return is_variable and is_cited and mention.is_term
    if mention.kind == "key" and not is_cited and symbol.kind in ("member", "tag", "key"):
        return _is_among_its_keys(loss, passage, mention)
    is_taken_from_us = (mention.origin or mention.owner) in loss.now.package.names
    if symbol.kind in ("method", "member") and is_taken_from_us and mention.owner.endswith(")"):
        return mention.kind == "name" and symbol.is_public  # The project's code made the object.
    if symbol.kind in ("function", "method"):
        if symbol.kind == "function" and not symbol.owner and mention.owner.endswith(")"):
            return False  # `open(path).read()` calls a method.
        is_on_a_variable = not module_words(loss.path).issuperset(owner_parts(mention)[-1:])
        if symbol.kind == "function" and loss.path.endswith(".go") and is_on_a_variable:
            return is_taken_from_us and mention.is_call
        is_bare = not mention.owner and symbol.is_public
        is_called = mention.is_call and (is_cited or is_taken_from_us or is_bare)
        is_named = is_cited and not mention.owner and symbol.is_public and not symbol.owner
        is_component = symbol.name[0].isupper() and loss.path.endswith((".jsx", ".tsx"))
        is_sure = is_component or (loss.is_renamed and not _is_also_a_value(symbol.name))
        return is_called or mention.is_term or bool(is_named and is_sure)
    if symbol.kind in ("class", "variable"):
        is_named = is_cited or loss.now.is_own_module(mention.origin or "?")
        return (
            is_named and (symbol.name[0].isupper() or _is_declared(mention)) and not mention.owner
        )
    if symbol.kind == "parameter":
        names = {other.name for other in passage.mentions}
        return mention.form == "span" and not mention.owner and owner_name(loss) in names
    return (
        is_cited
        and mention.is_term
        and symbol.is_public
        and symbol.kind in ("member", "tag", "key")
    )


def _is_among_its_keys(loss: Loss, passage: Passage, key: Mention) -> bool:
    """Whether most keys of an example are fields in the file that lost one of them."""
    others = {folded(m.name) for m in passage.mentions if m.kind == "key"} - {folded(key.name)}
    symbols = loss.edits.before.names(loss.path).symbols
    known = others & {folded(s.name) for s in symbols if s.kind in ("member", "tag", "key")}
    return len(known) > max(1, len(others) // 2) and _KEYS_OF_OTHERS.isdisjoint(others - known)


def _is_also_a_value(word: str) -> bool:
    """Whether a page mostly means a branch, a level, a script or a button by a word."""
    return word in _VALUES or is_usual(word) or not word.islower()
