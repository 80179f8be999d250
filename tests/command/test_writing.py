import json
import time
import unicodedata

import openpyxl
import pytest

TABLE = 'name;price;zip;when\n=1+1;R$ 1.160,50;021;9:05\n"@a\tb";NA;-5;-0:30\n'
QUERY = "skyline in --min price,when"


def test_csv_and_tsv_keep_cells_as_typed(cli):
    assert cli(QUERY, TABLE).text == 'name,price,zip,when\n=1+1,"R$ 1.160,50",021,9:05\n@a\tb,NA,-5,-0:30\n'
    assert cli(f"{QUERY} --format tsv", TABLE).text == TABLE.replace(";", "\t")


def test_json_has_numbers_where_the_command_read_or_made_them(cli):
    expected = [
        {"name": "=1+1", "price": 1160.5, "zip": "021", "when": "9:05", "rank": 1, "dominated_by": None},
        {"name": "@a\tb", "price": None, "zip": "-5", "when": "-0:30", "rank": 1, "dominated_by": None},
    ]
    assert json.loads(cli(f"{QUERY} --ranks --why --format json", TABLE).text) == expected
    cli(f"{QUERY} --ranks --why -o out.jsonl", TABLE)
    assert list(map(json.loads, (cli.folder / "out.jsonl").read_text().splitlines())) == expected
    assert json.loads(cli("skyline in --min a --format json", "a\n").text) == []
    assert json.loads(cli("skyline in --max a --format json", f"a\n{2**63 - 1}\n").text) == [{"a": 2**63 - 1}]


def test_json_does_not_guess_a_number_that_csv_can_leave_as_typed(cli):
    assert cli("skyline in --min a", "a;b\n1.200;x\n").column("a") == ["1.200"]
    cli.refuses(1, ["--decimal"], "skyline in --min a --format json", "a;b\n1.200;x\n")


def test_a_workbook_gets_strings_and_never_formulas(cli):
    cli(f"{QUERY} -o out.xlsx", TABLE)
    first = openpyxl.load_workbook(cli.folder / "out.xlsx").active[2]
    assert [(cell.value, cell.data_type) for cell in first] == [
        ("=1+1", "s"),
        (1160.5, "n"),
        ("021", "s"),
        ("9:05", "s"),
    ]


def test_formulas_are_escaped_in_a_file_and_not_in_a_pipe(cli):
    assert "2 cells" in cli(f"{QUERY} -o out.csv", TABLE).notes
    assert (cli.folder / "out.csv").read_text().splitlines()[1:] == [
        '\'=1+1,"R$ 1.160,50",021,9:05',
        "'@a\tb,NA,-5,-0:30",
    ]
    cli(f"{QUERY} -o out.csv --formulas keep", TABLE)
    assert (cli.folder / "out.csv").read_text() == cli(QUERY, TABLE).text


def test_the_output_may_be_the_input(cli):
    path = cli.save("both.csv", "a\n2\n1\n")
    path.chmod(0o600)
    cli("skyline both.csv --min a -o both.csv")
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("a\n1\n", 0o600)


@pytest.mark.parametrize("width", [30, 80])
def test_a_terminal_gets_an_aligned_table_that_fits(cli, width):
    cli.save("in", f"name,a\n東京,1\n\x1b[2Jevil,1\n{'long ' * 40},1\n")
    lines = cli.on_a_terminal("mirante skyline in --min a", width, NO_COLOR="1").splitlines()
    widths = {sum(2 if unicodedata.east_asian_width(c) == "W" else 1 for c in line) for line in lines}
    assert (len(lines), len(widths)) == (4, 1)
    assert max(widths) <= width
    assert "\x1b" not in "".join(lines)
    assert cli.on_a_terminal("mirante skyline in --min a", width).startswith("\x1b[1m")


def test_computed_numbers_are_rounded_only_on_a_terminal(cli):
    assert cli("ray in --from 0,0 --dir 1,1", "wkt\nPOINT(1 1)\n").column("distance") == [str(2**0.5)]
    assert " 1.414214 " in cli.on_a_terminal("mirante ray in --from 0,0 --dir 1,1")


@pytest.mark.slow
def test_long_work_shows_progress_on_a_terminal(cli):
    def slowly(pipe):
        pipe.write(b"a\n")
        for _ in range(3):
            pipe.write(b"NA\n" * 1_000_000 + b"1\n")
            time.sleep(0.7)

    assert "mirante: reading" in cli.on_a_terminal("mirante skyline - --min a --threads 1", feed=slowly)
