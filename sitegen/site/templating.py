"""The Jinja templates and the assets, each of which a team can replace with a file of its own."""

import os
from collections.abc import Mapping, MutableMapping
from typing import Any

from jinja2 import (
    ChoiceLoader,
    DictLoader,
    Environment,
    FileSystemLoader,
    PrefixLoader,
    TemplateError,
    TemplateSyntaxError,
)
from jinja2.bccache import Bucket, BytecodeCache
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

from moorline.core.config import CONFIG_PATH
from moorline.core.errors import MoorlineError
from moorline.core.paths import join, normalise
from moorline.core.resources import resource_path
from moorline.repo.cache import Cache
from moorline.store.knowledge import Knowledge

from .prose import renderer_stamp
from .settings import read_text

_OFFERED = frozenset(
    "title key excerpts forge entries entry path_of href body markdown inline anchors page_of "
    "links_of facts badges excerpt neighbourhood written_in logo "
    "lead lore_of routes ref links link_items diff file_href".split()
)
"""What a team's template may ask of `site`. Its other attributes lead to git and to the disk."""


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's own is a `ChainMap`, which is slow to copy, and each rendering copies it.
        return {**self.globals, **(d or {})}


class _Sandbox(_Environment, ImmutableSandboxedEnvironment):
    def is_safe_attribute(self, obj: object, attr: str, value: object) -> bool:
        allowed = obj is not self.globals["site"] or attr in _OFFERED
        return allowed and super().is_safe_attribute(obj, attr, value)


class _Compiled(BytecodeCache):
    """Keeps compiled templates, since compiling them all takes longer than a small rebuild."""

    def __init__(self, cache: Cache, kind: type[Environment]) -> None:
        self._cache = cache
        self._prefix = f"template:{renderer_stamp()}:{kind.__name__}:"

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self._cache.get(self._prefix + bucket.key) or b"")

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._cache.put(self._prefix + bucket.key, bucket.bytecode_to_string())


class Templates:
    """The templates for one build. A team's own folder of them overrides Moorline's."""

    def __init__(self, knowledge: Knowledge, folder: str, names: Mapping[str, object]) -> None:
        snapshot = knowledge.snapshot
        self._folder = folder and (normalise(folder) or "")
        if folder and not (self._folder and snapshot.is_folder(self._folder)):
            raise MoorlineError(
                f"{CONFIG_PATH}: `site.templates` is {folder}, but the repository has no such "
                "folder. Give its path from the root."
            )
        paths = snapshot.walk(self._folder) if folder else ()
        self._own = {path[len(self._folder) + 1 :]: read_text(snapshot, path) for path in paths}
        shipped = FileSystemLoader(resource_path("templates", "site"))
        loaders = [DictLoader(self._own), shipped, PrefixLoader({"moorline": shipped})]
        # A repository's templates are data like the rest of it: they must not run code.
        kind = _Sandbox if any(name.endswith(".html") for name in self._own) else _Environment
        self._jinja = kind(
            loader=ChoiceLoader(loaders),
            bytecode_cache=_Compiled(knowledge.cache, kind),
            autoescape=True,
            auto_reload=False,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self._jinja.globals.update(names)

    def render(self, name: str, context: Mapping[str, object]) -> Markup:
        """A template's HTML."""
        try:
            return Markup(self._jinja.get_template(name).render(context).strip())
        except (TemplateError, TypeError, ArithmeticError, RecursionError) as error:
            if not self._own:
                raise
            place = f"{self._folder}, for {name}"
            if isinstance(error, TemplateSyntaxError):
                place = f"{join(self._folder, error.name or name)}:{error.lineno}"
            raise MoorlineError(
                f"{place}: {error}\n  fix: Correct the template, or remove it to get the default."
            ) from None

    def asset(self, name: str) -> str:
        """A stylesheet or a script. One that nobody has, such as `extra.css`, is empty."""
        shipped = resource_path("templates", f"site/assets/{name}")
        if f"assets/{name}" in self._own or not os.path.exists(shipped):
            return self._own.get(f"assets/{name}", "")
        with open(shipped, encoding="utf-8") as file:
            return file.read()
