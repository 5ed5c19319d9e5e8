"""Conversions that several tables share."""

import polars as pl

_WUBRG = list("WUBRG")


def to_date(text: pl.Expr) -> pl.Expr:
    return text.str.head(10).str.to_date("%Y-%m-%d", strict=False)


def or_empty(*names: str) -> pl.Expr:
    return pl.col(names).fill_null(pl.lit([], pl.List(pl.String)))


def in_wubrg_order(name: str) -> pl.Expr:
    """MTGJSON's lists are alphabetical. A colour that is not one of the five goes last."""
    colors = or_empty(name)
    known = pl.lit(_WUBRG, pl.List(pl.String))
    in_order = pl.concat_list(pl.when(colors.list.contains(color)).then(pl.lit(color)) for color in _WUBRG)
    others = colors.list.set_difference(known).list.sort()
    return pl.concat_list(in_order.list.drop_nulls(), others).alias(name)


def stat_values(*names: str) -> list[pl.Expr]:
    plain_number = r"^([+-]?(?:\d+\.?\d*|\.\d+))$"
    texts = {name: pl.col(name).str.strip_chars().str.replace("−", "-", literal=True) for name in names}
    return [
        text.str.extract(plain_number).cast(pl.Float64, strict=False).alias(f"{name}_value")
        for name, text in texts.items()
    ]
