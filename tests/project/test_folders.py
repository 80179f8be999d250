"""Each folder includes only what docs/architecture.md allows it."""

import re

import pytest
from program import ROOT

USES = {
    "include/mirante": [],
    "src/core": ["core"],
    "src/skyline": ["core", "skyline"],
    "src/rays": ["core", "rays"],
    "src/overtakes": ["core", "overtakes"],
    "src/table": ["core", "table"],
    "src/formats": ["core", "table", "formats"],
    "src/plot": ["core", "plot"],
    "src/cli": ["core", "table", "formats", "plot", "cli"],
    "python": [],
    "postgres": [],
}


@pytest.mark.parametrize("folder", USES)
def test_a_folder_uses_only_what_it_may(folder):
    sources = "".join(path.read_text() for path in (ROOT / folder).rglob("*.[ch]pp"))
    used = set(re.findall(r'#include "(\w+)/', sources))
    assert used
    assert used <= {"mirante", *USES[folder]}
