"""Conversions that several tables share."""

import polars as pl


def to_date(text: pl.Expr) -> pl.Expr:
    return text.str.head(10).str.to_date("%Y-%m-%d", strict=False)


def or_empty(*names: str) -> pl.Expr:
    return pl.col(names).fill_null(pl.lit([], pl.List(pl.String)))


def in_wubrg_order(name: str) -> pl.Expr:
    """MTGJSON's lists are alphabetical. A colour that is not one of the five goes last."""
    place = pl.element().replace_strict(list("WUBRG"), list("12345"), default="6")
    numbered = or_empty(name).list.eval(place + pl.element())
    return numbered.list.unique().list.sort().list.eval(pl.element().str.slice(1))


def stat_values(*names: str) -> list[pl.Expr]:
    plain_number = r"^([+-]?(?:\d+\.?\d*|\.\d+))$"
    texts = {name: pl.col(name).str.strip_chars().str.replace("−", "-", literal=True) for name in names}
    return [
        text.str.extract(plain_number).cast(pl.Float64, strict=False).alias(f"{name}_value")
        for name, text in texts.items()
    ]
