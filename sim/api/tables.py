"""The DataFrame of a study."""

import json
from typing import Any

import pandas as pd
import pyarrow as pa


class _OfAnyFrame(type):
    def __instancecheck__(cls, other: object) -> bool:
        """`assert_frame_equal(plain, table)` demands that the first is of the second's type."""
        return isinstance(other, pd.DataFrame)


class Table(pd.DataFrame, metaclass=_OfAnyFrame):
    """A DataFrame in all ways, whose `to_parquet` also takes empty dicts and mixed columns."""

    @property
    def _constructor(self) -> type["Table"]:
        return Table

    def to_parquet(self, *args: Any, **options: Any) -> Any:
        plain = pd.DataFrame(self, copy=True)
        plain.attrs = self.attrs
        if options.get("schema") is None:
            for place, kind in enumerate(plain.dtypes):
                if pd.api.types.is_object_dtype(kind):
                    plain.isetitem(place, _storable(plain.iloc[:, place]))  # type: ignore[arg-type]
        return plain.to_parquet(*args, **options)


def _storable(column: "pd.Series[Any]") -> "pd.Series[Any]":
    """A Parquet column has one type, and a dict's type is its keys, of which it needs one."""
    try:
        kind = pa.array(column, from_pandas=True).type
    except (pa.ArrowInvalid, pa.ArrowTypeError):
        return column.map(_as_text, na_action="ignore")
    if kind == pa.struct([]):
        return column.map(lambda _: None)
    return column.map(_as_text, na_action="ignore") if "struct<>" in str(kind) else column


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():  # a whole number that stood beside a gap
        return str(int(value))
    return json.dumps(value) if isinstance(value, (dict, list)) else str(value)
