"""Files that a page reaches through a forge, a build or a site generator."""

import pytest

from tests.mentions.scenes import errors, judged

DEMO = "print('a demonstration')\n"
PROJECT = {
    "Cargo.toml": '[package]\nname = "kiln"\nrepository = "https://github.com/acme/kiln"\n'
    '[dependencies]\nclay = { git = "https://github.com/acme/clay" }\n',
    "examples/demo.py": DEMO,
}


@pytest.mark.parametrize(
    ("address", "is_gone"),
    [
        ("github.com/acme/kiln/blob/main/examples/demo.py", True),
        ("github.com/Acme/kiln/tree/master/examples", True),
        ("raw.githubusercontent.com/acme/kiln/main/examples/demo.py", True),
        ("github.com/acme/kiln/blob/v1.0/examples/demo.py", False),
        ("github.com/acme/clay/blob/main/examples/demo.py", False),
        ("github.com/other/kiln/blob/main/examples/demo.py", False),
    ],
)
def test_only_an_address_on_the_own_default_branch_is_held_to_the_files(repo, address, is_gone):
    found = errors(repo, f"See [it](https://{address}).", PROJECT, {"examples/demo.py": None})
    assert found == ([f"https://{address}"] if is_gone else [])


@pytest.mark.parametrize(
    "manifests",
    [
        {"package.json": '{"dependencies": {"clay": "github:acme/clay"}}'},
        {"package.json": '{"funding": {"url": "https://github.com/acme/clay?sponsor=1"}}'},
        {**PROJECT, "clay/package.json": '{"repository": "https://github.com/acme/clay"}'},
    ],
)
def test_an_address_that_a_manifest_has_for_another_reason_is_not_the_projects(repo, manifests):
    page = "See [it](https://github.com/acme/clay/tree/main/examples)."
    before = {**manifests, "examples/demo.py": DEMO}
    assert errors(repo, page, before, {"examples/demo.py": None}) == []


def test_an_address_follows_its_file(repo):
    page = "See [it](https://github.com/acme/kiln/blob/main/examples/{}.py#L1).\n"
    after = {"examples/demo.py": None, "examples/tour.py": DEMO}
    assert judged(repo, page.format("demo"), PROJECT, after)
    repo.run("fix")
    assert repo.read("docs/guide.md") == page.format("tour")


@pytest.mark.parametrize(("main", "count"), [("dist/kiln.js", 0), ("index.js", 1)])
def test_what_a_build_makes_may_leave_git(repo, main, count):
    before = {"package.json": f'{{"main": "./{main}"}}', "dist/kiln.js": "run()\n"}
    found = judged(repo, "Load `dist/kiln.js`.", before, {"dist/kiln.js": None}, "README.md")
    assert len(found) == count


@pytest.mark.parametrize(("target", "count"), [("start", 0), ("./start.md", 1)])
def test_hugo_finds_a_page_that_moved_by_its_name(repo, target, count):
    page, text = f'[Start]({{{{< ref "{target}" >}}}})', "# Start here\n"
    after = {"docs/start.md": None, "docs/learn/start.md": text}
    assert len(judged(repo, page, {"docs/start.md": text}, after)) == count


def test_a_link_from_the_root_of_a_site_stays_one(repo):
    page, text = "[Start](@/guide/{}.md)\n", "# Start here\n"
    after = {"content/guide/start.md": None, "content/guide/begin.md": text}
    judged(repo, page.format("start"), {"content/guide/start.md": text}, after, "content/a/b.md")
    repo.run("fix")
    assert repo.read("content/a/b.md") == page.format("begin")
