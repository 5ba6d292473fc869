"""Whether a mention is of a definition, a parameter or a setting that a change removed."""

import re
import sys

from moorline.code.names.manifests import PACKAGE_FILES
from moorline.core.paths import basename
from moorline.graph.prose.codebase import Codebase, is_aside
from moorline.graph.prose.owners import is_of_others
from moorline.mentions.ambient import is_ambient
from moorline.mentions.borrowed import (
    is_keyword_of_a_schema,
    may_be_inherited,
    stood_in_for_an_import,
)
from moorline.mentions.gone_alone import is_named_alone
from moorline.mentions.gone_from_modules import is_of_lost_module, left_its_module
from moorline.mentions.gone_keys import left_its_entry, left_its_mapping, left_its_section
from moorline.mentions.gone_members import left_its_qualifier, left_its_type
from moorline.mentions.gone_parameters import left_its_function
from moorline.mentions.survival import TOP_LEVEL, Loss
from moorline.text.prose.records import Mention, Passage
from moorline.text.prose.shapes import is_distinctive

_IN_A_WORKFLOW = r"jobs\.[\w-]+(?:\.strategy|\.steps)?"
_VERSION = r"v?\d+\.\d"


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
        is_owned = left_its_module(loss, passage, mention)
    if mention.form == "override" and not (is_owned and _can_only_override(loss)):
        return 0
    if mention.form == "override" and not (loss.is_word_gone or loss.path.endswith((".py", ".rs"))):
        return 0  # The base may still call it where a subclass has it.
    if not (is_owned or is_named_alone(loss, passage, mention, for_contributors)):
        return 0
    is_inner = for_contributors and mention.origin.partition(".")[0] in ("crate", "super")
    is_ours = is_inner or is_of_lost_module(loss, mention) or _is_nested_key(loss, mention)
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
