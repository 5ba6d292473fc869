"""`moorline search` and the site split text into the same words."""

import json
import random

import pytest

from moorline.text.words import keywords, query_terms
from tests.sitegen.support import build
from tests.support import Repo

PAGES = {
    "reset": "Call `resetShuttleTension` first.",
    "flying": "The shuttle flies.",
    "snake": "See `warp_beam_width` on GitHub.",
    "chinese": "请先检查织布机的张力是否正常。",
    "japanese": "起動する前にシャトルの位置を確認します。",
    "thai": "ตรวจสอบความตึงของเครื่องทอผ้าก่อนเริ่มงาน",
    "other-thai": "วันนี้อากาศดีมากเราจะไปทะเลตอนเช้าครับ",
    "plain": "Looms run all night in the café.",
}
FOUND = {
    "ShuttleTension": "reset",
    "resetshuttletension": "reset",
    "beamWidth": "snake",
    "github": "snake",
    "织布机张力": "chinese",
    "シャトル": "japanese",
    "位置の確認": "japanese",
    "เครื่องทอผ้าความตึง": "thai",
    "running CAFE": "plain",
}


@pytest.fixture(scope="module")
def looms(tmp_path_factory):
    files = {
        f".moorline/wiki/{name}.md": f"---\ntype: Note\ntitle: {name}\n---\n\n{text}\n"
        for name, text in PAGES.items()
    }
    return Repo.create(tmp_path_factory.mktemp("looms") / "repo", files)


@pytest.mark.parametrize("query", FOUND)
def test_search_finds_the_one_page(looms, query):
    results = looms.json("search", query)["results"]
    assert [(hit["title"], hit["tier"]) for hit in results] == [(FOUND[query], "fts")]


def test_topics_are_compared_by_stem():
    assert keywords("Running the maxHeat checks") == keywords("run max heat check")


def test_the_site_splits_queries_alike_and_finds_the_same_pages(visit, looms):
    tab = visit(build(looms.path), "search/index.html")
    titles = """async (query) => {
        const hits = await Promise.all((await Moorline.find(query)).map((hit) => hit.load()));
        return hits.map((hit) => hit.title);
    }"""
    assert {q: tab.evaluate(titles, q) for q in FOUND} == {q: [FOUND[q]] for q in FOUND}

    chance = random.Random(1)
    pieces = [*"aBsZ_ 9-.éİßΣЖ织布の々バｼ・ทื่한कि²ﬁ😀", "URLs", "HTTP", "Server", "e\u0301"]
    queries = ["".join(chance.choices(pieces, k=chance.randrange(12))) for _ in range(1000)]
    in_browser = tab.evaluate("(queries) => queries.map(Moorline.queryTerms)", queries)
    assert in_browser == json.loads(json.dumps(list(map(query_terms, queries))))


def test_the_site_ranks_a_whole_name_above_a_title_with_its_parts(visit, repo):
    pages = {"a": "# Shuttle tension\n\nReset it.\n", "b": "# Care\n\n`reset_shuttle_tension`\n"}
    site = build(repo.commit({f"docs/{name}.md": text for name, text in pages.items()}).path)
    first = "async (query) => (await (await Moorline.find(query))[0].load()).title"
    assert visit(site, "search/index.html").evaluate(first, "reset_shuttle_tension") == "Care"


def test_the_site_leads_to_the_section_with_a_whole_name(visit, repo):
    page = "# Care\n\n## Auto install\n\nOf the kiln.\n\n## Settings\n\n`KILN_AUTO_INSTALL`\n"
    site = build(repo.commit({"docs/a.md": page}).path)
    first = "async (query) => (await (await Moorline.find(query))[0].load()).heading"
    assert visit(site, "search/index.html").evaluate(first, "KILN_AUTO_INSTALL") == "Settings"
