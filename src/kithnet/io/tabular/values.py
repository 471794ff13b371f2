"""Read a column of text as numbers, dates or truth values, however they are spelled."""

import polars as pl

from kithnet.errors import InputError
from kithnet.io.tabular.cells import NO_VALUE

_TRUTH = {"true": "1", "yes": "1", "y": "1", "t": "1", "false": "0", "no": "0", "n": "0", "f": "0"}
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_DATE = (
    r"^(?:[a-z]{3,9}\.?,? )??(?<a>\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?(?<mark>[-/. ]+)"
    r"(?<b>\d{1,2}|[a-z]{3,9})(?:st|nd|rd|th)?[-/., ]+(?<c>\d{1,4})"
    r"(?:(?:t|,? +(?:at )?)(?<hour>\d\d?):(?<minute>\d\d)"
    r"(?::(?<second>\d\d(?:[.,]\d+)?))? ?(?<half>[ap]m)?"
    r" ?(?:z|utc|gmt)?(?:(?<sign>[-+])(?<hours>\d\d):?(?<minutes>\d\d)?)?(?: \([a-z]+\))?)?$"
)
_SERIAL_EPOCH = 25569  # spreadsheets count days, and this is 1 January 1970


class UnreadableError(InputError):
    """One value of a column is not of the kind that the condition needs."""

    def __init__(self, position: int, cause: str) -> None:
        super().__init__(cause)
        self.position = position


def as_numbers(texts: pl.Series) -> pl.Series:
    """Numbers with a decimal point or comma and any grouping; true and false count as 1 and 0."""
    texts = _present(texts).replace(_TRUTH)
    if (whole := texts.cast(pl.Int64, strict=False)).null_count() == texts.null_count():
        return whole
    texts = texts.str.replace_all(r"[ '\u2019]", "").str.replace("\u2212", "-")
    point, comma = _decimals(texts, ".", ","), _decimals(texts, ",", ".")
    if point.null_count() == comma.null_count() == texts.null_count():
        grouped = texts.str.contains(",") | (not texts.str.contains(".", literal=True).all())
        unclear = (point != comma) & grouped
        _refuse(texts, unclear, "which could be in thousands or decimals; use REPLACE and CAST")
    numbers = min(point, comma, key=pl.Series.null_count)
    _refuse(texts, numbers.is_null(), "which is not a number")
    return numbers


def as_dates(texts: pl.Series, day_first: bool | None) -> pl.Series:
    """Dates and times, in UTC where they have a zone; or counts from 1970; or a sheet's days."""
    texts = _present(texts)
    numbers = texts.str.replace(",", ".").cast(pl.Float64, strict=False)
    if numbers.null_count() == texts.null_count():
        dates = _counted_dates(numbers, texts)
    else:
        parts = (
            texts.str.replace(r"^\d\d?:", "1970-01-01 $0").str.extract_groups(_DATE).struct.unnest()
        )
        by_day, by_month = _spelled_dates(parts, True), _spelled_dates(parts, False)
        if day_first is None and by_day.null_count() == by_month.null_count():
            unclear = (by_day != by_month) & (parts["mark"] != ".")
            _refuse(texts, unclear, "which could be two dates; give --day-first or --month-first")
        either = min(by_day, by_month, key=pl.Series.null_count)
        dates = either if day_first is None else by_day if day_first else by_month
    _refuse(texts, dates.is_null(), "which is not a date")
    return dates


def _present(texts: pl.Series) -> pl.Series:
    """Lower case, plain digits, and null for each way of writing that there is no value."""
    texts = texts.str.normalize("NFKC").str.to_lowercase()
    return texts.set(texts.str.contains(f"^(?:{NO_VALUE.pattern})$").fill_null(False), None)


def _refuse(texts: pl.Series, bad: pl.Series, cause: str) -> None:
    for position in (bad & texts.is_not_null()).arg_true().head(1):
        raise UnreadableError(position, cause)


def _decimals(texts: pl.Series, point: str, group: str) -> pl.Series:
    grouped = texts.str.contains(rf"^[-+]?[1-9]\d{{0,2}}(\{group}\d{{3}})+(\{point}\d*)?$")
    plain = texts.str.replace_all(group, "", literal=True).str.replace(point, ".", literal=True)
    wrong = texts.str.contains(group, literal=True) & ~grouped
    return plain.cast(pl.Float64, strict=False).set(wrong.fill_null(False), None)


def _counted_dates(numbers: pl.Series, texts: pl.Series) -> pl.Series:
    low, high = (float(bound or 0) for bound in (numbers.quantile(0), numbers.quantile(1)))
    if low >= 19000101 and high <= 21001231:
        return texts.str.to_datetime("%Y%m%d", time_unit="us", strict=False)
    if low >= 20_000 and high <= 80_000:
        return (((numbers - _SERIAL_EPOCH) * 86_400).round() * 1e6).cast(pl.Int64).cast(pl.Datetime)
    per_second = next((unit for unit in (1, 1e3, 1e6, 1e9) if 3e8 <= high / unit < 5e9), None)
    if per_second is None:
        return pl.Series([None] * len(numbers), dtype=pl.Datetime("us"))
    return (numbers * (1e6 / per_second)).cast(pl.Int64, strict=False).cast(pl.Datetime("us"))


def _spelled_dates(parts: pl.DataFrame, day_first: bool) -> pl.Series:
    """Dates from the pieces that `_DATE` finds. `day_first` settles only what nothing else does."""
    a, b, c = pl.col("a"), pl.col("b"), pl.col("c")
    year_first = a.str.contains(r"^\d{4}$")
    month_first = a.str.contains("^[a-z]") | (
        b.str.contains(r"^\d") & ~year_first & (not day_first)
    )
    year = pl.when(year_first).then(a).otherwise(c).cast(pl.Int32, strict=False)
    year = pl.when(year < 69).then(year + 2000).when(year < 100).then(year + 1900).otherwise(year)
    month = pl.when(month_first).then(a).otherwise(b).str.head(3)
    month = month.replace(_MONTHS, [str(number) for number in range(1, 13)])
    day = pl.when(year_first).then(c).when(month_first).then(b).otherwise(a)
    date = pl.format("{}-{}-{}", year, month, day).str.to_datetime("%Y-%m-%d", strict=False)

    def number(name: str) -> pl.Expr:
        return pl.col(name).str.replace(",", ".").cast(pl.Float64, strict=False).fill_null(0)

    half = pl.col("half")
    hour = pl.when(half.is_null()).then(number("hour")).otherwise(number("hour") % 12)
    hour += (half == "pm").fill_null(False).cast(pl.Int32) * 12
    sign = pl.when(pl.col("sign") == "-").then(-1).otherwise(1)
    zone = sign * (number("hours") * 60 + number("minutes"))
    seconds = (hour * 60 + number("minute") - zone) * 60 + number("second")
    time = pl.duration(microseconds=(seconds * 1e6).round().cast(pl.Int64))
    return parts.select(date + time).to_series()
