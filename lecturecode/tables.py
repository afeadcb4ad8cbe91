"""Read a table of your own from a CSV file, or learn what stands in the way."""

import csv
import math
import re
import unicodedata
import warnings
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

# In a column of numbers these can only mean a gap. Among words, "NA" may be Namibia.
GAPS = {"", "nan", "na", "n/a", "#n/a", "null", "none"}
MOST_RARE = 0.25  # the share of rows that may be left out for having a rare label


def tidy(word: str) -> str:
    """Give a word one spelling, whatever its spaces, case or way of storing accents."""
    return " ".join(unicodedata.normalize("NFKC", word).split()).casefold()


def tidy_words(table: pd.DataFrame) -> pd.DataFrame:
    """Spell a table of words as `read_table` does, so that new rows match those learnt from."""
    words = table.astype(object).map(lambda word: tidy(str(word)), na_action="ignore")
    return words.astype(object).mask(words.isna() | (words == ""))


def read_rows(path: str | Path, sep: str, encoding: str) -> dict[int, list[str]]:
    """Return the rows that are not blank, by the number of the line on which each starts."""
    rows, line = {}, 1
    path = Path(path).expanduser().absolute()  # so that an error says where we looked
    if path.suffix.lower() in {".xlsx", ".xls", ".ods", ".numbers"}:
        raise ValueError(f'{path.name} is a workbook. In your spreadsheet, save it as "CSV UTF-8".')
    with path.open(encoding=encoding, newline="") as file:
        reader = csv.reader(file, delimiter=sep, skipinitialspace=True, strict=True)
        try:
            for fields in reader:
                if "".join(fields).strip():
                    rows[line] = fields
                line = reader.line_num + 1
        except UnicodeError:
            raise ValueError(
                f"The file is not {encoding.removesuffix('-sig')} text. "
                'Save it as "CSV UTF-8", or give its encoding, which on Windows is often '
                '"cp1252" or "utf-16".'
            ) from None
        except csv.Error as error:
            raise ValueError(f"Check sep, and the quotes in line {line}: {error}.") from None
    return rows


def read_columns(rows: dict[int, list[str]], names: Sequence[str]) -> pd.DataFrame:
    """Find each name in the first row, and return the text beneath it."""
    if len(rows) < 2:
        raise ValueError("The file has no rows beneath a header.")
    first, *lines = rows
    header = [tidy(heading) for heading in rows[first]]
    for name in names:
        if tidy(name) not in header:
            raise ValueError(
                f"No column is called {name!r}. Line {first} reads {rows[first]}: "
                "check the spelling, sep, and skiprows for lines above the header."
            )
        if header.count(tidy(name)) > 1:
            raise ValueError(f"More than one column is called {name!r}. Rename one.")
    width = max(i for i, heading in enumerate(header, 1) if heading)
    for line in lines:
        if len(rows[line]) < width or "".join(rows[line][len(header) :]).strip():
            raise ValueError(
                f"The header has {len(header)} fields, but line {line} has {len(rows[line])}. "
                "Look there for a stray or missing separator, or a note to delete."
            )
    places = {name: header.index(tidy(name)) for name in names}
    return pd.DataFrame({name: [rows[n][i] for n in lines] for name, i in places.items()}, lines)


def remedy(text: str, thousands: str) -> str:
    """Say what to do about an entry that should be a number."""
    if not re.search(r"\d", text):
        return "If it means a gap, add it to na_values. If the column holds words, list it there."
    if re.search(r"[^-+\d.,' ]|^\d+([-.])\d\d?\1\d", text):
        return (
            "If the column holds dates, or has a unit such as € or %, format it as plain numbers "
            "in your spreadsheet, and save it again. Otherwise mend the cell."
        )
    misplaced = thousands and thousands in text
    rule = "A thousands mark is followed by three digits. " if misplaced else ""
    return f"{rule}Change those marks, or mend the cell."


def to_numbers(column: pd.Series, decimal: str, thousands: str, gaps: set[str]) -> list[float]:
    """Convert a column, and refuse any entry that does not follow the stated marks."""
    point, comma = re.escape(decimal), re.escape(thousands)
    whole = rf"(\d+|[1-9]\d{{0,2}}({comma}\d{{3}})+)" if thousands else r"\d+"
    form = re.compile(rf"[-+]?({whole}({point}\d*)?|{point}\d+)([eE][-+]?\d+)?")
    values = []
    for line, entry in column.items():
        text = " ".join(entry.split()).replace("\N{MINUS SIGN}", "-")
        if tidy(text) in gaps:
            values.append(math.nan)
        elif form.fullmatch(text):
            values.append(float(text.replace(thousands, "").replace(decimal, ".")))
        else:
            raise ValueError(
                f"In line {line}, {column.name!r} is {entry!r}, which is not a number with "
                f"decimal={decimal!r} and thousands={thousands!r}. {remedy(text, thousands)}"
            )
    return values


def usable(y: pd.Series, fewest: int) -> pd.Series:
    """Mark the rows that have a label, and one that is common enough. Warn of the others."""
    keep = y.map(y.value_counts()) >= fewest
    if keep.sum() < (1 - MOST_RARE) * y.count():
        raise ValueError(
            f"{y.name!r} has {y.nunique()} different values in {y.count()} rows, and too many are "
            f"in fewer than {fewest} rows to serve as classes. Merge the rare ones. Or, if it is "
            "a quantity, predict it as a number: list it among the numbers, and leave out fewest."
        )
    if y[keep].nunique() < 2:
        raise ValueError(
            f"{y.name!r} needs two or more different labels, each in {fewest} or more rows."
        )
    if not keep.all():
        others = y[~keep].dropna().tolist()
        rare = f" or a rare one, such as {others[0]!r}" if others else ""
        warnings.warn(
            f"Left out {(~keep).sum()} of {len(y)} rows, which have no label{rare}. "
            f"The first is line {keep.idxmin()}.",
            stacklevel=3,
        )
    return keep


def read_table(
    path: str | Path,
    numbers: Sequence[str],
    words: Sequence[str],
    label: str,
    *,
    sep: str = ",",
    decimal: str = ".",
    thousands: str = "",
    na_values: Sequence[str] = (),
    skiprows: int = 0,
    encoding: str = "utf-8-sig",
    fewest: int = 1,
) -> tuple[pd.DataFrame, pd.Series]:
    """Read the named columns of a CSV file. Nothing about its format is guessed.

    Case and stray spaces do not matter in headings, words or labels. Rows with no label are
    left out, with a warning.

    Args:
        path: The file.
        numbers: The headings of the columns that hold numbers.
        words: The headings of the columns that hold categories.
        label: The heading of the column to predict. It is read as words, unless it is also
            among `numbers`. It is never part of X.
        sep: The character between fields.
        decimal: The decimal mark.
        thousands: The mark between groups of three digits, if there is one.
        na_values: Entries that mean a gap. An empty cell always does, and among numbers so do
            NaN, NA, n/a, #N/A, null and None.
        skiprows: How many lines stand above the header.
        encoding: How the text is stored. By default, UTF-8.
        fewest: Leave out, with a warning, any class that has fewer rows than this. If
            that would cost over a quarter of the rows, it is an error.

    Returns:
        The features X and the labels y, indexed by line number. Words are in lower case, and
        gaps are NaN.

    Raises:
        ValueError: If the file does not fit the description. The message says where.
    """
    if any(isinstance(names, str) for names in (numbers, words, na_values)):
        raise ValueError('numbers, words and na_values are lists: write ["age"], not "age".')
    if len(sep) != 1 or len(decimal) != 1 or decimal == thousands:
        raise ValueError("sep and decimal are one character each, and thousands is not decimal.")
    features = [name for name in (*numbers, *words) if tidy(name) != tidy(label)]
    if not features or len(set(map(tidy, features))) < len(features):
        raise ValueError("Name at least one column besides the label, and name each only once.")

    rows = {n: row for n, row in read_rows(path, sep, encoding).items() if n > skiprows}
    table = read_columns(rows, [*features, label])
    gaps = {"", *(tidy(str(entry)) for entry in na_values)}
    for name in table:
        if tidy(name) in map(tidy, numbers):
            table[name] = to_numbers(table[name], decimal, thousands, gaps | GAPS)
        else:
            column = table[name].map(tidy).astype(object)
            table[name] = column.mask(column.isin(gaps))
    table = table[usable(table[label], fewest)]
    return table[features], table[label]
