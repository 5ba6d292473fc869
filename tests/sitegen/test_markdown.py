from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from moorline.sitegen.pages.forge import Forge, web_url
from moorline.sitegen.site.brand import brand_css
from moorline.sitegen.site.dialects import as_github_markdown
from moorline.sitegen.site.links import place_pages
from moorline.sitegen.site.markdown import render, render_inline


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Steps:\n- one\n- two", "<p>Steps:</p>\n<ul>"),
        ("- a\n  - b", "<li>a\n<ul>"),
        ("- a\n   - b", "<li>a\n<ul>"),
        ("> [!NOTE]\n> Mind", "markdown-alert-note"),
        ("#123", "<p>#123</p>"),
        ("Sizes:\n| a |\n|--:|\n| 1 |", '<td align="right">1</td>'),
        ("1) one", "<ol>"),
        ("3. three", '<ol start="3">'),
        ("- [x] done", 'type="checkbox"'),
        ("~~old~~", "<del>old</del>"),
        ("See https://example.org/a.", '<a href="https://example.org/a">'),
        ("See www.example.org.", '<a href="http://www.example.org">'),
        ("Edit setup.py", "<p>Edit setup.py</p>"),
        ("Claim[^a]\n\n[^a]: Proof", '<li id="fn-a"'),
        ("<details><summary>More</summary>\n\nText\n\n</details>", "<summary>More</summary>"),
        ("<samp>ok</samp> <tt>ls</tt>", "<samp>ok</samp> <tt>ls</tt>"),
        ("Done :tada: :thumbsup:", "Done 🎉 👍"),
        ("`:tada:` :no_such: 1:100:2 a::b::c", "<code>:tada:</code> :no_such: 1:100:2 a::b::c"),
        ('[a](/:tada:/ ":tada:")', 'href="/:tada:/" title=":tada:"'),
        ("Takes a List<T>", "List&lt;T&gt;"),
        (">" * 100_000 + " deep", "deep"),
        ("a <!-- hidden --> b", "<p>a  b</p>"),
        ("## What's `new`?\n## What's `new`?", 'id="whats-new-1"'),
        ("```python\ndef f(): ...\n```", '<span class="ml-k">def</span>'),
        ("# Title\n# Schema\n## Column", '<h2 id="schema">Schema</h2>\n<h3 id="column">'),
        ("Keep ~max-heat and ~min-heat low", '<span class="ml-symbol">~min-heat</span>'),
    ],
    ids=lambda text: text[:20],
)
def test_markdown_renders_as_on_github(text, expected):
    assert expected in render(text)


class _Active(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        if tag in ("script", "iframe", "style", "form", "svg", "object", "link", "meta", "h1"):
            self.found.append(tag)
        for name, value in attrs:
            value = (value or "").lower()
            is_link = name in ("href", "src") and value.startswith(("javascript:", "data:"))
            is_style = name == "style" and "url" in value
            if name.startswith(("on", "data-")) or is_link or is_style or "<" in value:
                self.found.append(name)


PIECES = [
    *("<script>", "</script>", "<img src=x onerror=alert(1)>", '<a href="javascript:x">', "</a>"),
    *("[a](javascript:x)", "![a](data:text/html,x)", "<svg onload=x>", "<iframe>", "<form>"),
    *('<td style="background:url(x)">', '<div data-ml-quiz="1" ', '<a title="<a href=" ', "<h1>"),
    *("<!--", "-->", "`", "```", "\n", "\n\n", '"', ">", "<", "{: onclick=x }", "<table>", "# "),
]


@given(st.lists(st.sampled_from(PIECES), max_size=12))
def test_no_markdown_gives_active_html(pieces):
    assert _Active(render("".join(pieces))).found == []
    assert _Active(render_inline("".join(pieces))).found == []


def test_a_line_of_prose_never_becomes_a_block():
    assert render_inline("1. Wraps *it*\nin a <div>") == "1. Wraps <em>it</em> in a &lt;div&gt;"


@given(st.sets(st.text("aA #.<é_", min_size=1, max_size=5), max_size=8), st.booleans())
def test_every_page_gets_a_safe_place_of_its_own(names, as_indexes):
    paths = {f"wiki/{name}{ending}" for name in names for ending in (".md", "/index.md")}
    places = place_pages(paths, as_indexes)
    assert len({place.lower() for place in places.values()}) == len(paths)
    assert not [place for place in places.values() if set(place) & set("#< ") or "/." in place]


@pytest.mark.parametrize(
    ("remote", "link"),
    [
        ("git@github.com:o/r.git", "https://github.com/o/r/blob/abc/a%20b.py#L3-L5"),
        ("https://me:token@github.com/o/r.git", "https://github.com/o/r/blob/abc/a%20b.py#L3-L5"),
        ("ssh://git@gitlab.com:22/g/s/r", "https://gitlab.com/g/s/r/-/blob/abc/a%20b.py#L3-5"),
        ("https://bitbucket.org/o/r/", "https://bitbucket.org/o/r/src/abc/a%20b.py#lines-3:5"),
        ("https://codeberg.org/o/r", "https://codeberg.org/o/r/src/commit/abc/a%20b.py#L3-L5"),
        ("git@github.com-work:o/r", "https://github.com/o/r/blob/abc/a%20b.py#L3-L5"),
        ("ssh://git@ssh.github.com:443/o/r", "https://github.com/o/r/blob/abc/a%20b.py#L3-L5"),
        ("/srv/git/r.git", ""),
        ("C:/git/r", ""),
    ],
)
def test_a_remote_gives_links_to_lines_without_its_credentials(remote, link):
    assert Forge(web_url(remote), "abc").link("a b.py", 3, 5) == link


def test_a_colour_is_shaded_only_where_it_would_be_unreadable():
    on_light, on_dark = brand_css("#ff0", "").splitlines()
    assert "#ffff00" not in on_light
    assert "#ffff00" in on_dark


def test_a_first_heading_is_kept_unless_it_repeats_the_title():
    assert "Schema" in render("# Schema\nText", "Orders")
    assert "Orders" not in render("# `Orders`\nText", "orders")


def test_a_sphinx_warning_keeps_its_sentence_whole_and_its_code_is_python():
    page = ".. warning:: Unlike most\n    kilns, it hums.\n\nTry it::\n\n    fire()\n"
    assert as_github_markdown("a.rst", page).split("\n\n") == [
        "> [!WARNING]\n> Unlike most kilns, it hums.",
        "Try it:",
        "```python\nfire()\n```",
    ]
