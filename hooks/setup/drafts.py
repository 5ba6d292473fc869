"""First `.purpose` files, from what a repository already says. Nothing is made up."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from moorline.code.sources import Sources
from moorline.core.paths import ancestors, basename, join, parent
from moorline.kinds.purposes.coverage import by_folder, measure_coverage
from moorline.repo.history import commits
from moorline.repo.snapshot import Snapshot
from moorline.store.knowledge import Knowledge
from moorline.text.decoding import decode_or_empty
from moorline.text.placeholders import says_something
from moorline.text.secrets import find_secrets
from moorline.text.words import keywords
from moorline.text.yamlload import dump_yaml

from .comments import go_commands, main_class_comment, module_comment, package_rank
from .manifests import is_manifest, manifest_descriptions, share_packaged

_MAX_BYTES = 512 << 10
_RECENT_COMMITS = 1000
_LEAST_SHARE = 0.2
_ASIDE = (
    r"(?i)\W*(?:in addition|additionally|also|apart from|besides|however|see|please|do not"
    r"|note that|todo|fixme)\b(?!-)|\W*(?:note|nb|warning|important|caution|deprecated)\W*[:!]"
    r"|this (?:file|module|code) (?:is|was) (?:auto-?|automatically )?generated"
)
"""How a remark to the reader begins. It takes for granted what the code is for."""
_CODE_SAMPLE = (
    r">>> |```|=>|\brequire\(|^\$ |^(?:import|from) [\w.{]+ .*\b(?:from|import)\b|^import [\w.]+\b"
    r"|\b[\w.]+ :?= [\w.]+[({\[]|^[\w.]+\(.*\);?$|(?i:^(?:usage|examples?)\b:*(?:$|:))"
)


class Draft(NamedTuple):
    """A new `.purpose`, and the file that its description comes from."""

    path: str
    text: str
    origin: str


def draft_purposes(knowledge: Knowledge) -> list[Draft]:
    """A draft for each folder that needs one and that something describes."""
    snapshot = knowledge.snapshot
    sources = by_folder(Sources(snapshot, knowledge.config).all())
    needy = {"", *by_folder(measure_coverage(knowledge).uncovered)}
    manifests = _from_manifests(snapshot, sources)
    taken = set(knowledge.ids())
    drafts = []
    described = {parent(e.path): e.description for e in knowledge.entries("purpose")}
    for folder in sorted(needy, key=lambda folder: (folder.count("/"), folder)):
        files = sources.get(folder, [])
        said = [*_from_comments(snapshot, folder, files), *manifests.get(folder, ())]
        if any(parent(path) == folder for _, path in manifests.get(folder, ())):
            # A lone script beside a manifest speaks for itself, and not for the package.
            said.sort(key=lambda pair: not is_manifest(pair[1]) and package_rank(pair[1]) is None)
        above = [described.get(higher, "") for higher in ancestors(folder)] if folder else []
        usable = [pair for pair in said if _is_usable(pair[0], basename(folder))]
        if not usable or snapshot.exists(join(folder, ".purpose")):
            continue
        fresh = [pair for pair in usable if not any(_repeats(pair[0], other) for other in above)]
        description, origin = (fresh or usable)[0]
        fields: dict[str, Any] = {"description": description}
        if components := _components(snapshot, [path for path in files if path != origin], taken):
            fields["components"] = components
        # Repeating a folder above is worth it only if most of the files get words of their own.
        if fresh or (components and 2 * len(components) >= len(files) - 1):
            described[folder] = description
            drafts.append(Draft(join(folder, ".purpose"), dump_yaml(fields), origin))
    return drafts


def undescribed(knowledge: Knowledge) -> list[tuple[str, int]]:
    """The folders with uncovered source, each with its number of recent commits, most first."""
    folders = by_folder(measure_coverage(knowledge).uncovered)
    git = knowledge.snapshot.git
    changes: Counter[str] = Counter()
    for commit in commits(git, most=_RECENT_COMMITS) if folders and git else ():
        changes.update(set(map(parent, commit.changes)))
    ranked = sorted(folders, key=lambda folder: (-changes[folder], -len(folders[folder]), folder))
    return [(folder, changes[folder]) for folder in ranked]


def _is_usable(text: str, subject: str) -> bool:
    is_code = re.search(_CODE_SAMPLE, re.sub(r"`[^`]*`", "it", text))
    is_about_it = not (is_code or re.match(_ASIDE, text))
    return is_about_it and says_something(text, subject) and not any(find_secrets(text))


def _repeats(text: str, other: str) -> bool:
    """Whether a description has no word that another lacks."""
    return bool(other) and keywords(text) <= keywords(other)


def _text(snapshot: Snapshot, path: str) -> str:
    data = snapshot.read(path) or b""
    return "" if len(data) > _MAX_BYTES else decode_or_empty(data)


def _from_comments(snapshot: Snapshot, folder: str, files: list[str]) -> Iterable[tuple[str, str]]:
    ranked = sorted((rank, path) for path in files if (rank := package_rank(path)) is not None)
    speakers = [path for _, path in ranked] + [folder + ".rs"]
    modules = [path for path in files if not _only_gathers(snapshot, path)]
    # In Rust, `a.rs` speaks for the folder `a` beside it.
    modules = [path for path in modules if not snapshot.is_folder(path.removesuffix(".rs"))]
    namesakes = [path for path in modules if basename(path).partition(".")[0] == basename(folder)]
    speakers += modules if len(modules) == 1 else namesakes
    said = [(module_comment(path, _text(snapshot, path)), path) for path in speakers]
    commands = [
        (line, path)
        for path in files
        if path.endswith(".go")
        for line in go_commands(_text(snapshot, path))
    ]
    return said + commands if len(commands) == 1 else said


def _only_gathers(snapshot: Snapshot, path: str) -> bool:
    """Whether a file is an `__init__.py` that leaves the work to the modules beside it."""
    is_init = basename(path) == "__init__.py"
    return is_init and not re.search(r"(?m)^(?:class|def|async def) [^\W_]", _text(snapshot, path))


def _from_manifests(
    snapshot: Snapshot, sources: dict[str, list[str]]
) -> dict[str, list[tuple[str, str]]]:
    """What manifests say of each folder, starting with the one for most of the code in it."""
    below: dict[str, list[str]] = defaultdict(list)
    for folder, files in sources.items():
        for place in {folder, *ancestors(folder)}:
            below[place] += files
    ranked = []
    for path in filter(is_manifest, snapshot.files()):
        for folder, description in manifest_descriptions(snapshot, path):
            share = share_packaged(path, below[folder])
            # A manifest may be there only for the docs or the linters, beside another language.
            if share >= _LEAST_SHARE or not below[folder]:
                ranked.append((-share, path, folder, description))
    found: dict[str, list[tuple[str, str]]] = {}
    for _, path, folder, description in sorted(ranked):
        found.setdefault(folder, []).append((description, path))
    return found


def _components(snapshot: Snapshot, files: list[str], taken: set[str]) -> dict[str, Any]:
    components = {}
    for path in files:
        if package_rank(path) is not None:
            continue
        text = _text(snapshot, path)
        said = module_comment(path, text) or main_class_comment(path, text)
        name = _free_name(path, taken)
        if name and _is_usable(said, basename(path).partition(".")[0]):
            taken.add("#" + name)
            components[name] = {"description": said, "file": "./" + basename(path)}
    return components


def _free_name(path: str, taken: set[str]) -> str | None:
    """The file's name, with as many of its folders as it takes to be unique."""
    parts = [
        re.sub(r"[\W_]+", "-", part).strip("-").lower()
        for part in path.rpartition(".")[0].split("/")
    ]
    names = ("-".join(parts[-size:]) for size in range(1, len(parts) + 1))
    return next((name for name in names if name[:1].isalpha() and "#" + name not in taken), None)
