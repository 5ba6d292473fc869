"""Which grammar reads which file."""

_EXTENSIONS = {
    "python": "py pyi pyw",
    "javascript": "js jsx mjs cjs",
    "typescript": "ts mts cts",
    "tsx": "tsx",
    "go": "go",
    "rust": "rs",
    "java": "java",
    "kotlin": "kt kts",
    "c": "c",
    # A `.h` file may hold either language, and the C++ grammar reads nearly all of C.
    "cpp": "cc cpp cxx c++ h hh hpp hxx h++",
    "csharp": "cs",
    "ruby": "rb rake gemspec",
    "php": "php",
    "swift": "swift",
}
_LANGUAGES = {ext: name for name, listed in _EXTENSIONS.items() for ext in listed.split()}


def extension_of(path: str) -> str:
    """A path's extension in lower case, without the dot; empty when it has none."""
    _, dot, extension = path.rpartition("/")[2].rpartition(".")
    return extension.lower() if dot else ""


def language_of(path: str) -> str | None:
    """The name of the grammar for a path, or None when the file is not code that we parse."""
    return _LANGUAGES.get(extension_of(path))


def related_extensions(path: str) -> list[str]:
    """The extensions of the files that code from this path could move to."""
    language = language_of(path)
    if language is None:
        extension = extension_of(path)
        return ["yaml", "yml"] if extension in ("yaml", "yml") else [extension]
    families = (("javascript", "typescript", "tsx"), ("c", "cpp"))
    family = next((names for names in families if language in names), (language,))
    return [extension for name in family for extension in _EXTENSIONS[name].split()]
