import pytest

from cardlex.cards.files import read_card_file


@pytest.fixture
def read(tmp_path):
    """Reads some text or bytes as a file of cards."""

    def read_content(content, name="cards"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_card_file(path)

    return read_content
