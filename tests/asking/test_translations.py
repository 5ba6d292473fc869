"""A translation names the same code as its original, and goes stale with it."""


def test_a_translation_is_stale_too_and_so_never_outranks_its_original(repo):
    pages = {"docs/a.md": "# Call `mix_glaze`\n", "docs/fr/a.md": "# Appelez `mix_glaze`\n"}
    repo.commit({**pages, "kiln.py": "def mix_glaze(): ...\n"})
    repo.commit({"kiln.py": "def blend(): ...\n"})
    found = repo.json("ask", "mix_glaze")["passages"]
    assert [(each["path"], each["stale"]) for each in found] == [(path, True) for path in pages]
