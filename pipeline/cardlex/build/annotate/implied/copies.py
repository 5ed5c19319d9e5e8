"""Gives each use a copy of its definition's rows, fitted to the card and the place where it stands."""

from collections.abc import Mapping

import polars as pl

from cardlex.build.annotate.implied.uses import ANY_MANA, INHERITED_FLAGS
from cardlex.tables.implied import IMPLIED

# Each use has a block of ids, above any that the cards' own rows have.
_FIRST_ID, _BLOCK = 10**10, 10**4

_OF_USE = ("card_id", "card_name", "face_id", "line_id", "own_ability_id")
_WITH_MANA = ("text", "mana", "symbols", "condition", "restriction", "meaning")
_PLAYERS = ("actor", "player", "controller", "owner")


def _use(name: str) -> pl.Expr:
    return pl.col(f"use.{name}")


# The steps of a keyword action are part of the ability that names it. Theirs is the id after any lead-in.
_STEPS = pl.when(_use("sort") == "action").then(_use("has_lead_in").cast(pl.Int64))
_IS_STEP = pl.col("ability_id").eq_missing(_STEPS)
# What does or undergoes a keyword action, as "that creature" does even after a card has been drawn.
_IS_THING = _use("has_lead_in") & (
    (pl.col("antecedent_id") == 0) | (pl.col("text").str.to_lowercase() == "that creature")
)
_IS_GIVEN = _use("is_granted") | (_use("sort") == "token")


def implied_rows(uses: pl.DataFrame, frames: Mapping[str, pl.DataFrame]) -> dict[str, pl.DataFrame]:
    """`frames` has the rows of parsed definitions, each with its `passage`."""
    of_uses = uses.lazy().drop_nulls("passage").select("passage", pl.all().name.prefix("use."))
    understood = frames["lines"].lazy().filter("is_understood").select("passage", "line_id")
    plans = {}
    for name, table in IMPLIED.items():
        rows = frames[name].lazy()
        if name == "object_options":
            rows = rows.join(
                frames["objects"].lazy().select("passage", "object_id", "line_id"), ["passage", "object_id"]
            )
        rows = of_uses.join(rows.join(understood, ["passage", "line_id"], "semi"), "passage")
        rows = rows.filter(~_use("has_lead_in") | (pl.col("line_id") > 0))
        if name == "abilities":
            rows = rows.filter(~_IS_STEP)
        elif name == "costs":
            rows = rows.filter(_use("has_mana") | pl.col("mana").ne_missing(ANY_MANA))
        columns = {column.name: _copied(column.name, column.type) for column in table.columns}
        plans[name] = rows.select(**columns | _inherited(name, columns)).sort(table.key)
    return dict(zip(plans, pl.collect_all(plans.values()), strict=True))


def _copied(name: str, type_name: str) -> pl.Expr:
    value = pl.col(name)
    if name in _OF_USE:
        return _use(name)
    if name == "via":
        return pl.coalesce(_use("via"), _use("keyword"))
    if name == "is_granted":
        return value | _IS_GIVEN
    if type_name == "BIGINT":
        fresh = value + _use("use_id").cast(pl.Int64) * _BLOCK + _FIRST_ID
        if name in ("ability_id", "parent_id"):
            return pl.when(value.is_null() | (value == _STEPS)).then(_use("ability_id")).otherwise(fresh)
        if name == "antecedent_id":
            return pl.when(_IS_THING).then(_use("thing_id")).otherwise(fresh)
        return fresh
    if name in _PLAYERS:
        return pl.when(value == "you").then(_use("player").fill_null("you")).otherwise(value)
    if name == "qualifiers":
        fitted = _with_mana(value.list.join("\n")).str.split("\n")
        return pl.when(value.list.len() > 0).then(fitted).otherwise(value)
    return _with_mana(value) if name in _WITH_MANA and type_name != "VARCHAR[]" else value


def _with_mana(text: pl.Expr) -> pl.Expr:
    return text.str.replace_all(ANY_MANA, _use("mana").fill_null("its cost"), literal=True)


def _inherited(table: str, columns: dict[str, pl.Expr]) -> dict[str, pl.Expr]:
    """The columns that also depend on how the keyword is used."""

    def in_steps(name: str, value: pl.Expr | None = None) -> pl.Expr:
        value = pl.coalesce(_use(name), columns[name]) if value is None else value
        return pl.when(_IS_STEP).then(value).otherwise(columns[name])

    found = {"kind": in_steps("kind")} if "kind" in columns else {}
    if table == "abilities":
        is_unknown = _use("mana").is_null() & pl.col("meaning").str.contains(ANY_MANA, literal=True)
        found["meaning"] = pl.when(~is_unknown).then(columns["meaning"])
    elif table == "keywords":
        is_given = _IS_GIVEN & (pl.col("relation") != "mentions")
        found["relation"] = pl.when(is_given).then(pl.lit("grants")).otherwise("relation")
    elif table == "objects":
        is_creature = _IS_THING & (pl.col("antecedent_id") != 0)
        found["noun"] = pl.when(_IS_THING & _use("is_on_self")).then(pl.lit("self")).otherwise("noun")
        found["zone"] = pl.when(is_creature).then(pl.lit("battlefield")).otherwise("zone")
    elif table == "costs":
        found["role"] = in_steps("role")
        found["amount"] = in_steps("amount", _amounts()["amount"])
        found["is_optional"] = in_steps(
            "is_optional", pl.col("is_optional") | (_use("is_cost") & _use("is_optional"))
        )
    elif table == "effects":
        found |= {name: in_steps(name) for name in ("trigger_event", "mode_no")}
        found |= {
            name: in_steps(name, pl.col(name) | _use(name).fill_null(False)) for name in INHERITED_FLAGS
        }
        both = pl.concat_str(_use("condition"), columns["condition"], separator=" and ", ignore_nulls=True)
        found["condition"] = in_steps("condition", both.replace("", None))
        found |= {name: in_steps(name, value) for name, value in _amounts().items()}
    return found


def _amounts() -> dict[str, pl.Expr]:
    """A step's X is the action's number. "Investigate twice" and "manifest two cards" multiply each step."""
    is_for_each_thing = _use("has_lead_in") & ~_use("definition").str.contains("<count>|<n")
    repeats = _use("repeats").cast(pl.Int32, strict=False)
    times = (
        pl.when(_use("repeats").is_not_null())
        .then(repeats)
        .when(is_for_each_thing)
        .then(_use("amount"))
        .otherwise(1)
    )
    for_each = _use("amount_text").str.extract("(for each .*)")
    varies = pl.col("amount").is_not_null() & (times.is_null() | for_each.is_not_null())
    is_x = (pl.col("amount_kind") == "x") & _use("amount").is_null()
    repeating = pl.when(_use("repeats").is_not_null()).then(_use("text"))  # "Populate X times"
    varying = pl.coalesce(pl.format("{} {}", "amount", for_each), _use("amount_text"), repeating)
    return {
        "amount": pl.when(~varies).then(pl.col("amount") * times),
        "amount_text": pl.when(is_x)
        .then(_use("amount_text"))
        .when(varies)
        .then(varying)
        .otherwise("amount_text"),
        "amount_kind": pl.when(is_x | varies)
        .then(_use("amount_kind").fill_null("count"))
        .otherwise("amount_kind"),
    }
