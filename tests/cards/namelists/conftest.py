import duckdb
import pytest

from cardlex.cards.namelists import find_cards, parse_name_list


@pytest.fixture(scope="module")
def find():
    connection = duckdb.connect()
    connection.execute(
        """
        create table cards as from (values
            ('kite', 'Dune Kite', true), ('joke kite', 'Dune Kite', false),
            ('orla', 'Orla, Æther''s Séer', true),
            ('split', 'Ebb // Surge', true), ('ebb', 'Ebb', true), ('year', '1888 Champion', false),
            ('champion', 'Champion', true), ('used', 'Dune Kite (Used)', false), ('land', 'Land', false),
            ('blank', '_____', false), ('quoted', '"Run, Orla!"', false), ('axe', '+3 Axe', true)
        ) as t(card_id, name, is_tournament);
        create table faces as
            select 'split' as card_id, unnest(['Ebb', 'Surge']) as name, 'Ebb // Surge' as card_name;
        create table printings as select 'orla' as card_id, 'Queen of Monsters' as flavor_name
        """
    )
    return lambda content: find_cards(connection, parse_name_list(content, "list"))
