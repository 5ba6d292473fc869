"""A Python-Markdown extension that hands a page's finished HTML to the theme untouched.

MkDocs and Zensical both load it by name from the generated `mkdocs.yml`.
"""

from typing import Any

from markdown import Extension, Markdown


class _Passthrough:
    """Takes the text before any other preprocessor, and gives it back after the last step."""

    html = ""

    def run(self, given: list[str] | str) -> list[str] | str:
        if isinstance(given, str):
            return self.html
        self.html = "\n".join(given)
        return []


class _PassthroughExtension(Extension):  # type: ignore[misc]
    def extendMarkdown(self, md: Markdown) -> None:
        processor = _Passthrough()
        md.preprocessors.register(processor, "moorline", 1000)
        md.postprocessors.register(processor, "moorline", -1000)


def makeExtension(**settings: Any) -> Extension:
    """Python-Markdown's entry point."""
    return _PassthroughExtension(**settings)
