import pytest

from moorline.models import embeddings

QUESTION = "Which lubricant should be applied?"
"""It shares no word with the passage on oil."""


@pytest.fixture(scope="module")
def model():
    try:
        return embeddings._from_hub(embeddings.DEFAULT_MODEL, may_download=True)
    except embeddings.ModelError as error:
        pytest.skip(f"the embedding model is missing: {error}")


def test_meaning_finds_what_keywords_miss_and_embeds_a_page_once(loom, model, monkeypatch):
    embedded, embed = [], embeddings._Model.embed
    monkeypatch.setattr(embeddings._Model, "embed", lambda m, t: embedded.append(t) or embed(m, t))
    assert loom.json("ask", QUESTION)["passages"] == []
    reply = loom.json("ask", QUESTION, "--semantic")
    assert reply["semantic"] and reply["passages"][0]["heading"] == "Oil"
    assert loom.json("ask", "Who won the election?", "--semantic")["fit"] == "none"

    embedded.clear()
    for file in (loom.path / ".git/moorline/cache").iterdir():
        file.unlink()  # As an upgrade of Moorline does.
    loom.write({".moorline/config.yaml": "ask: {semantic: true}", "README.md": "# Loom\n\nNew.\n"})
    assert loom.json("ask", QUESTION)["passages"][0]["heading"] == "Oil"
    assert embedded == [QUESTION, "Loom\n# Loom\n\nNew."]
    assert not loom.json("ask", QUESTION, "--no-semantic")["semantic"]


def test_the_model_may_be_a_folder_and_the_repository_empty(repo, model):
    arguments = "ask", QUESTION, "--semantic", "--format", "json"
    reply = repo.run(*arguments, env={"MOORLINE_SEMANTIC_MODEL": model}).json
    assert (reply["semantic"], reply["fit"]) == (True, "none")


@pytest.mark.parametrize(
    ("name", "note"),
    [
        ("docs", "needs a tokenizer.json"),
        ("broken", "is damaged"),
        ("nowhere", "neither a folder nor a hub name"),
        ("../outside", "outside"),
        ("moorline-tests/absent", "Ask once with --semantic"),
    ],
)
def test_a_setting_never_downloads_and_without_a_model_keywords_answer(loom, name, note):
    loom.write({"broken/tokenizer.json": "{", "broken/model.onnx": "no model"})
    loom.write({".moorline/config.yaml": f"ask: {{semantic: true, model: {name}}}"})
    result = loom.run("ask", "oil")
    assert result.code == 0 and "mineral oil" in result.out and note in result.err


def test_without_the_extra_keywords_answer_and_the_note_says_how_to_get_it(loom, monkeypatch):
    monkeypatch.setattr(embeddings, "find_spec", lambda name: None)
    reply = loom.json("ask", "oil", "--semantic")
    assert reply["passages"] and not reply["semantic"] and "[semantic]" in reply["notes"][0]


@pytest.mark.parametrize("question", ["如何部署到生产环境", "Как развернуть приложение?"])
def test_a_question_that_the_model_cannot_read_is_searched_by_keywords(loom, model, question):
    loom.write({"docs/ru.md": "# Уход\n\nКаждый день проверяйте натяжение станка.\n"})
    reply = loom.json("ask", question, "--semantic")
    assert (reply["fit"], reply["semantic"]) == ("none", False)
    assert "does not know the question's script" in reply["notes"][0]
    assert loom.json("ask", "织布机张力", "--semantic")["passages"][0]["path"] == "docs/zh.md"


def test_a_question_on_the_product_that_no_page_answers_is_no_good_fit(loom, model):
    def fit(question):
        return loom.json("ask", question, "--semantic")["fit"]

    assert fit("How do I dye silk yarn for a tapestry?") == "weak"
    assert fit("Which lubricant do the bearings need?") == "good"
