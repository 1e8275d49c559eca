"""Rows from Parquet, in which the Hugging Face hub stores its data sets."""

import datetime
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path

from closeread.datasets.rows import Row, brief
from closeread.errors import InputError, require_extra
from closeread.limits import check_file_size

PARQUET = "PAR1\x15"  # the signature, and the start of a page's header
_BATCH = 32  # rows. A long text that is stored once is spelled out in each of them.


def parquet_rows(path: Path) -> Iterator[Row]:
    require_extra("parquet", f"{path}: reading Parquet", "pyarrow")
    from pyarrow import ArrowException, parquet

    try:
        with parquet.ParquetFile(path) as file:
            names = file.schema_arrow.names
            if repeated := [name for name in names if names.count(name) > 1]:
                raise InputError(f"{path}: two columns are named {brief(repeated[0])}; rename one")
            for group in map(file.metadata.row_group, range(file.num_row_groups)):
                check_file_size(group.total_byte_size, f"a row group of {path}")
            batches = file.iter_batches(_BATCH, use_threads=False)
            records = (record for batch in batches for record in batch.to_pylist())
            for number, record in enumerate(records):
                cells = {name: _as_in_json(value) for name, value in record.items()}
                yield Row(cells=cells, number=number, place=f"{path}, row {number + 1}")
    except InputError:
        raise
    except (ArrowException, OSError, ValueError, OverflowError) as error:
        raise InputError(f"{path} is a damaged or incomplete Parquet file ({error})") from error


def _as_in_json(value: object) -> object:
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat().removesuffix("T00:00:00")
    if isinstance(value, Decimal):
        return str(value)
    return None if value != value else value  # pandas writes NaN for a missing value
