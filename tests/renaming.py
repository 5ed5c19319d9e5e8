"""Measures learning: gives real keywords invented names, reads their cards again, and compares.

    python tests/renaming.py DATA_DIR [--cards N] [--keywords N] [--seed N] [--details]

DATA_DIR is built from real cards. A keyword gets its new name in all its forms, in rules text, in reminders
and in the card's list of keywords. Only cards that parsed before count.
"""

import argparse
import random
import re
from collections import Counter
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from cardlex.build.annotate import annotate
from cardlex.syntax.english import VERB_FORMS
from cardlex.syntax.grammar import load_grammar
from cardlex.syntax.learning import lexicon_keywords

# "Enchanted creature" and "equipped creature" are not forms that a new keyword would have.
NAME_ALONE = {"enchant", "equip", "fortify", "flying", "training", "banding", "fading", "phasing", "offering"}


def invented_words(dice):
    sounds = ("b dr gl k m pl v z", "a e i o u", "l m r v z", "a o u", "nd rk sh lt")
    words = list(map("".join, product(*map(str.split, sounds))))
    return iter(dice.sample(words, len(words)))


def new_spellings(keywords, dice):
    """Old spelling -> new, in lower case. Of several words, the first is replaced."""
    inflect, fresh, found = load_grammar().language.inflect, invented_words(dice), {}
    for keyword in sorted(keywords, key=len):
        first, space, rest = keyword.partition(" ")
        new = next(fresh)
        verb = {"cycling": "cycle", "kicker": "kick", "firebending": "firebend"}.get(keyword, first)
        if keyword not in NAME_ALONE:
            for form in VERB_FORMS:
                found |= dict.fromkeys(
                    inflect(verb + space + rest, form), inflect(new + space + rest, form)[0]
                )
        ending = next((each for each in ("ing", "er") if verb != first and first.endswith(each)), "")
        found[keyword] = new + ending + space + rest
    return found


def renamer(spellings):
    pattern = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    # A capital in mid-sentence is part of a name, as is one before another capital.
    word = re.compile(rf"(?i)(?<![\w-])(?:{pattern})(?![\w-])")

    def replace(match, names):
        old, before = match[0], match.string[: match.start()]
        if old[0].isupper() and (
            re.search(r"\w $", before) or any(match.string.startswith(each, match.start()) for each in names)
        ):
            return old
        first = spellings[old.lower()].partition(" ")[0]
        return (first.capitalize() if old[0].isupper() else first) + old[len(old.partition(" ")[0]) :]

    return lambda text, *names: text and word.sub(lambda match: replace(match, names), text)


@dataclass
class Result:
    cards: dict  # name -> the keywords of it that were renamed
    failed: dict  # name -> a line
    not_understood: dict  # name -> a line and why; of the cards that were understood
    understood_before: int
    other_effects: dict  # name -> (before, after); of the cards that had implied effects
    implied_before: int

    @property
    def parsed(self):
        return 1 - len(self.failed) / len(self.cards)

    @property
    def understood(self):
        return 1 - len(self.not_understood) / self.understood_before

    @property
    def implied(self):
        return 1 - len(self.other_effects) / self.implied_before


def measure(data_dir, cards_each, keywords=None, seed=1):
    """Renames so many keywords, or all that cards list, on a sample of the tournament cards of each."""

    def read(name, folder=Path(data_dir) / "parquet"):
        return pl.read_parquet(folder / f"{name}.parquet")

    dice = random.Random(seed)
    listed, lines = read("listed_keywords"), read("lines")
    covered = read("cards").filter("is_tournament").join(lines.filter(status="failed"), "card_id", "anti")
    names = dict(covered.select("card_id", "name").rows())
    known, listing = lexicon_keywords(load_grammar()), {}
    for card_id, keyword in listed.select("card_id", pl.col("listed_name").str.to_lowercase()).rows():
        if keyword in known and card_id in names:
            listing.setdefault(keyword, []).append(card_id)
    chosen = dice.sample(sorted(listing), min(keywords or len(listing), len(listing)))
    cards = {}
    for keyword in chosen:
        for card_id in dice.sample(listing[keyword], min(cards_each, len(listing[keyword]))):
            cards.setdefault(card_id, []).append(keyword)
    # A set has some cards with the reminder, which a sample may lack. These are read but not counted.
    read_too, texts = (
        set(cards),
        dict(read("faces").group_by("card_id").agg(pl.col("text").str.join("\n")).rows()),
    )
    for keyword in chosen:
        reminded = re.compile(rf"(?i)\b{re.escape(keyword)}[^.,\n(]*\.? \(")
        found = [card_id for card_id in listing[keyword] if reminded.search(texts[card_id])]
        read_too.update(dice.sample(found, min(cards_each // 2 + 1, len(found))))
    spellings = new_spellings(chosen, dice)
    rename, is_chosen = renamer(spellings), pl.col("card_id").is_in(list(cards))

    is_read = pl.col("card_id").is_in(list(read_too))

    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        faces = read("faces").filter(is_read)
        texts = [
            rename(text, name, name.partition(",")[0]) for text, name in faces.select("text", "name").rows()
        ]
        faces.with_columns(text=pl.Series(texts, dtype=pl.String)).write_parquet(folder / "faces.parquet")
        listed = listed.filter(is_read).with_columns(pl.col("listed_name").map_elements(rename, pl.String))
        listed.write_parquet(folder / "listed_keywords.parquet")
        read("tokens").filter(pl.col("type_line").str.contains("Artifact|Enchantment")).write_parquet(
            folder / "tokens.parquet"
        )
        annotate(folder, folder, folder / "cache", lambda done, total: None)
        after, implied_after = read("lines", folder).filter(is_chosen), read("implied_effects", folder)

    def actions(effects):
        found = {}
        for card_id, action in effects.filter(is_chosen).select("card_id", "action").rows():
            found.setdefault(card_id, set()).add(action)
        return found

    old_name = {
        new.replace(" ", "_"): old.replace(" ", "_") for old, new in spellings.items() if old in chosen
    }
    had, has = actions(read("implied_effects")), actions(implied_after)
    has = {card_id: {old_name.get(each, each) for each in found} for card_id, found in has.items()}
    understood = set(cards) - set(lines.filter(~pl.col("is_understood"))["card_id"])
    unclear = after.filter(~pl.col("is_understood"), pl.col("card_id").is_in(list(understood)))
    return Result(
        {names[card_id]: keywords for card_id, keywords in cards.items()},
        dict(after.filter(status="failed").select("card_name", "text").rows()),
        {name: rest for name, *rest in unclear.select("card_name", "meaning_problem", "text").rows()},
        len(understood),
        {names[each]: (had[each], has.get(each, set())) for each in had if had[each] != has.get(each)},
        len(had),
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data_dir")
    parser.add_argument("--cards", type=int, default=10, help="of each keyword")
    parser.add_argument("--keywords", type=int, help="how many to rename; all by default")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--details", action="store_true")
    options = parser.parse_args()
    result = measure(options.data_dir, options.cards, options.keywords, options.seed)
    print(f"parsed      {result.parsed:.1%} of {len(result.cards):,} cards")
    print(f"understood  {result.understood:.1%} of {result.understood_before:,} that were")
    print(f"implied     {result.implied:.1%} of {result.implied_before:,} that had implied effects")
    if options.details:
        unclear = {name: each for name, each in result.not_understood.items() if name not in result.failed}
        for title, found in (
            ("failed", result.failed),
            ("unclear", unclear),
            ("implied", result.other_effects),
        ):
            print(title, Counter(each for name in found for each in result.cards[name]).most_common())
            for name, detail in sorted(found.items(), key=lambda each: result.cards[each[0]]):
                print(f"  {title}: {name} {result.cards[name]}: {detail}")
