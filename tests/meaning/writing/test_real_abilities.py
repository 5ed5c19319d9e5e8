import random
from itertools import islice

from cardlex.common.database import open_database
from cardlex.meaning.writing.wordings import load_phraser
from cardlex.quality.corpus import learn_again, read_faces
from cardlex.quality.round_trip import round_trips


def test_real_lines_come_back(corpus_data_dir):
    phraser = load_phraser()
    with open_database(corpus_data_dir) as connection:
        faces = read_faces(connection, learn_again(connection, phraser.grammar), "not faces.is_custom")
        runs = [run for face in random.Random(1).sample(list(faces), 300) for run in face.runs]
    trips = list(islice(round_trips(phraser, runs), 250))
    sentences = [each for each in trips if not each.is_keyword]
    assert len(trips) == 250
    assert sum(not each.reason for each in trips) >= 0.97 * len(trips)
    assert sum(each.is_word_for_word for each in sentences) >= 0.58 * len(sentences)
