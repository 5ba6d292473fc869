"""Reads symbols, the entries whose ids start with a sigil: `#component`, `~aspect` and so on."""

import re
from collections.abc import Iterator
from typing import Any, Final

from moorline.anchors.spec import parse_anchor, read_anchors, read_proofs
from moorline.core import aspects
from moorline.core.kinds import GUARDS
from moorline.core.model import RELATIONS, SIGILS, WARNING, Edge, Entry, Finding, problem
from moorline.core.paths import candidates, is_pattern, join, normalise, parent
from moorline.kinds.common.references import (
    distinct_edges,
    is_symbol,
    listed_edges,
    prose_edges,
    symbol_id,
)
from moorline.kinds.purposes.fields import AspectFields
from moorline.text.values import YamlList, YamlMap, as_number, as_text, fold

_LISTS = {
    # key: (the sigil of an id written without one, relation)
    "components": ("#", "references"),
    "features": ("#", "references"),
    "states": ("#", "references"),
    "flows": ("$", "references"),
    "gates": ("^", "references"),
    "signals": ("!", "references"),
    "successsignal": ("!", "references"),
    "aspects": ("~", "references"),
    "uses": ("#", "uses"),
    "parent": ("#", "references"),
    "emitters": ("#", "references"),
    "usedby": ("#", "used-by"),
    "appliesto": ("#", "applies-to"),
}
PATH_KEYS = (
    *("file", "files", "path", "paths", "location", "locations"),
    *("folder", "folders", "directory", "directories"),
)
_OWN_KEYS = {*PATH_KEYS, "id", "symbol", "description", "anchors", "anchor", "tags", "status"}
_GRADED: Final = ("category", "severity")
RELATION_BY_FOLD = {fold(relation): relation for relation in RELATIONS}
_STEP_SIGILS = {"gate": "^", "signal": "!"}


class SymbolReader:
    """Reads the symbols of one file, and gathers what is wrong with them."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.entries: list[Entry] = []
        self.problems: list[Finding] = []
        self.definitions: dict[str, int] = {}
        """The names in paths such as `file: oven.py#heat`, each with its line."""

    def complain(self, line: int, message: str, fix: str, severity: str = "error") -> None:
        """Add a `purpose-invalid` finding."""
        self.problems.append(problem("purpose-invalid", self.path, line, message, fix, severity))

    def section(self, holder: YamlMap, key: str, sigil: str) -> None:
        """Read a map of symbols by id, or a list of them."""
        section = holder.value(key)
        if isinstance(section, YamlMap) and not isinstance(section.value("id"), str):
            above = ""
            for name, body in section.items():
                if above and _is_field_of(section[above], name, body):
                    message = f"`{name}` is indented as a symbol, so `{above}` does not have it"
                    self.complain(section.lines[name], message, f"Indent it under `{above}`.")
                    continue
                above = name
                self.declare(name, sigil, body, section.lines[name])
            return
        for item, line in holder.each(key):
            name = item.text("id", "symbol", "name") if isinstance(item, YamlMap) else ""
            if name:
                self.declare(name, sigil, item, line)
            elif isinstance(item, YamlMap) and len(item) == 1 and not item.key("description"):
                self.declare(next(iter(item)), sigil, next(iter(item.values())), line)
            elif isinstance(item, str) and len(item.replace(", ", ",").split()) == 1:
                for name in filter(None, item.replace(", ", ",").split(",")):
                    self.declare(name, sigil, None, line)
            elif item:
                self.complain(line, f"an item under `{key}` has no id", "Give it `id: NAME`.")

    def declare(self, written: str, sigil: str, body: Any, line: int) -> None:
        """Read one symbol. Its body is a map, a description, or a flow's steps."""
        fields = body if isinstance(body, YamlMap) else YamlMap(line)
        if isinstance(body, str | YamlList):
            key = "steps" if sigil == "$" and isinstance(body, list) else "description"
            fields.add(key, body, line)
        own = fields.text("symbol")
        entry_id = symbol_id(own if is_symbol(own) else "-".join(written.split()), sigil)
        if len(entry_id) == 1:
            self.complain(line, "a symbol has no name", "Write its name after the sigil.")
            return
        kind = SIGILS[entry_id[0]]
        tags = fields.words("tags")
        extra = {key: value for key, value in fields.items() if fold(key) not in _OWN_KEYS}
        edges = list(self._edges(fields))
        if kind == "aspect":
            extra = self._aspect_fields(entry_id, fields, extra, tags)
        elif kind == "flow":
            extra = _without(extra, "steps") | {"steps": list(_steps(fields))}
            steps = (step for step in extra["steps"] if step["symbol"])
            edges += [Edge(step["symbol"], line=step["line"]) for step in steps]
        files, globs = self._places(fields)
        entry = Entry(
            entry_id,
            kind,
            fields.text("title", "name") or entry_id[1:],
            fields.text("description", "purpose", "summary"),
            self.path,
            line,
            anchors=read_anchors(fields) + (read_proofs(fields) if kind in GUARDS else ()),
            globs=globs,
            files=files,
            edges=distinct_edges(entry_id, edges),
            tags=tags,
            status=fields.word("status") or "active",
            fields=extra,
        )
        self.entries.append(entry)

    def _edges(self, fields: YamlMap) -> Iterator[Edge]:
        fields.expect("applies-to", "used-by", "proven-by", *_LISTS, *RELATIONS, "edges", "lore")
        for key, value in fields.items():
            name, line = fold(key), fields.lines[key]
            if name in _LISTS:
                edges = listed_edges(fields, key, *_LISTS[name])
                yield from (edge for edge in edges if not is_pattern(edge.target))
            elif relation := RELATION_BY_FOLD.get(name):
                sigil = "~" if relation in ("supersedes", "contradicts") else "#"
                for edge in listed_edges(fields, key, sigil, relation):
                    is_prose = edge.origin == "prose"
                    yield edge if is_prose else edge._replace(weight=1.0, origin="explicit")
            elif name == "edges":
                for item, at in fields.each(key):
                    yield from self._explicit(item, at)
            elif name == "lore":
                for item, at in fields.each(key):
                    yield Edge("lore:" + as_text(item).removeprefix("lore:"), "lore", line=at)
            elif name not in ("anchors", "anchor", "provenby", "value", "symbol", "id"):
                yield from prose_edges(as_text(value).replace("\n", " "), line)

    def _explicit(self, item: Any, line: int) -> Iterator[Edge]:
        fields = item if isinstance(item, YamlMap) else YamlMap(line)
        target = item if isinstance(item, str) else fields.text("symbol", "target", "to")
        written = fields.text("relation", "type") or "related-to"
        relation = RELATION_BY_FOLD.get(fold(written))
        weight = as_number(fields.value("weight")) if fields.text("weight") else 1.0
        if not target:
            self.complain(line, "an edge has no target", "Give it `symbol: ID`.")
        elif relation is None:
            fix = f"Use one of {', '.join(RELATIONS)}."
            self.complain(line, f"`{written}` is not a relation", fix)
        elif weight is None or not 0 < weight <= 1:
            fix = "Give a number above 0 and up to 1, such as 0.5."
            self.complain(line, f"the edge to {target} weighs `{fields.text('weight')}`", fix)
        else:
            target = target if re.match(r"[a-z]+:\S", target) else symbol_id(target, "~")
            yield Edge(target, relation, weight, "explicit", line)

    def _aspect_fields(
        self, entry_id: str, fields: YamlMap, extra: dict[str, Any], tags: tuple[str, ...]
    ) -> dict[str, Any]:
        known: AspectFields = {
            "category": aspects.infer_category(fields.text("description")),
            "severity": aspects.infer_severity(tags),
            "value": fields.text("value"),
            "owner": fields.text("owner", "owners"),
            "reviewers": list(fields.words("reviewers")),
            "enforcement": fields.text("enforcement"),
        }
        for key in _GRADED:
            allowed = aspects.CATEGORIES if key == "category" else aspects.SEVERITIES
            written = fields.word(key)
            if written in allowed:
                known[key] = written
            elif written:
                # A misspelt severity would quietly lift the guard; a category only labels.
                severity = WARNING if key == "category" else "error"
                message = f"{entry_id} has the {key} `{written}`"
                fix = f"Use one of {', '.join(allowed)}."
                self.complain(fields.line_of(key), message, fix, severity)
        return _without(extra, *known, "owners", "edges", "lore", "appliesto") | {**known}

    def _places(self, fields: YamlMap) -> tuple[tuple[str, ...], tuple[str, ...]]:
        files: list[str] = []
        globs: list[str] = []
        for key in PATH_KEYS if fields.key(*PATH_KEYS) else ():
            for written in written_paths(fields, key):
                place = parse_anchor(written)
                path = place.path
                if place.symbol:
                    self.definitions[place.symbol.rpartition(".")[2]] = fields.line_of(key)
                if "*" in path or "{" in path:
                    globs += glob_meanings(path, self.path)
                elif "://" in path or path.startswith("~"):
                    continue
                elif not candidates(path, self.path):
                    fix = "Give a path inside the repository."
                    self.complain(fields.line_of(key), f"{path} is outside the repository", fix)
                else:
                    files.append(path)
        return tuple(files), tuple(globs)


def _is_field_of(above: Any, name: str, body: Any) -> bool:
    """Whether a key among symbols is a field of the symbol above, indented one level too little."""
    key, text = fold(name), as_text(body)
    if isinstance(body, YamlMap) or not text or isinstance(above, str | list):
        return False
    if key in ("severity", "category"):
        return text.lower() in (*aspects.SEVERITIES, *aspects.CATEGORIES)
    if key in ("description", "enforcement", "value", "owner", "status"):
        is_short = key in ("description", "enforcement") or " " not in text
        return is_short and not (above and above.key(key))
    lists = ("anchors", "anchor", "provenby", "tags", "steps")
    is_field = key in (*lists, *PATH_KEYS, *_LISTS, *RELATION_BY_FOLD)
    return is_field and (isinstance(body, list) or bool(re.fullmatch(r"\S*[./#~^$!]\S+", text)))


def written_paths(fields: YamlMap, key: str) -> list[str]:
    """The paths under a key: plain, as `PATH: what it does`, or as `{path, description}`."""
    if isinstance(fields.value(key), str):
        return list(fields.words(key))
    paths = []
    for item, _ in fields.each(key):
        if not isinstance(item, YamlMap):
            paths.append(as_text(item))
        elif item.key("path", "file"):
            paths.append(item.text("path", "file"))
        else:
            paths += item
    return list(filter(None, paths))


def glob_meanings(written: str, holder: str) -> list[str]:
    """Make a glob in a `.purpose` relative to the root. `*.py` means files below its folder."""
    folder = parent(holder)
    local = normalise(written if "/" in written else join("**", written), folder)
    from_root = normalise(written) if folder and written.startswith(folder + "/") else None
    return [glob for glob in (from_root or local,) if glob]


def _without(fields: dict[str, Any], *names: str) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if fold(key) not in names}


def _steps(fields: YamlMap) -> Iterator[dict[str, Any]]:
    for step, line in fields.each("steps"):
        keys = step if isinstance(step, YamlMap) else YamlMap(line)
        text, symbol = keys.text("description", "action"), ""
        if key := keys.key("symbol", "component", "gate", "signal"):
            sigil = _STEP_SIGILS.get(keys.word("type") or key.lower(), "#")
            symbol = keys.text(key) and symbol_id(keys.text(key), sigil)
        else:
            text = text or as_text(step)
            first, _, rest = text.partition(" ")
            if is_symbol(first := first.rstrip(":")):
                symbol, text = symbol_id(first), rest.lstrip("-: ")
        yield {"symbol": symbol, "description": text, "line": line}
