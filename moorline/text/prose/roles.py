"""What a file of prose is for, as far as its path tells."""

import re
from functools import lru_cache

from moorline.core.paths import FOREIGN_FOLDERS, basename
from moorline.text.markdown import blank_code

_MARKUP = (".md", ".markdown", ".mdx", ".mdc", ".rst", ".rest")
_RULE_FILES = (".cursorrules", ".windsurfrules", ".clinerules", ".roorules", ".goosehints")
_INSTRUCTIONS = (
    r"^(?i:agents?|claude|gemini)\.md$|(?i:/skill\.md$)"
    r"|(?:^|/)(?:(?:AGENTS?|CLAUDE|GEMINI|QWEN|WARP|SKILL|copilot-instructions)(?:\.\w+)?\.md$"
    r"|\.\w+rules(?:/|$)|\.goosehints$"
    r"|\.(?:cursor|claude|windsurf|agents?|codex|gemini|roo|kiro|junie|continue|opencode)/"
    r"|\.github/(?:instructions|prompts|agents|skills)/)"
)
_FOR_CONTRIBUTORS = (
    r"(?i)(?:^|[/_-])(?:contribut\w*|develop(?:ing|ment|ers?)|dev|devdocs|hacking|architecture"
    r"|internals?|maintain(?:ers?|ing)|releasing|codebase|onboarding)(?![a-z])"
    r"|^\.(?:github|moorline|paradigm|hatch3r)/|(?:^|/)\.purpose$|^(?:testing|release|building|design)\."
)
_FOR_EXTENDERS = (
    r"(?i)(?:plugin|extension|theme|add-?on)s?[-_]dev|developing[-_](?:plugin|ext|theme)"
)
"""Such a page is for those who build on the project, in a repository of their own."""
_PAST = (
    r"(?:change[-_ ]?logs?+|release[-_ ]?notes?+)"
    r"(?![-_ ](?:templat|generat|command|config|format|plugin|process))"
    r"|releases|what'?s[-_ ]?new|breaking[-_ ]changes?"
    r"|migrating|migration[-_ ]?guides?|upgrading|upgrade[-_ ]?guides?|deprecation(?:s|[-_ ]codes)"
    r"|post-?mortems?|retrospectives?|announc(?:e|ing|ements?)|historical"
)
_PAST_FILE = (
    rf"(?i)(?<![a-z])(?:{_PAST}|migrat(?:e|ion)|upgrade|adr|rfc)(?![a-z])"
    r"|^(?:changes|history|news|roadmap|todo|decisions|feature.requests)(?![a-z])|^(?:release[-_]?)?v?\d+\.(?:\d|x)|^v\d+\.|\d{4}-\d\d"
    r"|(?:api|notable|incompatible)[-_]changes|(?<![a-z])v?\d[\d.x]*[-_]?to[-_]?v?\d"
    r"|[-_](?:plan|todo)\.|^(?-i:Updates|UPDATES|UPDATING|PLAN)\.|(?-i:_(?:REPORT|ANALYSIS|AUDIT))\."
)
_PAST_FOLDER = (
    rf"(?i)(?:^|/)(?:[._]|\d+[._-])?(?:(?:{_PAST}|changes|changesets?|news|history)(?:\.d|fragments)?"
    r"|migration|upgrade|[\w-]+-migrate(?=/references/)|adrs?|decisions?|decision[-_]records|lore"
    r"|rfcs?|designs?|design[-_]docs|proposals?|plans?|prds?|[kps]eps?"
    r"|(?:ai|agent|claude|dev|exec|impl)[-_]plans"
    r"|wip|blogs?|posts|archived?|archives|old|deprecated|obsolete|retired"
    r"|legacy(?:[-_](?:api|docs?))?|codemods?|versioned[-_]\w+|(?:\w+[-_])?versions"
    r"|\d{4}-\d\d[^/]*)/"
    r"|^specs/(?:\d+-[^/]*/|[^/]+/(?:[\w-]*spec|plan|tasks)\.md$)"
)
_VERSION_FOLDER = (
    r"(?i)(?:.*?/)??(?:[._]|\d+[._-])?"
    r"(?:(?:(?:version|release)[-_]|v)(?!\d+(?:alpha|beta)\d)\d[\w.-]*|\d+\.[\dx][\w.-]*)(?=/)"
)
_PAST_HEADING = (
    rf"(?i)\b(?:{_PAST}|removed|renamed|removals|migrat(?:e|ion) (?:from|to)|upgrade (?:from|to))\b"
    r"|^(?:changes|(?:version |release )?history|migration|news)$"
    r"|\b(?:migrat|upgrad)\w+ .*\b(?:from|to) (?:versions? |v)?\d"
    r"|^\[?(?:version |v)?\d+\.\d+\.\d(?!.*\b(?:reference|documentation|manual|api)$)"
    r"|\b(?:changes|changed|new) (?:in|since|from) (?:version |v)?\d|\bchanges v?\d+\.\d"
    r"|^(?:api|notable|incompatible) changes$|\bv\d[\d.x]* (?:to|→|->) [>=]*v\d"
)
_CHANGE_NOTES = r"(?i)(?:\.?change(?:s|log|sets?)?(?:\.d)?|news(?:fragments)?|release-?notes)/"
_OF_A_PLAN = (
    r"(?im)^[>|*\s-]*status[*\s]*[:|][^\w\n]*(?:draft|propos|await|approved|accepted|implemented"
    r"|complete|done|in progress|pending|phase)"
    r"|\A\s*# .*\b(?:(?:implementation|refactor\w*|action) plan|proposal|prd"
    r"|(?-i:Phase \d|Initiative))\b"
)
_UPDATE = "\n<Update label="
_LINE_CITED = r"\.(?:py|[jt]sx?|go|rs|java|rb|c|cpp):\d+[\d–-]*[`\]]"
_MANY_LINES_CITED = 8
_KEPT_TRUE = ("readme", "contributing", "architecture")
_LANGUAGES = "ar|bn|de|es|fa|fr|he|hi|hu|it|ja|ko|nl|pl|pt|ru|tr|uk|vi|zh"
_ALSO_WORDS = "ca|ckb|cs|da|el|fi|id|ms|nb|no|ro|sk|sr|sv|th"
"""These codes of languages could name other folders, unless a country follows."""
_TRANSLATED = (
    rf"(?i)(?:^|/)(?:(?:{_LANGUAGES})(?:[-_][a-z]{{2,4}})?|(?:{_ALSO_WORDS})[-_](?-i:[A-Z]{{2}})"
    r"|(?:i18n|l10n|translations?|locales?)/(?!en\b|src|doc)[a-z]{2,3}(?:[-_]\w+)?)/"
    rf"|(?:\.|readme[-_])(?:{_LANGUAGES})(?:[-_][a-z]{{2,4}})?\.\w+$"
    r"|readme[-_.][^\x00-\x7f]+\.\w+$"
)
_SPECIMENS = frozenset({"test", "tests", "testsuite", "__tests__", "__snapshots__", "snapshots"})


def is_prose(path: str) -> bool:
    """Whether a file is one of the project's own pages or agent instructions."""
    if not (path.lower().endswith(_MARKUP) or basename(path) in _RULE_FILES):
        return False
    folders = path.split("/")[:-1]
    if not FOREIGN_FOLDERS.isdisjoint(folders) or path.startswith(".claude/worktrees/"):
        return False
    if re.search(r"(?:test[\w-]*/(?:.+/)?snapshots|__snapshots__)/(?!README)", path):
        return False  # A test runner writes them.
    # Pages deep inside a folder of tests are the tests' input.
    return _SPECIMENS.isdisjoint(folders[:-1]) or not _SPECIMENS.isdisjoint(folders[-1:])


def is_specimen(path: str) -> bool:
    """Whether a page among the tests may be their input, with a fault that is there on purpose."""
    *folders, name = path.split("/")
    is_guide = name.lower().startswith(("readme", "index.")) or name.partition(".")[0].isupper()
    is_in_manual = not {"doc", "docs", "guide", "content"}.isdisjoint(folders)
    return not (is_guide or is_in_manual or _SPECIMENS.isdisjoint(folders[-1:]))


def is_of_docsify(path: str) -> bool:
    """Whether a file is a menu or the cover of a docsify site. Its links start at the site's root,
    wherever the build takes it from."""
    return basename(path) in ("_sidebar.md", "_navbar.md", "_coverpage.md")


def is_instructions(path: str) -> bool:
    """Whether a file instructs a coding agent."""
    return bool(re.search(_INSTRUCTIONS, path))


def is_for_contributors(path: str) -> bool:
    """Whether a page speaks of this repository. Other pages may speak of their reader's."""
    return is_instructions(path) or bool(
        re.search(_FOR_CONTRIBUTORS, re.sub(_FOR_EXTENDERS, "", path))
    )


def is_shipped(path: str) -> bool:
    """Whether a page is part of a skill for the project's users. No agent loads it from there."""
    return "skills" in path.split("/")[:-1] and not re.search(r"(?:^|/)\.", path)


def is_history(path: str) -> bool:
    """Whether a page records the past or a plan, or may be the copy for one version."""
    return is_past(path) or bool(version_folder(path))


def version_folder(path: str) -> str:
    """`docs/v2` for `docs/v2/guide/api.md`, and "" for a page that is filed under no version."""
    found = re.match(_VERSION_FOLDER, path)
    return found[0] if found and not is_instructions(path) else ""


@lru_cache(64)  # It is asked before a page is read, and again by the reader.
def is_past(path: str) -> bool:
    """Whether a page records the past or a plan."""
    if is_instructions(path):
        return "/plans/" in path
    if is_of_a_subcommand(path):
        return False
    return bool(re.search(_PAST_FILE, basename(path)) or re.search(_PAST_FOLDER, path))


def is_of_a_subcommand(path: str) -> bool:
    """Whether a page is the manual of a subcommand that is called as a page of history is."""
    is_named_so = re.search(r"(?:^|/)commands/(?:changelog|history|migrate|upgrade)\.\w+$", path)
    return bool(is_named_so) and not re.search(_PAST_FOLDER, path)


def is_among_change_notes(path: str) -> bool:
    """Whether a path is in a folder that holds each entry of the changelog as a file."""
    return bool(re.match(_CHANGE_NOTES, path))


def calls_itself_history(frontmatter: str, body: str) -> bool:
    """Whether a page has a title such as "Migrating to v2", or is a changelog for Mintlify."""
    if re.search(rf"(?im)^title: *[\"']?(?:{_PAST})\b", frontmatter):
        return True
    return _UPDATE in body and _UPDATE in blank_code(body)


def is_working_paper(path: str, body: str) -> bool:
    """Whether a page was written for one piece of work, and describes the code of that day.

    Its title or a status near the top says so, or it cites many lines by their numbers.
    """
    if is_instructions(path) or basename(path).lower().startswith(_KEPT_TRUE):
        return False
    is_announced = re.search(_OF_A_PLAN, body.lstrip()[:600].partition("```")[0])
    return bool(is_announced) or len(re.findall(_LINE_CITED, body)) >= _MANY_LINES_CITED


@lru_cache(64)  # It is asked again for each section below the heading.
def is_history_heading(heading: str) -> bool:
    """Whether a heading opens a section about earlier versions."""
    return bool(re.search(_PAST_HEADING, heading))


@lru_cache(64)  # It is asked for each passage of a page.
def is_translation(path: str) -> bool:
    """Whether a page is a translation, by its folder or by a name such as `README.fr.md`."""
    return bool(re.search(_TRANSLATED, path))


def original_of(path: str, is_sure: bool = False) -> str:
    """`guide.md` for `guide-id.md`, which may be its translation. Otherwise "".

    With `is_sure`, a code that is also a word does not count.
    """
    codes = _LANGUAGES if is_sure else f"{_LANGUAGES}|{_ALSO_WORDS}"
    found = re.fullmatch(rf"(.+)[-_](?:{codes})(?:[-_][A-Z]{{2}})?(\.\w+)", path)
    return found[1] + found[2] if found else ""
