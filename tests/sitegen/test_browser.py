import json
import random
import sys

import pytest
from playwright.sync_api import expect

from moorline.graph.ripple import ripple
from moorline.opening import project_at
from moorline.sitegen.site.layout import lay_out
from tests.sitegen.browser import axe_violations, broken_links
from tests.sitegen.support import build, contents, wiki_page
from tests.support import ROOT, Repo, execute

expect.set_options(timeout=30_000)

KINDS_OF_PAGE = (
    "index code/index purposes/marina-bookings flows/book-a-berth routes/index aspects/index "
    "aspects/hold-expiry wiki/harbour/chart-datum journal/index tags/index graph/index"
).split()


@pytest.mark.parametrize("small_and_dark", [False, True])
def test_each_kind_of_page_is_accessible_and_fits_the_screen(visit, marina, small_and_dark):
    tab = visit(marina, dark=small_and_dark, phone=small_and_dark)
    root = tab.url.removesuffix("index.html")
    for page in KINDS_OF_PAGE:
        tab.goto(f"{root}{page}.html")
        assert (page, axe_violations(tab)) == (page, [])
        assert tab.evaluate("document.documentElement.scrollWidth <= innerWidth"), page


def test_the_chosen_scheme_outlasts_the_page(visit, marina):
    tab = visit(marina)
    light = tab.evaluate("getComputedStyle(document.body).backgroundColor")
    tab.click(".ml-scheme")
    tab.click(".ml-tabs >> text=Aspects")
    expect(tab.locator("h1")).to_have_text("Aspects")
    assert tab.evaluate("getComputedStyle(document.body).backgroundColor") != light


def test_the_table_of_aspects_filters_and_sorts(visit, marina):
    tab = visit(marina, "aspects/index.html")
    rows = tab.locator("tbody tr:visible")
    tab.click("th >> text=Severity")
    assert rows.first.get_attribute("data-severity") == "critical"
    tab.click("th >> text=Severity")
    assert rows.last.get_attribute("data-severity") == "critical"
    tab.select_option("[name=severity]", "critical")
    expect(rows).to_have_count(3)
    tab.fill("[data-ml-table] input", "KEEL")
    expect(rows).to_have_count(1)
    rows.locator(".ml-ref").click()
    tab.click("svg a:has-text('#berth-picker')")
    expect(tab.locator("h1")).to_have_text("#berth-picker")


def test_search_finds_words_in_a_body_and_filters_by_kind(visit, marina):
    tab = visit(marina, "aspects/hold-expiry.html")
    tab.keyboard.press("/")
    tab.keyboard.type("keel")
    expect(tab.locator(".ml-results")).to_contain_text("~keel-clearance")
    tab.click(".ml-search-kinds [value=page]")
    expect(tab.locator(".ml-results .ml-kind:not([data-kind=page])")).to_have_count(0)
    assert axe_violations(tab, "dialog") == []
    tab.fill("dialog input", "lifting keel")
    expect(tab.locator(".ml-results li")).to_have_count(1)
    tab.press("dialog input", "Enter")
    expect(tab.locator("h1")).to_have_text("Draught")


def test_copies_of_a_doc_share_one_result_that_leads_to_each(visit, repo):
    page = "# Glazing\n\nDip it in celadon.\n"
    files = {f"docs/archive/v{number}/glazing.md": page for number in range(14)}
    files |= {"docs/today/glazing.md": page, "docs/z.md": "# Zebra\n\nNot celadon.\n"}
    tab = visit(build(repo.commit(files).path), "search/index.html?q=celadon")
    expect(tab.locator(".ml-results li > a small")).to_have_text(
        ["docs/z.md", "docs/today/glazing.md"]
    )
    assert axe_violations(tab, ".ml-search") == []
    tab.click("summary:text('14 more copies')")
    tab.click("text=Also in docs/archive/v3/glazing.md")
    expect(tab.locator(".ml-source")).to_contain_text("docs/archive/v3/glazing.md")


def test_a_site_opened_from_disk_still_searches_and_draws_its_graph(visit, marina):
    tab = visit.open((marina / "search/index.html").as_uri() + "?q=keel")
    tab.click(".ml-results a:has-text('~keel-clearance')")
    tab.click("text=Open in the graph")
    expect(tab.locator(".ml-graph-about strong")).to_have_text("~keel-clearance")


def picture(tab):
    frame = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
    return tab.evaluate(f"{frame}.then(() => document.querySelector('canvas').toDataURL())")


def test_the_graph_pans_zooms_and_chooses_by_a_click(visit, marina):
    tab = visit(marina, "graph/index.html")
    seen = [picture(tab)]
    box = tab.locator("canvas").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    tab.mouse.move(x, y)
    tab.mouse.wheel(0, -400)
    tab.mouse.move(box["x"] + 2, box["y"] + 2)
    seen.append(picture(tab))
    tab.mouse.down()
    tab.mouse.move(x, y)
    tab.mouse.up()
    seen.append(picture(tab))
    assert len(set(seen)) == 3
    tab.fill("[name=find]", "aspect-that-is-not")
    expect(tab.locator(".ml-graph [role=status]")).to_contain_text("0 of")
    tab.fill("[name=find]", "~longest-stay")
    tab.mouse.click(x, y)
    expect(tab.locator(".ml-graph-about strong")).to_have_text("~longest-stay")


def test_the_list_view_filters_and_ripples_from_the_keyboard(visit, marina):
    tab = visit(marina, "graph/index.html")
    tab.press(".ml-switch [value=list]", "Enter")
    aspects = tab.locator(".ml-graph-list [data-kind=aspect]")
    assert aspects.count() > 5
    tab.uncheck("[name=kind][value=aspect]")
    expect(aspects).to_have_count(0)
    tab.check("[name=kind][value=aspect]")
    tab.fill("[name=find]", "~keel-clearance")
    tab.keyboard.press("Enter")
    tab.keyboard.press("Enter")
    first = tab.locator(".ml-graph-near li").first
    expect(first).to_have_text("~smallest-berth-first1 · depth 1")
    assert axe_violations(tab) == []
    tab.uncheck("[name=relation][value=depends-on]")
    expect(first).not_to_have_text("~smallest-berth-first1 · depth 1")


@pytest.mark.parametrize(
    ("depth", "weight", "relations"),
    [(5, 0.1, []), (2, 0.3, []), (10, 0.01, ["imports", "depends-on", "uses"])],
)
def test_ripple_has_the_weights_of_the_command_line(visit, marina, depth, weight, relations):
    script = """([depth, minWeight, only]) => {
        const ripple = Moorline.rippler(moorlineGraph);
        const relations = {has: (name) => !only.length || only.includes(name)};
        return moorlineGraph.nodes.map(({id}) => [id, ripple(id, {depth, minWeight, relations})]);
    }"""
    found = visit(marina, "graph/index.html").evaluate(script, [depth, weight, relations])
    assert sum(len(items) for _, items in found) > 50
    unpublished = ("file", "wisdom")  # A notebook shows on its agent's page, not in the graph.
    with project_at(str(ROOT / "examples")) as project:
        knowledge = project.knowledge()
        for start, items in found:
            walk = ripple(knowledge, [start], depth=depth, min_weight=weight, relations=relations)
            expected = {
                a.id: (a.weight, a.depth) for a in walk.affected if a.kind not in unpublished
            }
            assert {item["id"]: (item["weight"], item["depth"]) for item in items} == expected


def test_the_explorer_works_with_five_thousand_nodes(visit, marina, tmp_path):
    chance = random.Random(5)
    near = [(n, min(4999, n + chance.randrange(1, 20))) for n in range(4999)]
    pairs = near + [(chance.randrange(5000), chance.randrange(5000)) for _ in range(5000)]
    points = lay_out([f"part{n // 25}/.purpose" for n in range(5000)], pairs)
    assert len(set(points)) == 5000
    graph = json.loads((marina / "graph.json").read_text())
    graph["nodes"] = [
        {**graph["nodes"][0], "id": f"#n{n}x", "title": f"#n{n}x", "x": x, "y": y, "files": []}
        for n, (x, y) in enumerate(points)
    ]
    link = {"relation": "references", "weight": 0.5, "origin": "inferred"}
    graph["edges"] = [{"source": f"#n{a}x", "target": f"#n{b}x", **link} for a, b in pairs]
    files = {k: v for k, v in contents(marina).items() if k.startswith(("assets", "graph/"))}
    files["assets/moorline/graph-data.js"] = f"moorlineGraph = {json.dumps(graph)}".encode()
    tab = visit(Repo(tmp_path).write(files).path, "graph/index.html")
    expect(tab.locator(".ml-graph [role=status]")).to_contain_text("5000 of 5000")
    tab.click(".ml-switch [value=list]")
    expect(tab.locator(".ml-graph-list li")).to_have_count(100)
    tab.fill("[name=find]", "n4321x")
    tab.keyboard.press("Enter")
    tab.click("[name=ripple]")
    expect(tab.locator(".ml-graph-near li").first).to_contain_text("0.5 · depth 1")


MARKUP = "zq</title></script>\"'><img src=x onerror=alert(1)><svg onload=alert(2)>{{7*7}}&amp;"


@pytest.fixture(scope="module")
def hostile(tmp_path_factory):
    text, name = json.dumps(MARKUP), "zq\"'><img src=x onerror=alert(3)>#?%41"
    purpose = f"""
        name: {text}
        description: {text}
        context: [{text}]
        components:
          {json.dumps(name)}: {{description: {text}, tags: [{text}], {text}: {text}}}
        flows:
          go: {{description: {text}, steps: [{text}]}}
        aspects:
          rule:
            description: {text}
            owner: {text}
            value: {text}
            tags: [{text}]
            applies-to: ["$go"]
            anchors: [{json.dumps(name + "/a.py")}, a.py]
    """
    quiz = f"""
        id: {text}
        title: {text}
        questions:
          - question: {text}
            id: a
            choices: {{A: {text}, B: b}}
            correct: A
            explanation: {text}
    """
    body = f"{MARKUP}\n\n## {MARKUP}\n\n<script>alert(4)</script>\n\n"
    body += '[x](javascript:alert(5))\n\n--8<-- "mkdocs.yml"\n\n~rule'
    meta = f"description: {text}\ntags: [{text}]\ntemplate: nothing.html\n"
    files = {
        ".purpose": purpose,
        "a.py": f"# {MARKUP}\n",
        f"{name}/a.py": f'def f():\n    """Does {MARKUP}"""\n',
        "portal.yaml": f"gates: {{g: {{description: {text}}}}}\nroutes: {{{text}: [^g]}}\n",
        f".moorline/wiki/{name}/{name}.md": wiki_page(text, body, meta),
        ".moorline/courses/quizzes/q.yaml": quiz,
    }
    return Repo(tmp_path_factory.mktemp("hostile")).write(files).path


@pytest.mark.parametrize("builder", ["mkdocs", "zensical"])
def test_markup_anywhere_stays_inert(visit, hostile, builder, tmp_path):
    site = build(hostile, tmp_path, builder=builder)
    assert broken_links(site) == []
    tab = visit(site)
    root = tab.url.removesuffix("index.html")
    assert (tab.title(), tab.inner_text("h1")) == (MARKUP, MARKUP)
    for page in (path for path in contents(site) if path.endswith(".html")):
        tab.goto(root + page)
        assert tab.locator("img, [onerror], [onload], a[href^=javascript]").count() == 0, page
    tab.goto(root + "search/index.html?q=alert")
    expect(tab.locator(".ml-results [data-kind=page] + strong")).to_have_text(MARKUP)
    assert tab.locator("img, svg").count() == 0
    tab.click(".ml-results [data-kind=page] + strong")
    tab.click("text=Open in the graph")
    expect(tab.locator(".ml-graph-about strong")).to_have_text(MARKUP)


HOSTS = {
    "material": ("mkdocs", "theme: {name: material, font: false}"),
    "flat, readthedocs": (
        "mkdocs",
        "theme: {name: readthedocs, highlightjs: false}\nuse_directory_urls: false",
    ),
    "zensical": ("zensical", "theme: {font: false}"),
}


def build_host(folder, root, host):
    builder, theme = HOSTS[host]
    team = Repo(folder).write({"manual/index.md": "# Ours\n", "mkdocs.yml": "docs_dir: manual"})
    into = build(root, into=folder / "manual/team/knowledge")
    nav = (into / "moorline-nav.yml").read_text().replace("nav:\n-", "nav:\n- index.md\n-", 1)
    extensions = (
        "markdown_extensions: [md_in_html, attr_list, pymdownx.snippets, pymdownx.superfences]"
    )
    checks = "validation: {omitted_files: warn, unrecognized_links: warn}"
    lines = ("site_name: Ours", "docs_dir: manual", "plugins: []", theme, extensions, checks, nav)
    team.write({"mkdocs.yml": "\n".join(lines).encode()})
    done = execute([sys.executable, "-m", builder, "build", "--strict"], folder)
    assert done.code == 0, done.text
    assert broken_links(folder / "site") == []
    return folder / "site"


@pytest.mark.parametrize("host", HOSTS)
def test_pages_work_inside_a_teams_own_site(visit, tmp_path, host):
    tab = visit(build_host(tmp_path, ROOT / "examples", host), "team/knowledge/")
    tab.click(".ml-tabs >> text=Search")
    tab.fill("[data-ml-search] input", "keel clearance")
    tab.click(".ml-results a:has(strong:text('~keel-clearance'))")
    assert "def fits(" in tab.inner_text(".ml-excerpt >> nth=1")
    tab.click("text=Open in the graph")
    tab.click("[name=ripple]")
    expect(tab.locator(".ml-graph-near li").first).to_contain_text("~smallest-berth-first")
    tab.click(".ml-switch [value=list]")
    tab.fill("[name=find]", "quiz:Q-money")
    tab.keyboard.press("Enter")
    tab.click("text=Open page")
    for answer in ("2400 cents", "8250 cents"):
        tab.check(f".ml-question label:has-text('{answer}') input")
    tab.locator(".ml-question").nth(2).locator("input").first.check()
    tab.click(".ml-quiz [type=submit]")
    expect(tab.locator("[data-part=verdict]")).to_contain_text("Passed")


def test_markup_stays_inert_inside_a_teams_own_site(visit, hostile, tmp_path):
    site = build_host(tmp_path, hostile, "material")
    tab = visit(site)
    root = tab.url.removesuffix("index.html")
    for page in (path for path in contents(site) if path.endswith("/index.html")):
        tab.goto(root + page)
        assert tab.locator("img, [onerror], [onload]").count() == 0, page
        assert "site_name" not in tab.content()
    assert not [
        data
        for path, data in contents(tmp_path / "manual").items()
        if path.endswith(".md") and b"{{" in data
    ]


def test_on_a_phone_each_route_names_its_gates(marina, visit):
    tab = visit(marina, "routes/index.html", phone=True)
    row = tab.locator("tr", has_text="GET /arrivals")
    expect(row.get_by_role("link")).to_have_text(["^harbour-office", "^signed-in"])
    assert tab.locator(".ml-scroll").evaluate("box => box.scrollWidth <= box.clientWidth")
