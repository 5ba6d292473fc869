"""Whether a text says what something is for, or only looks as if it did."""

import re
from collections.abc import Collection

_PLACEHOLDER = re.compile(
    r"\W*(?:(?:TODO|FIXME|TBD|WIP|XXX)\b"
    r"|(?i:(?:todo|fixme|tbd|wip|placeholder|stub|n/a|none|description)(?:\W*$|\s*[:(-])"
    r"|lorem ipsum|coming soon|to be (?:done|written|documented|determined|filled)"
    r"|work in progress\W*$|describe (?:what|this|the|your|me)|(?:add|write|put|insert|enter) "
    r"(?:\w+ ){0,3}(?:description|notes|purpose|readme)\b|fill (?:me|this|in|out)\b"
    r"|what this (?:folder|directory|module) is for|(?:your|a short|a brief) description"
    r"|project purpose and context|stub created by|auto-?generated|no description"
    r"|this project was (?:bootstrapped|generated)|this template provides|parent: ))"
    r"|\s*<[^<>]*>\s*$"
)
_FILLER = frozenset(
    "a an and the of for in to is are this that these it its here there with or etc contains holds "
    "has includes folder folders directory directories dir module modules package packages file "
    "files code source sources src stuff things misc various other purpose readme description "
    "component components test foo bar path type target reference".split()
)
_NAME = re.compile(r"\S*(?:[/\\_*]|\w\.\w)\S*")
_WORD = re.compile(r"[\u3040-\u9fff\uac00-\ud7af]|[^\W\d_]{2,}")


def says_something(text: str, names: Collection[str] = (), least: int = 2) -> bool:
    """Whether text has `least` words, and one beyond filler and the given lower-case names."""
    if _PLACEHOLDER.match(text):
        return False
    items = [item.split() for item in re.split(r"[,;\n]|\band\b", text.rpartition(":")[2])]
    is_list = len(items) > 2 and all(len(item) <= 1 for item in items)
    if is_list:
        text = text.rpartition(":")[0]
    words = _WORD.findall(_NAME.sub(" file ", text).lower())
    return len(words) >= least and any(w not in _FILLER and w not in names for w in words)


def readme_says_something(text: str, names: Collection[str]) -> bool:
    """Whether a README has a sentence of its own, beyond headings, badges and a list of files."""
    from moorline.formats.frontmatter import prose_lines

    text = re.sub(r"\A---\n.*?\n---\n", "", text[:20_000], count=1, flags=re.S)
    lines = prose_lines(text)
    for line, below in zip(lines, [*lines[1:], ""], strict=True):
        if line.lstrip().startswith(("#", "..", "[!", "<h")) or re.fullmatch(
            r"[=~-]{3,}\s*", below
        ):
            continue
        line = re.sub(r"!\[[^\]]{0,200}\]|\]\([^)]{0,500}\)|<[^>]{0,500}>", " ", line)
        if re.match(r"\W*(?i:this project was (?:bootstrapped|generated)|this template)", line):
            return False
        if says_something(line.replace("*", ""), names):
            return True
    return False
