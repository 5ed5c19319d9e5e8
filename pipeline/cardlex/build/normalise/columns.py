"""Conversions that several tables share."""

import polars as pl

_WUBRG = {color: position for position, color in enumerate("WUBRG")}


def to_date(text: pl.Expr) -> pl.Expr:
    return text.str.head(10).str.to_date("%Y-%m-%d", strict=False)


def or_empty(*names: str) -> pl.Expr:
    return pl.col(names).fill_null(pl.lit([], pl.List(pl.String)))


def in_wubrg_order(name: str) -> pl.Expr:
    """MTGJSON's lists are alphabetical. A colour that is not one of the five goes last."""
    color = pl.element()
    position = color.replace_strict(_WUBRG, default=len(_WUBRG), return_dtype=pl.Int8)
    return or_empty(name).list.unique().list.eval(color.sort_by(position, color))


def stat_values(*names: str) -> list[pl.Expr]:
    plain_number = r"^([+-]?(?:\d+\.?\d*|\.\d+))$"
    texts = {name: pl.col(name).str.strip_chars().str.replace("−", "-", literal=True) for name in names}
    return [
        text.str.extract(plain_number).cast(pl.Float64, strict=False).alias(f"{name}_value")
        for name, text in texts.items()
    ]
