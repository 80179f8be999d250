import json
import types

import numpy as np
import pandas as pd
import pytest
from program import EXAMPLES

import mirante


def test_rays_give_the_command_lines_answers(cli):
    rng = np.random.default_rng(2)
    boxes, rays = rng.integers(0, 12, (15, 4)), rng.integers(1, 12, (60, 4)) * [1, 1, 1, -1]
    pd.DataFrame(boxes, columns=["x1", "y1", "x2", "y2"]).to_csv(cli.folder / "boxes.csv")
    scene = mirante.Scene.from_boxes(boxes)

    table = pd.DataFrame(rays, columns=["x", "y", "dx", "dy"]).to_csv()
    offsets, index, distance = scene.all_hits(rays[:, :2], rays[:, 2:], range=4, beyond=True)
    answer = cli("ray boxes.csv --rays in --range 4 --beyond", table)
    assert answer.columns("ray", "row") == [
        f"{ray + 1} {hit + 1}" for ray in range(60) for hit in index[offsets[ray] : offsets[ray + 1]]
    ]
    assert list(map(float, answer.column("distance"))) == distance.tolist()

    first, _ = scene.first_hits(rays[:, :2], rays[:, 2:])
    assert cli("ray boxes.csv --rays in --first", table).column("row") == [str(hit + 1) for hit in first if hit >= 0]
    blocked = scene.blocked(rays[:, :2], rays[:, 2:], beyond=True)
    answer = cli("ray boxes.csv --rays in --first --beyond", table.replace("dx,dy", "to_x,to_y"))
    assert answer.column("ray") == [str(ray + 1) for ray in np.flatnonzero(blocked)]


def test_a_bearing_gives_the_command_lines_answer(cli):
    islands = json.loads((EXAMPLES / "islands.geojson").read_text())
    answer = cli(f"ray {EXAMPLES}/islands.geojson --lat -17 --lon 178.7 --bearing 80")
    assert answer.column("name") == ["Near Island", "Atoll", "reef"]
    wrapped = [types.SimpleNamespace(__geo_interface__=feature["geometry"]) for feature in islands["features"]]
    for shapes in (islands, types.SimpleNamespace(__geo_interface__=islands), iter(wrapped)):
        index, metres = mirante.Scene.from_shapes(shapes).along_bearing(-17, 178.7, 80)
        assert (index.tolist(), metres.tolist()) == ([0, 1, 2], list(map(float, answer.column("distance"))))


def test_nothing_is_a_fine_scene_and_a_fine_batch():
    scene = mirante.Scene.from_shapes([])
    assert scene.first_hits([0, 0], [1, 0])[0].tolist() == [-1]
    assert scene.all_hits(np.empty((0, 2)), [1, 0])[0].tolist() == [0]


TIMES = pd.DataFrame(np.random.default_rng(5).integers(1, 9, (40, 4)).cumsum(axis=1)).mask(lambda frame: frame % 7 == 0)


@pytest.mark.parametrize(
    "times",
    [
        TIMES,
        TIMES.astype("UInt8"),
        TIMES.to_numpy() - 15.5,
        TIMES.to_numpy("f4"),
        TIMES.to_numpy().astype("m8[s]"),
        TIMES.to_numpy().astype("M8[ms]"),
        np.ma.masked_array(TIMES.fillna(0).to_numpy("u8") + np.uint64(2**63 - 15), TIMES.isna()),
    ],
    ids=range(7),
)
def test_a_race_gives_the_command_lines_answers(cli, times):
    race = mirante.overtakes(times)
    query, table = "overtakes in --id name --checkpoints 0,1,2,3", TIMES.to_csv(index_label="name")
    riders = cli(query, table).columns("rider", "place", "passed", "passed_by")
    assert set(riders) == {f"{i} {race.places[i]} {race.passed[i]} {race.passed_by[i]}" for i in range(40)}
    assert cli(f"{query} --show legs", table).column("passes") == list(map(str, race.per_leg))
    passes = cli(f"{query} --show passes --rider 3", table).table[1:]
    assert race.passes(3).tolist() == [tuple(map(int, row)) for row in passes] != []
