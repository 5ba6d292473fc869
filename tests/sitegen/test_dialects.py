"""Pages that were written for Sphinx, mdBook, MkDocs and VitePress."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from moorline.opening import project_at
from moorline.sitegen.build import build_site
from moorline.sitegen.site.dialects import as_github_markdown
from moorline.sitegen.site.markdown import render
from tests.sitegen.support import build, text_of

RULE = "+---+-----------+\n"
GRID = f"{RULE}| A | B         |\n{RULE.replace('-', '=')}| .. note:: Hot |\n{RULE}"
CELLS = "<table><tr><th>A</th><th>B</th></tr><tr>{}</tr></table>"


def shown(path, page):
    """The page's HTML, with no attributes that only style it and no paragraphs."""
    html = render(as_github_markdown(path, page))
    return re.sub(r' (?:class|tabindex)="[^"]*"|</?(?:p|div|tbody|span)\b[^<>]*>|\n', "", html)


@pytest.mark.parametrize(
    ("page", "html"),
    [
        (
            "#. One\n\n   - In\n\n#.\n   Two\n",
            "<ol><li>One<ul><li>In</li></ul></li><li>Two</li></ol>",
        ),
        ("Cone\n   It melts.\n", "<ul><li><strong>Cone</strong>It melts.</li></ul>"),
        ("= =\nA B\n= =\n1 2\n= =\n", CELLS.format("<td>1</td><td>2</td>")),
        (GRID, CELLS.format('<td colspan="2"><blockquote>NoteHot</blockquote></td>')),
        (
            ".. list-table::\n   :header-rows: 1\n\n   * - A\n     - B\n   * - 1\n     - 2\n",
            CELLS.format("<td>1</td><td>2</td>"),
        ),
        (
            '.. csv-table::\n   :header: A, B\n\n   "1, 2", 3\n',
            CELLS.format("<td>1, 2</td><td>3</td>"),
        ),
        ("A |v| |rarr| |x|\n\n.. |v| replace:: *1.0*\n", "A <em>1.0</em> → |x|"),
        ("|ok|\n\n.. |ok| unicode:: U+2713 ✔ .. a tick\n", "✓✔"),
        (
            '|a|\n\n.. |a| raw:: html\n\n   <a href="https://a.b">c</a>\n',
            '<a href="https://a.b">c</a>',
        ),
        (".. raw:: html\n\n   <kbd>q</kbd>\n\n.. raw:: latex\n\n   \\newpage\n", "<kbd>q</kbd>"),
        (".. raw:: html\n\n   <script>alert(1)</script>\n\nText", "Text"),
        (".. include:: <isonum.txt>\n\nText", "Text"),
        (".. toctree::\n   :hidden:\n\n   zebra\n\nText", "Text"),
        ("In :sh:`<root>/src`, :sh:`X`", "In <code>&lt;root&gt;/src</code>, <code>X</code>"),
        (".. code:: text\n\n   .. note:: Hot\n", "<pre><code>.. note:: Hot</code></pre>"),
        (".. class:: Oven(heat)\n\n   It heats.\n", "<code>Oven(heat)</code>It heats."),
        (".. versionadded:: 2.0\n   It heats.\n", "<strong>Added in version</strong> 2.0It heats."),
        ("|p|\n\n.. |p| replace:: 5\n\n..\n   .. |p| replace:: 9\n", "5"),
        (
            ".. note:: Run::\n\n   a\n   b\n",
            "<blockquote>NoteRun:<pre><code>ab</code></pre></blockquote>",
        ),
        (".. raw:: html\n\n   <ul>\n\n        <li>A</li></ul>\n", "<ul>     <li>A</li></ul>"),
        (
            ".. list-table::\n\n   * .. _row:\n\n     - 1\n     - 2\n",
            "<table><tr><td>1</td><td>2</td></tr></table>",
        ),
        ("Top\n===\n\nThe :ref:`oven`\n---------------\n", '<h2 id="the-oven">The oven</h2>'),
        (".. A remark\n   for authors.\n\nText", "Text"),
    ],
)
def test_restructured_text_keeps_its_structure(page, html):
    assert shown("a.rst", page) == html


@pytest.mark.parametrize(
    ("page", "markdown"),
    [
        ("<script setup>\nlet a\n</script>\nText", "Text"),
        ("```\n<script>\n</script>\n```", "```\n<script>\n</script>\n```"),
        ("- One\n\n  ::: tip\n  In\n  :::", "- One\n\n\n  > [!TIP]\n  > In"),
        ("{{#include ../a.md:part}}", "See a part of [../a.md](<../a.md>)."),
        ("```rust\n{{#include a.rs}}\n```", "See [a.rs](<a.rs>)."),
        ("Add `// [!code focus]` there.", "Add `// [!code focus]` there."),
        ('--8<-- "a.md"', "See [a.md](<a.md>)."),
        ('```py\n{% include "../a.py" %}\n```', "See [../a.py](<../a.py>)."),
        ('{% include-markdown "a.md" start="x" %}', "See a part of [a.md](<a.md>)."),
        ('{% include "a.py" end = "x" %}', "See a part of [a.py](<a.py>)."),
        ('```jinja\n{% include "a.html" %}\n```', '```jinja\n{% include "a.html" %}\n```'),
        ('{% raw %}\n{% include "a.py" %}\n{% endraw %}', '{% include "a.py" %}'),
        ("{!a.py!}\n{* b.py hl[1] *}", "See [a.py](<a.py>).\n\n\nSee [b.py](<b.py>)."),
        (
            "<!--codeinclude-->\n[](a.ts) inside_block:fire\n<!--/codeinclude-->",
            "See a part of [a.ts](<a.ts>).",
        ),
        ("{% raw %}In :octicons-tag-24: 2, `{% raw %}`{% endraw %}", "In 2, `{% raw %}`"),
        ("<summary>A</summary>\n```\nb\n```", "<summary>A</summary>\n\n```\nb\n```"),
        ("<<< @/a.ts{2}", "See [/a.ts](</a.ts>)."),
        ("```\nx\n{{#include a.rs}}\n```", "```\nx\n{{#include a.rs}}\n```"),
        ("```\na // [!code --]\nb // [!code focus]\n```", "```\na // removed\nb\n```"),
        ("```\n// ---cut-start---\na\n// ---cut-end---\nb\n```", "```\nb\n```"),
    ],
)
def test_markup_for_a_theme_is_not_shown(page, markdown):
    assert as_github_markdown("a.md", page).strip() == markdown


@settings(max_examples=100, derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from(
            [*"\n\n|`*-:_", "   ", "word", "====", ".. ", "note::", "csv-table::", "list-table::"]
        ),
        max_size=25,
    )
)
def test_any_page_keeps_the_paragraph_that_opens_it(pieces):
    assert as_github_markdown("a.rst", "Kept.\n\n" + "".join(pieces)).startswith("Kept.")


def test_a_reference_links_to_its_label_and_takes_its_title(repo):
    files = {
        "docs/index.rst": "Kiln\n====\n\n:ref:`top`, :ref:`hot`, :ref:`here <Cooling Down>`, "
        ":doc:`more/oven`, :ref:`unknown` |hot|.\n",
        "docs/conf.py": 'rst_epilog = """\n.. |hot| replace:: at last%%secretly%%"""\n',
        "docs/more/oven.rst": ".. _top:\n\nThe Oven\n========\n\n.. _hot:\n\nHeat\n----\n\n"
        "Cooling down\n------------\n",
    }
    site = build(repo.commit(files).path)
    links = re.findall(
        r'oven-rst.html(#[\w-]+)?">([\w ]+)</a>,', (site / "manual/docs/index.html").read_text()
    )
    assert links == [
        ("#top", "The Oven"),
        ("#hot", "Heat"),
        ("#cooling-down", "here"),
        ("", "The Oven"),
    ]
    assert "The Oven, Heat, here, The Oven, unknown at last." in text_of(site / "manual/index.html")
    assert '<h2 id="the-oven"' not in (site / "manual/docs/more/oven-rst.html").read_text()


def test_links_that_the_projects_own_generator_resolves_are_not_called_broken(repo):
    files = {
        ".gitignore": "docs/api\n",
        "docs/a.md": "# A\n\n[x](b.md#Top-Heat) [y](/api/a.html) [z](c.md#made) [w](b.md#cold)\n",
        "docs/b.md": "# B\n\n## Top heat\n",
        "docs/c.md": "# C\n\n{{#functions}}\n",
    }
    with project_at(str(repo.commit(files).path)) as project:
        notes = build_site(project).notes
    assert notes == ["Broken link: docs/a.md:3: b.md has no heading `#cold`"]
    assert 'href="b.html#top-heat"' in (repo.path / "site/manual/docs/a.html").read_text()


def test_the_pages_of_a_skill_are_instructions_and_a_late_heading_is_no_title(repo):
    files = {
        "skills/fire/SKILL.md": "# Fire\n",
        "skills/fire/references/cones.md": "# Cones\n",
        "a.md": "```\n## A comment\n```\n\n# Real title\n",
        "CHANGELOG.md": "## 1.1\n\nA _fix_.\n\n# 1.0\n",
    }
    front = text_of(build(repo.commit(files).path) / "manual/index.html")
    assert "CHANGELOG A fix." in front
    assert "Real title" in front
    assert "Cones" not in front
