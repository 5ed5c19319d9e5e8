"""Real keywords under invented names are learnt. tests/renaming.py has the method."""

from renaming import measure


def test_cards_are_read_when_all_their_keywords_are_new(corpus_data_dir):
    result = measure(corpus_data_dir, cards_each=2)
    assert len(result.cards) > 500
    assert result.parsed >= 0.95
    assert result.understood >= 0.9
    assert result.implied >= 0.8
