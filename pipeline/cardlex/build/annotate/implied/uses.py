"""Finds where rows use a keyword ability, a keyword action or a stock token, and with what arguments."""

from collections.abc import Collection, Mapping

import polars as pl

USED_TABLES = ("keywords", "costs", "effects", "objects")

# Stands for a keyword's mana, so that "Cycling {2}" and "Cycling {R}" share one parse.
ANY_MANA = "{9187}"

_PLACE = ("card_id", "card_name", "face_id", "line_id", "ability_id", "own_ability_id", "via", "is_granted")
# What the steps of a keyword action take from the effect that names it.
INHERITED_FLAGS = ("is_optional", "is_delayed", "is_replacement", "is_alternative")
_OF_EFFECT = ("effect_id", "kind", "trigger_event", "mode_no", "condition", "amount_text")
_OF_COST = ("kind", "is_optional", "role")
_OF_ACTION = (*_PLACE, "action", "text", "amount", "amount_kind", "qualifiers")
_OF_OBJECT = (
    *("object_id", "effect_id", "cost_id", "antecedent_id", "role"),
    *("noun", "types", "subtypes", "named", "qualifiers", "text"),
)

_IS_PLAYER = r"you|player|opponent|controller|owner"
_MANA = r"(?:\{[^{}]+\})+"


def find_uses(rows: Mapping[str, pl.LazyFrame], actions: Collection[str]) -> pl.DataFrame:
    """`actions` are the verbs that are keyword actions. `cost` has ANY_MANA in place of `mana`."""
    # Few rows matter, and each is wanted more than once, so they are picked out first.
    is_action = pl.col("action").is_in(list(actions))
    effects = (
        rows["effects"]
        .filter(~pl.col("is_negated"), is_action | (pl.col("action") == "create_token"))
        .select(*_OF_ACTION, *_OF_EFFECT, *INHERITED_FLAGS, "actor")
        .collect()
    )
    costs = rows["costs"].filter(is_action).select(*_OF_ACTION, *_OF_COST, "cost_id").collect()
    is_theirs = pl.col("effect_id").is_in(effects["effect_id"].implode()) | pl.col("cost_id").is_in(
        costs["cost_id"].implode()
    )
    objects = rows["objects"].filter(is_theirs, pl.col("role").is_in(["actor", "object"]))
    objects = objects.select(_OF_OBJECT).collect().lazy()
    parts = [
        _abilities(rows["keywords"]),
        _actions(effects.lazy().filter(is_action), objects, "effect_id"),
        _actions(costs.lazy(), objects, "cost_id"),
        _tokens(effects.lazy(), objects),
    ]
    uses = pl.concat(parts, how="diagonal_relaxed").with_columns(
        pl.col("cost", "quality").fill_null(""), pl.col("is_bare").fill_null(False)
    )
    return uses.sort("own_ability_id", maintain_order=True).collect()


def _abilities(keywords: pl.LazyFrame) -> pl.LazyFrame:
    text = pl.col("text").str.replace(r"\. .*", "")  # further sentences have rows of their own
    cost = pl.coalesce(
        text.str.extract(r"\S—(\{.*|[A-Z][a-z]+ .*)"),
        text.str.extract(rf"({_MANA}(?: (?:and/)?or {_MANA})?)"),
    ).str.replace(", where .*| and/or .*", "")
    # X in the cost may be the keyword's number, so it has to be parsed.
    mana = pl.when(~cost.str.contains("X", literal=True)).then(cost.str.extract(f"({_MANA})"))
    # Many keywords share a text, and the patterns are slow.
    costs = keywords.select(pl.col("text").unique()).with_columns(
        cost=pl.when(mana.is_null()).then(cost).otherwise(cost.str.replace(_MANA, ANY_MANA)), mana=mana
    )
    return (
        keywords.filter(pl.col("relation") != "mentions")
        .drop("mana")
        .join(costs, "text", "left", maintain_order="left")
        .with_columns(is_granted=pl.col("is_granted") | (pl.col("relation") == "grants"))
        .select(
            *_PLACE,
            "keyword",
            "amount",
            "quality",
            "text",
            "cost",
            "mana",
            name="family",
            sort=pl.lit("ability"),
            is_bare=pl.col("text").str.to_lowercase() == pl.col("keyword"),
        )
    )


def _actions(rows: pl.LazyFrame, objects: pl.LazyFrame, key: str) -> pl.LazyFrame:
    """`thing_id` is the permanent that does the action, or else what it is done to."""
    does_it = ~pl.col("actor").str.contains(_IS_PLAYER) if key == "effect_id" else pl.lit(False)
    things = (
        rows.select(key, role=pl.when(does_it).then(pl.lit("actor")).otherwise(pl.lit("object")))
        .join(objects, [key, "role"], maintain_order="right")
        .unique(key, keep="first", maintain_order=True)
        .select(
            key,
            thing_id=pl.coalesce("antecedent_id", "object_id"),
            is_on_self=pl.col("noun").eq_missing("self"),
            quality=pl.col("subtypes").list.first(),
        )
    )
    name = pl.col("action").str.replace_all("_", " ")
    repeats = pl.col("qualifiers").list.join(" ").str.extract(r"\brepeats:(\S+)").replace("again", None)
    extra = [*_OF_EFFECT, "amount_kind", *INHERITED_FLAGS, _player()] if key == "effect_id" else _OF_COST
    is_unsaid = pl.col("amount_kind").is_null()  # "connives" is "connives 1"
    return rows.join(things, key, "left", maintain_order="left").select(
        *_PLACE,
        *extra,
        "text",
        "thing_id",
        "is_on_self",
        "quality",
        amount=pl.when(is_unsaid).then(1).otherwise("amount"),
        has_number=~is_unsaid & (pl.col("thing_id").is_null() | pl.col("text").str.contains(r"\d$")),
        repeats=repeats,
        name=name,
        keyword=name,
        sort=pl.lit("action"),
    )


def _tokens(effects: pl.LazyFrame, objects: pl.LazyFrame) -> pl.LazyFrame:
    """A stock token is made by name alone: the text gives it no card type, and it is no copy."""
    is_copy = pl.col("qualifiers").list.join(" ").str.contains("copy_of").fill_null(False)
    # Not `set_difference` with a literal, which can panic in polars.
    subtypes = pl.col("subtypes").list.eval(
        pl.element().filter(pl.element() != "Role").unique(maintain_order=True)
    )
    made = objects.filter(
        pl.col("role") == "object", pl.col("noun") == "token", pl.col("types").list.len() == 0, ~is_copy
    ).select(
        "effect_id",
        "text",
        name=pl.when(subtypes.list.len() > 0)
        .then(subtypes)
        .otherwise(pl.concat_list(pl.col("named").str.strip_suffix(" Role"))),
    )
    return (
        effects.filter(pl.col("action") == "create_token")
        .select(*_PLACE, "effect_id", _player())
        .join(made.explode("name").drop_nulls("name"), "effect_id", maintain_order="left_right")
        .with_columns(keyword="name", sort=pl.lit("token"))
    )


def _player() -> pl.Expr:
    """Who "you" is in the definition."""
    return pl.when(pl.col("actor").str.contains(_IS_PLAYER)).then("actor").alias("player")
