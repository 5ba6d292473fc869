"""Pages that were written for Sphinx, mdBook, MkDocs, VitePress, Docusaurus and Hugo."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from moorline.opening import project_at
from moorline.sitegen.build import build_site
from moorline.sitegen.site.dialects import as_github_markdown
from moorline.sitegen.site.markdown import render
from moorline.sitegen.site.template_tags import without_template_tags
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
        (".. kiln:run::\n\n   fire(**heat)\n", "<pre><code>fire(**heat)</code></pre>"),
        (".. kiln:aside::\n\n   Hot\n", "Hot"),
        (
            "v\\ |v|, ``a``\\ s, ``\\ b``\n\n.. |v| replace:: 1",
            "v1, <code>a</code>s, <code>\\ b</code>",
        ),
        (".. default-role:: obj\n\n`fire <kiln.fire>`", "<code>fire</code>"),
        ("`git add <file>` `~root`", "<code>git add &lt;file&gt;</code> <code>~root</code>"),
        (":c:macro:`~HOT` :py:deco:`.fired`", "<code>HOT</code> <code>fired</code>"),
        ("`~kiln.Oven` `List<T>`", "<code>kiln.Oven</code> <code>List&lt;T&gt;</code>"),
        ("``git add <file>``", "<code>git add &lt;file&gt;</code>"),
        (":file:`~/.kiln` :file:`.env`", "<code>~/.kiln</code> <code>.env</code>"),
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


NOTE = "<blockquote>NoteHot</blockquote>"
CODE = "<pre><code>{}</code></pre>"


@pytest.mark.parametrize(
    ("page", "html"),
    [
        ("```{note}\nHot\n```", NOTE),
        (":::{note} Hot\n:::", NOTE),
        ("- A\n\n  ```{note}\n  Hot\n  ```", f"<ul><li>A{NOTE}</li></ul>"),
        ("````{only} html\n```{note}\nHot\n```\n````", NOTE),
        ("```{eval-rst}\n.. note:: Hot\n```", NOTE),
        ("```{code-block} text\n:linenos:\n\n*a*\n```", CODE.format("*a*")),
        ("```{currentmodule} kiln\n```\n{.wide}\n[TOC]\n\nText", "Text"),
        ("```{versionadded} 2.0\n```", "<strong>Added in version</strong> 2.0"),
        (":::{toctree}\nOven <oven>", '<ul><li><a href="oven">Oven</a></li></ul>'),
        ("{py:class}`~kiln.Oven`, {term}`cone`", "<code>kiln.Oven</code>, cone"),
        ("{{< comment >}}\nFor authors\n{{< /comment >}}\nText", "Text"),
        ("% For authors\n(hot)=\nText", '<a id="hot"></a>Text'),
        ("```{r}\n*a*\n```", CODE.format("*a*")),
        ("````\n```{note}\n```\n````", CODE.format("```{note}```")),
        ("``{ref}`a` ``", "<code>{ref}`a` </code>"),
        ("{{% note %}}\nHot\n{{% /note %}}", NOTE),
        ('{{< callout context="note" >}}Hot{{< /callout >}}', NOTE),
        ('import A from "a"\n\n<Aside type="note">\n    Hot\n</Aside>', NOTE),
        ("::: callout info\nHot\n:::", NOTE),
        ("{{< highlight text >}}\n{{< a >}}\n{{</ highlight >}}", CODE.format("{{&lt; a &gt;}}")),
        ('{{< figure src="a.png" alt="A" >}}', '<img src="a.png" alt="A">'),
        ('{{% snippet file="a.go" %}}', 'See <a href="a.go">a.go</a>.'),
        ("{{% children %}}\n\nText\n{{< /a/tabs >}}", "Text"),
        ('import C from "c"\n\n<Chart data={[{a: 1}]} />\n\nText', "Text"),
        (
            'Use {{< param "max_heat" >}} or {{% cone %}}.',
            "Use <var>max_heat</var> or <var>cone</var>.",
        ),
        ('A {{< term id="k" text="kiln" >}} is {{< b >}}hot{{< /b >}}.', "A kiln is hot."),
        ("Write `{{</* cone 6 */>}}`.", "Write <code>{{&lt; cone 6 &gt;}}</code>."),
        ("At {{ site.heat | round }}{# Why? #}.", "At <var>site.heat</var>."),
        ("{% set a = 1 %}{% if a %}Hot{% else %} or cold{% endif %}", "Hot or cold"),
        ("Put {% set a = 1 %} first.", "Put {% set a = 1 %} first."),
        (
            "| a |\n|---|\n{% if b %}\n| 1 |\n{% endif %}\n",
            "<table><thead><tr><th>a</th></tr></thead><tr><td>1</td></tr></table>",
        ),
        ("<code>{{ a }}</code> `b\n{{ c }}`", "<code>{{ a }}</code> <code>b {{ c }}</code>"),
        (r"\{{ a }} {% draw b/{{ c }} %}", "{{ a }} {% draw b/{{ c }} %}"),
        ("A{% comment %} for authors{% endcomment %} kiln", "A kiln"),
        ("An {% if %} ends at `{% endif %}`.", "An {% if %} ends at <code>{% endif %}</code>."),
        (
            "{% raw %}{{ a }}{% endraw %} ${{ b }} `{{ c }}`",
            "{{ a }} ${{ b }} <code>{{ c }}</code>",
        ),
        ("See [the {{ a }}]({{ site.repository }}/b).", "See the <var>a</var>."),
        ('<a title="{{ a }}">A</a>', '<a title="{{ a }}">A</a>'),
        ('[A]({{< relref "a" >}} "T")', '<a href="a" title="T">A</a>'),
        (
            '<Tabs>\n  <TabItem value="l" label="Linux">\n'
            "    ```\n    a\n    ```\n  </TabItem>\n</Tabs>",
            "<strong>Linux</strong>" + CODE.format("a"),
        ),
        ('import T from "t"\n\nA <Term id="a">cone</Term>.', "A cone."),
        ("<Name>Bob</Name> or [a-z][0-9]", "&lt;Name&gt;Bob&lt;/Name&gt; or [a-z][0-9]"),
        ('<A HREF="a">\nsite\n</A>', '<a href="a">site</a>'),
        ("`/a/{id}`\n\n% b", "<code>/a/{id}</code>% b"),
        ("{term}`a`\n\n<pre>\n% make ++a++\n</pre>", "a<pre>% make ++a++</pre>"),
        (":::{note} Use `a` here\n:::", "<blockquote>NoteUse <code>a</code> here</blockquote>"),
        ("```{figure} a.png\n---\nalt: A\n---\nB\n```", '<img src="a.png" alt="A">B'),
        (
            "```{list-table}\n* - [a](b)\n  - {term}`c`\n```",
            '<table><tr><td><a href="b">a</a></td><td>c</td></tr></table>',
        ),
        (
            '<video src="a" />\n\nText\n\n```\n</video>\n```',
            '<a href="a">Video</a>Text' + CODE.format("&lt;/video&gt;"),
        ),
        ('<div class="a">\n```\n*a*\n```\n</div>', CODE.format("*a*")),
        (
            "::: code-group\n```sh [.env]\na\n```\n```sh{1} [<b>_c_]\nb\n```\n:::",
            f"<strong>.env</strong>{CODE.format('a')}<strong>&lt;b&gt;_c_</strong>{CODE.format('b')}",
        ),
        ('```text title="a.js"\nb\n```', "<strong>a.js</strong>" + CODE.format("b")),
        ("```text [1-2]\nb\n```", CODE.format("b")),
        ("```text [1, 2]\nb\n```", CODE.format("b")),
        ("```text [a/[id].vue] [c]\nb\n```", "<strong>a/[id].vue</strong>" + CODE.format("b")),
        ("```ls [path]``` lists\n\n```\nb\n```", "<code>ls [path]</code> lists" + CODE.format("b")),
        ("{:ok, pid}", "{:ok, pid}"),
        ('Hot\n{:toc}\n{: .a #b}\n{:style="c"}\n{::options d="e" /}', "Hot"),
        ('Use <Button text="Save" />', 'Use &lt;Button text="Save" /&gt;'),
        ("````\n```sh [a]\n```\n````", CODE.format("```sh [a]```")),
        ("A\n\n    ```sh [a]\n    ```", "A" + CODE.format("```sh [a]```")),
        (
            "!!! note\n    ```sh [a]\n    b\n    ```\n\n        ```sh [c]\n        ```",
            "<blockquote>Note<strong>a</strong>"
            f"{CODE.format('b')}{CODE.format('```sh [c]```')}</blockquote>",
        ),
        (
            '=== "A"\n    ```sh [b]\n    ```',
            f"<strong>A</strong><strong>b</strong>{CODE.format('')}",
        ),
        (
            "1.  A\n\n    ```sh [b]\n    c\n    ```",
            f"<ol><li>A<strong>b</strong>{CODE.format('c')}</li></ol>",
        ),
        ('<AuthorCard :author="$page.author" />\n\nText', "Text"),
        ('<Team :title="a">\n  <template #lead>\n    Potters\n  </template>\n</Team>', "Potters"),
        ('Vents <Badge type="tip" text="2.0" />', "Vents <small>2.0</small>"),
        ('Mend <Link to="a" />', 'Mend &lt;Link to="a" /&gt;'),
        (
            "```\n<App />\n```\n<Name>A</Name>",
            CODE.format("&lt;App /&gt;") + "&lt;Name&gt;A&lt;/Name&gt;",
        ),
        ("{% include cones.html cone=page.cone %}", "<var>cones.html</var>"),
        ("{% include {{ page.part }} %}", "<var>page.part</var>"),
        ('{% include note.html content="100% <hot>" %}', "100% &lt;hot&gt;"),
        ("{{ site.max-heat }} {{- a-b -}}", "<var>site.max-heat</var> <var>a-b</var>"),
        (
            "{% highlight text %}\n{% raw %}{{ a }}{% endraw %}\n{% endhighlight %}",
            CODE.format("{{ a }}"),
        ),
        ("Hot\n{: .note .info}\n\nCold\n{: #cold}", 'HotCold<a id="cold"></a>'),
        ("## A ## {: #b }", '<h2 id="a">A<a id="b"></a></h2>'),
        ("[A]({{ '/a/' | relative_url }})", '<a href="/a/">A</a>'),
        ("[A]({{ site.baseurl }}{% link a.md %})", '<a href="a.md">A</a>'),
        ("[A][b]\n\n[b]: {{ site.baseurl }}/c", '<a href="/c">A</a>'),
        ("[The \nkiln]({{ site.repository }})", "Thekiln"),
        ("<Name> is yours.", "&lt;Name&gt; is yours."),
        ("    <App>\n    ++a++\n    </App>", CODE.format("&lt;App&gt;++a++&lt;/App&gt;")),
        ("++ctrl+c++ in C++ or C++", "<kbd>Ctrl</kbd>+<kbd>C</kbd> in C++ or C++"),
        ("!!! note\n    ++q++", "<blockquote>Note<kbd>Q</kbd></blockquote>"),
        ("a[i][j.k] [fix][core]", "a[i][j.k] [fix][core]"),
        ("[A][a.b]\n\n[a.b]: c", '<a href="c">A</a>'),
        ("## ::: kiln", '<h2 id="kiln"><code>kiln</code></h2>'),
        ('<video controls>\n<source src="a.mp4">\n</video>', '<a href="a.mp4">Video</a>'),
        ("<figure markdown>\n  *A*\n</figure>", "<figure><em>A</em></figure>"),
    ],
)
def test_markdown_for_another_generator_keeps_its_meaning(page, html):
    assert shown("a.md", page) == html


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from(
            [
                *("\n", "\n", "    ", "```", ":::", "{note}", "{ref}", "`a`", "[a.b][]", "++"),
                *("<Tab>", "</Tab>", "<Tab/>", "{{< tab >}}", "{{< /tab >}}", '"', "{{% x"),
                *("{% if a %}", "{% endif %}", "{% comment %}", "{{ a }}", "{# "),
            ]
        ),
        max_size=25,
    )
)
def test_any_markdown_keeps_the_paragraph_that_opens_it(pieces):
    assert as_github_markdown("a.md", "Kept.\n\n" + "".join(pieces)).startswith("Kept.")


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


def test_directives_that_are_nested_too_deeply_stay_as_they_are_written():
    assert as_github_markdown("a.md", "```{note}\n" * 2000) == "```{note}\n" * 2000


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


def test_a_link_finds_the_file_that_only_the_projects_own_generator_would(repo):
    links = (
        "[a](firing-guide) [b](../../../img/cone.png) [c](/../../pull/7) [d][cooling-down] "
        "[kiln.Oven][] [e](plan.png) [f](gone/index.md) [g](chart.png) [h](draft.md)"
    )
    files = {
        ".moorline/config.yaml": "version: 1\nexclude: [docs/private]\n"
        "site: {publish: [docs], repository: 'https://github.com/a/kiln'}\n",
        "docs/parts/a.md": f"# A\n\n{links}\n",
        "docs/Firing Guide.md": "# Firing\n\n## Cooling down\n",
        "old/firing-guide.md": "# Old\n",
        "docs/img/cone.png": "cone",
        "docs/private/plan.png": "plan",
        "internal/chart.png": "chart",
        "docs/draft.md": "---\nprivate: true\n---\n# Draft\n",
    }
    with project_at(str(repo.commit(files).path)) as project:
        notes = build_site(project).notes
    html = (repo.path / "site/manual/docs/parts/a.html").read_text()
    found = dict(map(reversed, re.findall(r'<a href="([^"]*)">(\w)</a>', html)))
    assert found.pop("b").endswith("-cone.png")
    assert found == {
        "a": "../Firing-Guide.html",
        "c": "https://github.com/a/kiln/pull/7",
        "d": "../Firing-Guide.html#cooling-down",
    }
    assert "<code>kiln.Oven</code>" in html
    broken = sorted(re.findall(r"link to (\S+) leads", " ".join(notes)))
    assert broken == ["chart.png", "draft.md", "gone/index.md", "plan.png"]
    assert "firing-guide in docs/parts/a.md as docs/Firing Guide.md" in notes[-1]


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


@pytest.mark.parametrize("text", [r"$\frac{{a}}{b}$", "$$\nx^{{n}}\n$$", "![{{ a }}](a.png)"])
def test_braces_in_a_formula_or_in_the_words_of_a_picture_are_no_tag(text):
    assert without_template_tags(text) == text


@pytest.mark.parametrize(
    ("opening", "repeated", "ending"),
    [
        ("```a", " [", ""),
        ("A <Card ", "a=b ", "> />"),
        ('A <Card src="data:', "a", '" />'),
        ("<Card ", "a", '"" />'),
        ("# A", " ", "b\n{#a}"),
        ("endhighlight\n{% highlight a ", "%} ", ""),
        ("endhighlight\n{% highlight ", "a", ""),
    ],
)
def test_a_long_line_does_not_stall_the_build(opening, repeated, ending):
    line = opening + repeated * (600_000 // len(repeated)) + ending
    assert as_github_markdown("a.md", f"Before.\n\n{line}").startswith("Before.")
