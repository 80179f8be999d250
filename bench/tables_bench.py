"""The whole skyline command on large CSV files, beside polars only reading them."""

import os
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl
import workloads
from measure import at_least, at_most, best, command, heading, require, row

import mirante

QUERY = ("--min", "distance,price", "--max", "stars")


def hotels(rows: int) -> pl.DataFrame:
    values = np.abs(workloads.hotel(np.random.default_rng(2026), rows)).astype(np.int64)
    frame = pl.DataFrame(values, ["distance", "price", "stars"])
    return frame.select(pl.format("hotel{}", pl.int_range(rows)).alias("name"), pl.all())


def main(folder: Path) -> None:
    frame = hotels(10_000_000)
    plain, other = folder / "plain.csv", folder / "other.csv"
    frame.write_csv(plain)
    threads = str(pl.thread_pool_size())
    peer, _ = best(partial(pl.read_csv, plain), 4)
    ours = command("skyline", plain, *QUERY, "--threads", threads, seconds=4)
    require(pl.read_csv(ours.output).equals(mirante.skyline(frame, ["distance", "price"], ["stars"])), "hotels")

    print(
        f"{os.path.getsize(plain) / 1e6:.0f} MB on {threads} threads: polars {peer:.3f} s, mirante {ours.seconds:.3f} s"
    )
    heading("1e7 hotels", "Measured", "Target")
    row("times as fast as polars reads them", *at_least(peer / ours.seconds, 1))
    row("MB from a pipe", *at_most(command("skyline", "-", *QUERY, pipe=plain).megabytes, 100))
    frame.head(1_000_000).write_csv(other)
    row("time over that of 1e6", *at_most(ours.seconds / command("skyline", other, *QUERY).seconds, 12))
    frame.write_csv(other, quote_style="always")
    row("every cell quoted, over plain", *at_most(command("skyline", other, *QUERY).seconds / ours.seconds, 2))
    frame.with_columns(pl.col("distance", "price") / 4).write_csv(other, separator=";", decimal_comma=True)
    row("decimal commas, over plain", *at_most(command("skyline", other, *QUERY).seconds / ours.seconds, 2))

    heading("--by on 3e6 hotels", "Rows kept", "Seconds", "MB")
    index = pl.int_range(pl.len())
    for name, group in {
        "3 groups": index % 3,
        "1e6 groups": index // 3,
        "1e6 groups, scattered": index % 1_000_000,
    }.items():
        frame.head(3_000_000).with_columns(city=group).write_csv(other)
        run = command("skyline", other, *QUERY, "--by", "city")
        row(name, run.output.count(b"\n") - 1, run.seconds, run.megabytes)

    heading("--plot on 1e6 hotels", "Measured", "Target")
    frame.head(1_000_000).write_csv(other)
    bare = command("skyline", other, *QUERY).seconds
    for picture in (folder / "hotels.svg", folder / "hotels.html"):
        row(
            f"{picture.suffix}: seconds added",
            *at_most(command("skyline", other, *QUERY, "--plot", picture).seconds - bare, 1),
        )
        row(f"{picture.suffix}: MB", *at_most(os.path.getsize(picture) / 1e6, 5))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
