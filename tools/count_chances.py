"""Rewrites the generator's chances from the real cards of a data folder: `make weights`."""

import sys
from pathlib import Path

from cardlex.cards.files.real_cards import read_database
from cardlex.cards.generating.chances import save_chances
from cardlex.cards.generating.counting import RealFace, count_chances
from cardlex.common.database import open_database
from cardlex.engine.backwards.drawing import Ways
from cardlex.meaning.writing.wordings import load_phraser

# Cards of one face whose lines stand by themselves, since the generator draws each line apart.
_CARDS = """
    select card_id, coalesce(actions, [])
    from cards
    left join (select card_id, list(action order by effect_id) as actions from effects group by card_id)
        using (card_id)
    where is_tournament
        and (layout in ('normal', 'saga') or card_id in (select card_id from faces where 'Battle' in types))
        and card_id not in (select card_id from lines where not is_understood)
        and card_id not in (select card_id from abilities where contains(meaning, '"linked"'))
    order by card_id
"""

if __name__ == "__main__":
    with open_database(Path(sys.argv[1])) as connection:
        actions = dict(connection.execute(_CARDS).fetchall())
        cards = read_database(connection, list(actions)).cards
    faces = [RealFace(card.faces[0], own) for card, own in zip(cards, actions.values(), strict=True)]
    phraser = load_phraser()
    save_chances(count_chances(phraser.grammar, Ways(phraser.rules), faces))
