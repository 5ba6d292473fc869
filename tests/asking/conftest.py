import pytest

from tests.asking.loom import DOCS


@pytest.fixture
def loom(repo):
    return repo.commit(DOCS)
