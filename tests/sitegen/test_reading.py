"""Diagrams, formulas, search and the graph's address, as a reader meets them."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from moorline.core.errors import MoorlineError
from tests.sitegen.browser import axe_violations, in_browsers
from tests.sitegen.support import SMALL, build, wiki_page
from tests.support import Repo
from tests.tools import need

BOTH = in_browsers("chromium", "firefox")
PAGE = "wiki/firing.html"
FIRING = r"""Heat is $Q = mc\Delta T$, for $5 or $10.

$$
\begin{aligned} a_1 &= \frac{b*c}{2} \\ d &= \sum_{i=1}^n \sqrt{x_i} \end{aligned}
$$

```mermaid
graph LR; Load --> Fire --> Cool
```

```mermaid
graph LR; A -->
```

![A cone](cone.svg)

## Cooling down

Open the damper slowly.

<details><summary>In winter</summary>

Wrap the chimney.
</details>
<details><summary>In summer</summary>

Do nothing.
</details>
"""
FILES = {
    **SMALL,
    ".moorline/wiki/firing.md": wiki_page("Firing", FIRING, "tags: [security]\n"),
    ".moorline/wiki/old.md": wiki_page("Damper", "The damper.", "status: deprecated\n"),
    ".moorline/wiki/cone.svg": (
        '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="60">'
        '<path d="M5 55L45 5L85 55z" fill="none" stroke="black"/></svg>'
    ),
}


@pytest.fixture(scope="session")
def kiln(tmp_path_factory):
    return build(Repo(tmp_path_factory.mktemp("kiln")).write(FILES).path)


def test_mermaid_is_fetched_only_on_a_click(visit, kiln):
    tab = visit(kiln, PAGE, dark=True)
    expect(tab.locator(".ml-diagram").first).to_contain_text("loads Mermaid from cdn.jsdelivr.net")
    assert visit.faults == []
    assert axe_violations(tab) == []
    copy, anyone = need("mermaid"), {"Access-Control-Allow-Origin": "*"}
    tab.route("https://cdn.jsdelivr.net/**", lambda route: route.fulfill(path=copy, headers=anyone))
    tab.get_by_role("button", name="Draw the diagram").first.click()
    expect(tab.locator(".ml-diagram svg .node")).to_have_text(["Load", "Fire", "Cool"])
    expect(tab.locator(".ml-diagram").last).to_contain_text("could not be drawn")
    expect(tab.locator(".ml-diagram pre").last).to_be_visible()
    expect(tab.get_by_alt_text("A cone")).to_have_css("background-color", "rgb(251, 250, 247)")


def test_the_projects_own_mermaid_draws_unasked_but_fetches_no_picture(visit, tmp_path):
    outside = "```mermaid\ngraph LR; A[\"<img src='http://127.0.0.1:1/a.png'>\"]\n```"
    files = {
        ".moorline/wiki/firing.md": wiki_page("Firing", f"{FIRING}\n{outside}"),
        "node_modules/mermaid/dist/mermaid.min.js": need("mermaid").read_bytes(),
        ".gitignore": "node_modules\n",
    }
    tab = visit(build(Repo.create(tmp_path / "repo", files).path), PAGE)
    expect(tab.locator(".ml-diagram svg .node")).to_have_count(3)
    expect(tab.locator(".ml-diagram").last).to_contain_text("may fetch pictures")


def test_the_example_has_a_formula_and_a_diagram(marina):
    assert "<math" in (marina / "wiki/harbour/draught.html").read_text()
    assert "diagram.js" in (marina / "wiki/office/closing-a-berth.html").read_text()


def test_mermaid_can_be_configured(tmp_path):
    def built(setting):
        config = {".moorline/config.yaml": f"version: 1\nsite: {{mermaid: '{setting}'}}\n"}
        repo = Repo(tmp_path).write(FILES | config | {"vendor/m.js": "// ours\n"})
        return Path(build(repo.path), "assets/moorline")

    assert (built("vendor/m.js") / "mermaid.min.js").read_text() == "// ours\n"
    source = built("https://example.org/m.js") / "diagram-source.js"
    assert '{"src": "https://example.org/m.js"}' in source.read_text()
    with pytest.raises(MoorlineError, match=r"site\.mermaid"):
        built("vendor/absent.js")


@BOTH
def test_formulas_are_drawn(visit, kiln):
    tab = visit(kiln, PAGE)
    expect(tab.locator("math")).to_have_count(2)
    above, below = (part.bounding_box() for part in tab.locator("mfrac > *").all())
    assert above["y"] + above["height"] <= below["y"]


@BOTH
def test_search_finds_tags_paths_and_passages_and_keeps_its_query(visit, kiln):
    tab = visit(kiln, "search/index.html?q=security")
    titles = tab.locator(".ml-results strong")
    expect(titles).to_have_text(["Firing"])
    tab.fill("[data-ml-search] input", "wiki/old.md")
    expect(titles).to_have_text(["Damper"])
    tab.fill("[data-ml-search] input", "damper")
    expect(titles).to_have_text(["Firing", "Damper"])
    expect(tab.locator(".ml-results li").last.locator(".ml-badge")).to_have_text("deprecated")
    expect(tab).to_have_url(re.compile(r"\?q=damper$"))
    titles.first.click()
    expect(tab).to_have_url(re.compile(r"firing.html#cooling-down$"))
    tab.wait_for_load_state()
    tab.click(".ml-search-open")
    tab.fill("dialog input", "1300")
    expect(titles.first).to_be_visible()
    tab.reload()
    expect(tab.locator("dialog input")).to_have_value("1300")
    tab.keyboard.press("Escape")
    expect(tab).to_have_url(re.compile(r"firing.html#cooling-down$"))


@BOTH
def test_a_result_opens_the_details_that_hold_its_words(visit, kiln):
    tab = visit(kiln, "search/index.html?q=chimneys")
    tab.locator(".ml-results a").click()
    expect(tab.get_by_text("Wrap the chimney.")).to_be_visible()
    expect(tab.get_by_text("Do nothing.")).to_be_hidden()
    tab.click(".ml-search-open")
    tab.fill("dialog input", "nothing summer")
    tab.locator(".ml-results a").first.click()
    expect(tab.get_by_text("Do nothing.", exact=True)).to_be_visible()


def test_search_waits_for_a_slow_index_and_retries_a_failed_one(visit, kiln):
    tab = visit(kiln, "search/index.html")
    held = []
    tab.route("**/search/about.js", lambda route: held.append(route), times=1)
    tab.keyboard.type("slowly")
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("status")).to_have_text("Searching…")
    held[0].continue_()
    expect(tab.locator("h1")).to_have_text("Firing")

    tab.route("**/search/about.js", lambda route: route.abort())
    tab.go_back()
    expect(tab.get_by_role("status")).to_contain_text("could not be loaded")
    tab.unroute("**/search/about.js")
    expect(tab.locator(".ml-results strong")).to_have_text(["Firing"])
    visit.faults[:] = [fault for fault in visit.faults if "about.js" not in fault]


@BOTH
def test_the_graphs_address_holds_its_state(visit, marina):
    tab = visit(marina, "graph/index.html?node=~gone")
    expect(tab.get_by_role("alert")).to_contain_text("no entry “~gone”")
    chosen, flows = tab.locator(".ml-graph-about strong"), tab.locator("[name=kind][value=flow]")
    tab.fill("[name=find]", "~keel-clearance")
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("alert")).to_be_hidden()
    flows.uncheck()
    tab.click("[name=ripple]")
    tab.fill("[name=depth]", "2")
    reached = tab.locator(".ml-graph-near li").all_inner_texts()
    tab.locator(".ml-graph-near .ml-ref").first.click()
    flows.check()
    expect(chosen).not_to_have_text("~keel-clearance")
    for come_back in (lambda: tab.evaluate("history.back()"), tab.reload):
        come_back()
        expect(chosen).to_have_text("~keel-clearance")
        expect(flows).not_to_be_checked()
        expect(tab.locator("[name=depth]")).to_have_value("2")
        assert tab.locator(".ml-graph-near li").all_inner_texts() == reached


def test_on_a_phone_every_tab_and_the_graphs_results_are_in_view(visit, marina):
    tab = visit(marina, "graph/index.html", phone=True)
    for link in tab.locator(".ml-tabs a").all():
        expect(link).to_be_in_viewport(ratio=0.99)
    tab.fill("[name=find]", "keel")
    found = tab.locator(".ml-graph-matches .ml-ref").first
    expect(found).to_be_in_viewport()
    found.click()
    expect(tab.locator(".ml-graph-about strong")).to_be_in_viewport()
