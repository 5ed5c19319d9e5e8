import pytest

from cardlex.query.search import Search, open_for_search
from search_sample import sample


@pytest.fixture(scope="session")
def data_dir(build_data_dir):
    return build_data_dir(sample())


@pytest.fixture(scope="session")
def connection(data_dir):
    with open_for_search(data_dir) as connection:
        yield connection


@pytest.fixture(scope="session")
def corpus(corpus_data_dir):
    with open_for_search(corpus_data_dir) as connection:
        yield connection


@pytest.fixture(scope="session")
def names():
    def run(connection, query, where=None):
        search = Search(connection, query, where)
        return [row[list(search.columns).index("name")] for row in search.matches().rows]

    return run
