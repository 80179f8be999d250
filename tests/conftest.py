import pytest
from program import Program


@pytest.fixture
def cli(tmp_path):
    return Program(tmp_path)
