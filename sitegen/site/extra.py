"""The `site` extra: whether it is there, and the command that adds it to this very install."""

import json
import os
import sys
from importlib.metadata import PackageNotFoundError, distribution
from importlib.util import find_spec
from urllib.parse import urlsplit
from urllib.request import url2pathname

from moorline.errors import MoorlineError
from moorline.terminal import quote

_MODULES = (
    *("fast_sugiyama", "jinja2", "linkify_it", "mdit_py_plugins", "mkdocs", "material", "nh3"),
    *("pagefind", "pygments", "rustworkx"),
)


def require_extra(builder: str) -> None:
    """Refuse to go on without the packages that a build needs."""
    if not all(map(find_spec, _MODULES)):
        raise MoorlineError(
            f"building a site needs the `site` extra. Install it with:\n  {_install(_wanted())}"
        )
    if find_spec(builder) is None:
        raise MoorlineError(
            f"{builder} is not installed. Install it with:\n  {_install([builder])}"
        )


def _install(arguments: list[str]) -> str:
    # The environments of uv and pipx have no pip of their own.
    python = quote(sys.executable)
    if find_spec("pip"):
        start = f"{python} -m pip install"
    elif "uv" in _record("INSTALLER"):
        start = f"uv pip install --python {python}"
    elif os.path.exists(os.path.join(sys.prefix, "pipx_metadata.json")):
        start = f"pipx runpip {quote(os.path.basename(sys.prefix))} install"
    else:
        start = f"pip --python {python} install"
    return " ".join([start, *map(quote, arguments)])


def _wanted() -> list[str]:
    """Moorline again from where it came, or else the extra's packages one by one.

    A bare `moorline[site]` would ask the package index for whatever has that name there.
    """
    origin = json.loads(_record("direct_url.json") or "{}")
    url, vcs = origin.get("url", ""), origin.get("vcs_info")
    path = url2pathname(urlsplit(url).path) if url.startswith("file:") else ""
    if url and (not path or os.path.exists(path)):
        if vcs:
            return [f"moorline[site] @ {vcs['vcs']}+{url}@{vcs['commit_id']}"]
        if origin.get("dir_info", {}).get("editable"):
            return ["-e", f"{path}[site]"]
        return [f"{path}[site]" if path else f"moorline[site] @ {url}"]
    declared = (line.partition(";") for line in _record("METADATA").splitlines())
    return [
        requirement.removeprefix("Requires-Dist:").strip()
        for requirement, _, marker in declared
        if requirement.startswith("Requires-Dist:") and '"site"' in marker
    ] or [".[site]"]


def _record(name: str) -> str:
    try:
        return distribution("moorline").read_text(name) or ""
    except PackageNotFoundError:
        return ""
