"""How an agent's instructions and a page for contributors write folders, files and scripts."""

import pytest

from tests.mentions.scenes import NPM, block, errors, fixed, judged, moved, standing

AGENTS = "AGENTS.md"
GLAZES = moved("src/glazes/ash.ts", "src/coats/ash.ts")


@pytest.mark.parametrize(
    "page",
    [
        "**Glazes (src/glazes/):**\n",
        "The recipes live in src/glazes/ and are read in turn.\n",
        "The recipes are in the src/glazes directory.\n",
        "Each is defined in `src/glazes/<name>.ts`.\n",
        "Each is defined in `src/glazes/{name}.ts`.\n",
        block("sh", "go test ./src/glazes/..."),
        "See [the ash glaze](mdc:src/glazes/ash.ts).\n",
        "Run `node $CLAUDE_PROJECT_DIR/src/glazes/ash.ts`.\n",
        block("sh", 'node "${CLAUDE_PROJECT_DIR}"/src/glazes/ash.ts'),
        "See `glazes/ash.ts`.\n",
    ],
)
def test_a_moved_folder_is_followed(repo, page):
    assert fixed(repo, page, *GLAZES, AGENTS) == page.replace("glazes/", "coats/").replace(
        "src/glazes", "src/coats"
    )


@pytest.mark.parametrize(
    "page", ["We mix src/glazes by hand.\n", "See `$OTHER_DIR/src/glazes/`.\n"]
)
def test_other_words_with_a_slash_are_no_folder_of_ours(repo, page):
    assert not judged(repo, page, *GLAZES, AGENTS)


def test_the_message_for_a_glob_says_that_its_files_moved(repo):
    (found,) = judged(repo, "Recipes are `src/glazes/*.ts`.\n", *GLAZES, AGENTS)
    assert "renamed the files that matched src/glazes/*.ts to `src/coats/*.ts`" in found["message"]


@pytest.mark.parametrize(
    ("page", "name", "is_wrong"),
    [
        ("git clone https://example.org/acme/pottery.git\ncd pottery", "CONTRIBUTING.md", False),
        ("git clone https://example.org/acme/kiln\ncd kiln/", "README.md", True),
        ("git clone https://example.org/acme/starter\ncd starter", "README.md", False),
        ("git clone https://example.org/acme/kiln\ncd kiln\ncd site", "CONTRIBUTING.md", False),
    ],
)
def test_a_usual_script_is_ours_in_a_clone_of_this_repository(repo, page, name, is_wrong):
    before = {"package.json": '{"name": "kiln", "scripts": {\n"build": "tsc -p ."\n}}\n'}
    page, after = block("sh", page + "\nnpm run build"), {"package.json": ("build", "compile")}
    assert errors(repo, page, before, after, name) == ["build"] * is_wrong


@pytest.mark.parametrize(("place", "is_wrong"), [("`website/client`", True), ("it", False)])
def test_a_script_belongs_to_the_folder_that_its_sentence_names(repo, place, is_wrong):
    manifest = "website/client/package.json"
    before = {**NPM, manifest: '{"scripts": {\n"docs:build": "vitepress build"\n}}\n'}
    page = f"After changing {place}, run `npm run docs:build` there.\n"
    found = errors(repo, page, before, {manifest: ("docs:build", "site:build")}, AGENTS)
    assert found == ["docs:build"] * is_wrong


@pytest.mark.parametrize(
    ("page", "is_dead"),
    [
        ("The loader is in `plugins/src/loader.rs`.\n", True),
        ("The loader is in `other-rs/plugins/src/loader.rs`.\n", False),
        ("The endpoint is `kiln/users/{id}`.\n", False),
        ("Branches live under `refs/heads/<branch>`.\n", False),
        ("Show me the main parts of acme/pottery.js\n", False),
    ],
)
def test_a_path_in_another_repository_is_not_dead(repo, page, is_dead):
    assert len(standing(repo, {AGENTS: page})) == is_dead


@pytest.mark.parametrize(
    ("heading", "is_checked"),
    [("[Guide](docs/firing.md) | [Changelog](CHANGELOG.md)", True), ("Kiln | Changelog", False)],
)
def test_a_menu_with_a_link_to_the_changelog_is_no_history(repo, heading, is_checked):
    page = f"# Kiln\n\n## {heading}\n\nSee `src/glazes/ash.ts`.\n"
    assert len(errors(repo, page, *GLAZES, "README.md")) == is_checked


@pytest.mark.parametrize(("tag", "is_dead"), [("Update", False), ("Tab", True)])
def test_a_feed_of_updates_is_history(repo, tag, is_dead):
    page = f'# News of Kiln\n\n<{tag} label="Kiln 2">\nAdds `Oven.from_shelf()`.\n</{tag}>\n'
    files = {"kiln/oven.py": "class Oven:\n    heat = 1\n", "docs/updates.mdx": page}
    assert len(standing(repo, files)) == is_dead


@pytest.mark.parametrize(
    "opening", ["---\ntitle: Publishing releases\n---\n", block("mdx", '<Update label="1">')]
)
def test_a_page_that_only_speaks_of_releases_is_no_history(repo, opening):
    assert errors(repo, opening + "\nSee `src/glazes/ash.ts`.\n", *GLAZES, "README.md")


def test_in_a_page_for_users_the_root_of_the_project_is_the_readers(repo):
    page = block("sh", "kiln hook $CLAUDE_PROJECT_DIR/src/glazes/ash.ts")
    assert not judged(repo, page, *GLAZES)


def test_a_variant_of_rusts_is_no_member_of_a_class_of_pythons(repo):
    assert not standing(
        repo, {"kiln/a.py": "class Step: ...\n", "README.md": "Use `Step::Cool`.\n"}
    )


def test_a_variable_that_is_set_for_just_is_no_recipe(repo):
    page = block("sh", "just --set python 3.12 fire\njust --set python 3.12 cool")
    files = {"justfile": "fire:\n  echo\n", "CONTRIBUTING.md": page}
    assert standing(repo, files) == ["there is no just recipe `cool`"]
