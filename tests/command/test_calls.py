import re

import pytest

TABLE = "name,a,b\nP,1,2\n"


@pytest.mark.parametrize("command", ["", "skyline", "ray", "overtakes", "judge"])
def test_help_has_an_example(cli, command):
    assert f"Examples:\n  mirante {command}" in cli(f"{command} --help").text


def test_the_version_names_the_vector_target(cli):
    assert re.fullmatch(r"mirante \d+\.\d+\.\d+ \(\w+\)\n", cli("--version").text)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("", ["skyline"]),
        ("skylin in", ["skylin", "skyline"]),
        ("judge hotel", ["hotels|dowsing|ride"]),
        ("skyline --min a", ["FILE"]),
        ("skyline in", ["--min"]),
        ("skyline in --min a --wat", ["--wat"]),
        ("skyline in in --min a", ["in"]),
        ("skyline in --min nam", ['"nam"', 'are "name"']),
        ("skyline in --min a --max A", ["both"]),
        ("skyline in --min a --top 0", ["--top"]),
        ("skyline in --min a --top 1 --top 2", ["twice"]),
        ("skyline in --min a --top 2 --ranks", ["--ranks"]),
        ("skyline in --min a --threads two", ["--threads"]),
        ("skyline in --min a --missing zero", ["worst|drop|error"]),
        ("skyline in --min a --order b=x,y", ["--order"]),
        ("skyline in --min a --order a", ["COL=A,B,C"]),
        ("skyline in --min a --order a=x,x", ["twice"]),
        ("skyline in --min a --delimiter ab", ["--delimiter"]),
        ("skyline in --min a --encoding klingon", ["--encoding"]),
        ("skyline in --min a -o out.parquet", [".parquet"]),
        ("skyline in --min a --format xlsx", ["-o"]),
        ("skyline absent --min a --plot out.png", ["--plot", ".svg"]),
        ("ray in", ["--from"]),
        ("ray in --from 0,0 --dir 1,0 --to 2,2", ["one of"]),
        ("ray in --from 0 --dir 1,0", ["--from"]),
        ("ray in --from nan,0 --dir 1,0", ["--from"]),
        ("ray in --from 0,0 --dir 0,-0", ["--dir", "zero"]),
        ("ray in --from 0,0 --to 1e200,0", ["--to"]),
        ("ray in --from 0,0 --dir 1,0 --range 3km", ["--range"]),
        ("ray in --from 0,0 --dir 1,0 --range -1", ["--range"]),
        ("ray in --from 0,0 --dir 1,0 --spread 90", ["--spread"]),
        ("ray in --from 0,0 --dir 1,0 --common", ["--rays"]),
        ("ray in --from 0,0 --dir 1,0 --box a,b", ["four"]),
        ("ray in --lat 91 --lon 0 --bearing 0", ["latitude"]),
        ("ray in --lat 1 --bearing 0", ["--lon"]),
        ("ray in --lat 1 --lon 1 --bearing 0 --range 3ft", ["nmi"]),
        ("overtakes in --at a", ["--time"]),
        ("overtakes in --checkpoints a,a", ["twice"]),
        ("overtakes in --every 1km", ["GPX"]),
        ("overtakes in in", ["GPX"]),
        ("overtakes in --show legs --keep a", ["--keep"]),
        ("overtakes in --checkpoints a,b --rider Q", ['"Q"', '"P"']),
    ],
)
def test_a_wrong_call_exits_2(cli, line, words):
    cli.refuses(2, words, line, TABLE)


def test_65_criteria_are_too_many(cli):
    names = ",".join(map(str, range(1, 66)))
    cli.refuses(2, ["64"], f"skyline in --no-header --min {names}", names)


def test_an_option_may_come_before_the_file(cli):
    assert cli("skyline --min a,b --max=name --order name=P in", TABLE).text == TABLE
