import random

import pytest

HOTELS = "name,city,price,stars\nA,Rio,160,4\nB,rio ,160,3\nC,Rio,,5\nD,Faro,200,2\nE,Rio,160,4\n"
QUERY = "skyline in --min price --max stars"


@pytest.mark.parametrize(
    ("options", "columns", "expected"),
    [
        ("", ["name"], ["A", "C", "E"]),
        ("--missing drop --distinct --row-numbers", ["row"], ["1"]),
        ("--by city", ["name"], ["A", "C", "D", "E"]),
        ("--ranks", ["rank"], ["1", "2", "1", "3", "1"]),
        ("--ranks --by city --missing drop --distinct", ["name", "rank"], ["A 1", "B 2", "D 1"]),
        ("--why --distinct", ["name", "dominated_by"], ["A ", "B 1", "C ", "D 1"]),
        ("--top 4 --why", ["name", "rank", "dominated_by"], ["A 1 ", "C 1 ", "E 1 ", "B 2 1"]),
        ("--top 1 --by city", ["name"], ["A", "D"]),
    ],
)
def test_options_combine(cli, options, columns, expected):
    assert cli(f"{QUERY} {options}", HOTELS).columns(*columns) == expected


def test_added_columns_come_last_and_give_way(cli):
    answer = cli("skyline in --min rank --why --ranks --row-numbers", "rank,rank_,row\n1,2,3\n")
    assert answer.text == "rank,rank_,row,row_,rank__,dominated_by\n1,2,3,1,1,\n"


def test_a_missing_value_is_noted_or_stops_the_run(cli):
    assert "1 missing value" in cli(QUERY, HOTELS).notes
    assert "dropped 1 row" in cli(f"{QUERY} --missing drop", HOTELS).notes
    assert cli(f"{QUERY} --quiet", HOTELS).notes == ""
    cli.refuses(1, ["in:4:", "price", "missing"], f"{QUERY} --missing error", HOTELS)


def test_categories_match_as_column_names_do(cli):
    table = "id,meal\np,None\nq, MEIA pensao\nr,\ns,NA\n"
    query = "skyline in --max meal --order 'meal=None,Meia_Pensão' --ranks"
    assert cli(query, table).column("rank") == ["2", "1", "3", "3"]
    cli.refuses(1, ["in:6:", '"Full"', "--order"], query, table + "t,Full\n")


def test_a_long_table_streams_to_the_answer_of_brute_force(cli):
    rng = random.Random(1)
    rows = [(rng.randrange(900), rng.randrange(40), rng.randrange(40)) for _ in range(250_000)]
    least = {}
    for group, a, b in rows:
        least[group, a] = min(b, least.get((group, a), b))
    front = {(g, a, b) for (g, a), b in least.items() if all(least.get((g, lower), 99) > b for lower in range(a))}
    expected = [str(number) for number, row in enumerate(rows, 1) if row in front]
    table = "note,g,a,b\n" + "".join(f'"some\nwords",{g},{a},{b}\n' for g, a, b in rows)
    for threads in (1, 3):
        assert cli(f"skyline - --min a,b --by g --row-numbers --threads {threads}", table).column("row") == expected
