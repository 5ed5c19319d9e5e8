"""What a build learns before it parses: the subtypes and keywords of its cards that the lexicon lacks."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import msgspec
import polars as pl

from cardlex.build.annotate.answers import Answers
from cardlex.common.fingerprint import fingerprint
from cardlex.meaning.definitions import Definition, Use
from cardlex.meaning.reminders import from_reminder
from cardlex.syntax.context import Context, stem
from cardlex.syntax.grammar import OracleGrammar
from cardlex.syntax.learning import Face, Lesson, Listing, learn, lexicon_keywords
from cardlex.syntax.learning.guesses import value_of
from cardlex.syntax.learning.shapes import ABILITY, ABILITY_WORD, ACTION
from cardlex.syntax.learning.trials import Trial, TryLine, try_line
from cardlex.syntax.learnt import LearntWord
from cardlex.tables.frames import polars_schema
from cardlex.tables.learnt import LEARNT_WORDS

_PLACES = ("Plane", "Dungeon")  # their subtypes are never used as nouns
# Where a number is spelled out: "draw two cards", but "scry 2" and "gain 2 life".
_COUNTED = re.compile(
    r"(?i)\b((?:create|discard|draw|exile|mill|put|remove|return|reveal|sacrifice|tap|untap)s?"
    r"|top|up to|with) \[number\] "
)
_IS_A_TOKEN = pl.col("listed_name").str.contains(r"^\p{Lu}\S+$") & pl.col("text").str.contains(
    pl.col("listed_name") + " token", literal=True
)
_FACE = pl.struct(pl.col(Face._fields[:4]), pl.col("types", "supertypes").fill_null([]))


class Learnt:
    """A custom card's words must not change how a real card is read, nor a file's keywords another file's."""

    def __init__(
        self,
        grammar: OracleGrammar,
        faces: pl.DataFrame,
        tokens: pl.DataFrame,
        listed: pl.DataFrame,
        read: TryLine | None = None,
    ) -> None:
        """The frames are the tables `faces`, `tokens` and `listed_keywords`."""
        is_unknown = ~pl.col("listed_name").str.to_lowercase().is_in(list(lexicon_keywords(grammar)))
        with_text = faces.drop_nulls("text").select(*Face._fields, "is_custom")
        listing = (
            listed.filter(is_unknown | pl.col("declared_in").is_not_null())
            .join(with_text, "card_id")
            .sort("card_name", "card_id", "name")
        )
        by_source = listing.filter(pl.col("declared_in").is_null())
        self._subtypes = _new_subtypes(grammar, faces, tokens, by_source)
        self.subtypes: list[str] = self._subtypes["word"].to_list()
        self._real_subtypes: list[str] = self._subtypes.filter(~pl.col("is_custom"))["word"].to_list()

        real = with_text.filter(~pl.col("is_custom"))

        def search(stems: Sequence[str]) -> list[Face]:
            return _faces(real.filter(_has_any(stems)).select(_FACE).to_series())

        known = Context(subtypes=tuple(self._real_subtypes))
        by_source = by_source.filter(~_IS_A_TOKEN.any().over("listed_name"))
        self.lessons = learn(grammar, _listings(by_source), search, known, read)
        self.words = tuple(each.word for each in self.lessons)

        known = Context(subtypes=tuple(self.subtypes), words=self.words)
        self.declared: dict[str, list[Lesson]] = {}  # by file
        self._words_of_card: dict[str, tuple[LearntWord, ...]] = {}
        self._custom_files = set(listing.filter("is_custom")["declared_in"])
        for (file,), rows in listing.drop_nulls("declared_in").group_by("declared_in", maintain_order=True):
            lessons = self.declared[str(file)] = learn(
                grammar, _listings(rows), lambda stems: (), known, read
            )
            words = (*self.words, *(each.word for each in lessons))
            self._words_of_card |= dict.fromkeys(rows["card_id"], words)

    @classmethod
    def from_folder(
        cls, grammar: OracleGrammar, source_dir: Path, faces: pl.DataFrame, trials: Answers[Trial]
    ) -> "Learnt":
        """A line that is among the `trials` is not parsed again."""

        def read(*question: Any) -> Trial:
            return trials.get(question) or trials.put(question, try_line(grammar, *question))

        columns = ["name", "types", "subtypes"]
        tokens = pl.read_parquet(source_dir / "tokens.parquet", columns=columns, glob=False)
        listed = pl.read_parquet(source_dir / "listed_keywords.parquet", glob=False)
        return cls(grammar, faces, tokens, listed, read)

    @property
    def every_word(self) -> list[LearntWord]:
        return [each.word for each in self._every_lesson]

    @property
    def _every_lesson(self) -> list[Lesson]:
        return [*self.lessons, *chain(*self.declared.values())]

    @property
    def key(self) -> str:
        """Changes with anything that `for_card` gives."""
        return fingerprint(repr((self.subtypes, self._real_subtypes, self.words, self._words_of_card)))

    @property
    def may_be_in_text(self) -> pl.Expr:
        """Few faces use a learnt word, and polars finds them far sooner than `Context.narrowed` would."""
        stems = [each for word in self.every_word for each in word.stems]
        return _has_any(stems) | _has_any(list(map(stem, self.subtypes)), any_case=False)

    def for_card(self, card_id: str, is_custom: bool) -> tuple[Sequence[str], Sequence[LearntWord]]:
        """The subtypes and the words that its text may use."""
        subtypes = self.subtypes if is_custom else self._real_subtypes
        return subtypes, self._words_of_card.get(card_id, self.words)

    @property
    def actions(self) -> set[str]:
        """The verbs of the keyword actions, as the rows have them."""
        return {value_of(each.word.name) for each in self._every_lesson if each.sort == ACTION}

    @property
    def definitions(self) -> list[Definition]:
        """Those that designers declare. A real keyword is defined by the reminders on its cards."""
        return [
            _definition(each)
            for lessons in self.declared.values()
            for each in lessons
            if each.reminder and each.sort in (ABILITY, ACTION)
        ]

    def write(self, out_dir: Path) -> None:
        schema = polars_schema(LEARNT_WORDS)
        keywords = pl.DataFrame(list(self._keyword_rows()), schema).drop("word_no")
        rows = pl.concat(
            [keywords, self._subtypes.with_columns(sort=pl.lit("subtype"))], how="diagonal_relaxed"
        )
        rows = rows.with_row_index("word_no", 1).select(schema.names()).cast(schema)
        rows.write_parquet(out_dir / f"{LEARNT_WORDS.name}.parquet")

    def _keyword_rows(self) -> Iterator[dict[str, Any]]:
        for file, lessons in ((None, self.lessons), *self.declared.items()):
            for lesson in lessons:
                yield {
                    "word": lesson.word.name,
                    "sort": lesson.sort,
                    "argument": lesson.argument,
                    # Any reminder after an ability word belongs to a keyword in its ability.
                    "reminder": None if lesson.sort == ABILITY_WORD else lesson.reminder or None,
                    "card_name": lesson.face.card_name or None,
                    "card_id": lesson.face.card_id or None,
                    "cards": lesson.cards,
                    "declared_in": file,
                    "is_custom": file in self._custom_files,
                    "entries": msgspec.json.encode(lesson.word).decode(),
                }


def _definition(lesson: Lesson) -> Definition:
    text = _COUNTED.sub(r"\1 <count> ", lesson.reminder.replace("(s)", "s"))
    for parameter, slot in (
        (r"number[ \d]*", "<n>"),
        (r"cost[ \d]*", "<cost>"),
        (r"[a-z][\w ]*", "<quality>"),
    ):
        text = re.sub(rf"\[{parameter}\]", slot, text)
    name, sort = lesson.word.name, "action" if lesson.sort == ACTION else "ability"
    return from_reminder(Use(name, sort), text)._replace(
        quality="<quality>" * ("<quality>" in text), source="declared"
    )


def _has_any(stems: Sequence[str], any_case: bool = True) -> pl.Expr:
    if not stems:
        return pl.lit(False)
    text = pl.col("text").str.to_lowercase() if any_case and not "".join(stems).isascii() else pl.col("text")
    return text.str.contains_any(list(stems), ascii_case_insensitive=any_case)


def _faces(structs: pl.Series) -> list[Face]:
    return list(map(Face._make, structs.struct.unnest().rows()))


def _listings(rows: pl.DataFrame) -> list[Listing]:
    found: dict[str, Listing] = {}
    said = rows.select("listed_name", pl.col("wording", "reminder").fill_null("")).rows()
    for (name, wording, reminder), face in zip(said, _faces(rows.select(_FACE).to_series()), strict=True):
        found.setdefault(name.lower(), Listing(name, [], wording, reminder)).faces.append(face)
    return list(found.values())


def _new_subtypes(
    grammar: OracleGrammar, faces: pl.DataFrame, tokens: pl.DataFrame, listing: pl.DataFrame
) -> pl.DataFrame:
    """Those on type lines, and the tokens that `keywords` names, as it does Treasure."""
    is_place = pl.col("types").list.eval(pl.element().is_in(_PLACES)).list.any().fill_null(False)
    card = pl.col("card_name", "card_id", "is_custom")
    found = [
        faces.filter(~is_place).select(card, word="subtypes").explode("word"),
        tokens.filter(~is_place).select(card_name="name", is_custom=False, word="subtypes").explode("word"),
        listing.filter(_IS_A_TOKEN).select(card, word="listed_name"),
    ]
    return (
        pl.concat(found, how="diagonal")
        .filter(~pl.col("word").is_in(grammar.words("known_subtype")))
        # Joke type lines have "subtypes" such as "of" and "The".
        .filter(
            pl.col("word").str.contains(r"^\p{Lu}"),
            ~pl.col("word").str.to_lowercase().is_in(list(grammar.slots.joiners)),
        )
        .sort("word", "is_custom", pl.col("card_id").is_null(), "card_name", "card_id")
        .group_by("word", maintain_order=True)
        .agg(card.first(), cards=pl.len())
    )
