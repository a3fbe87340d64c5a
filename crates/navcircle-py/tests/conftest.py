import pathlib

import pytest

from navcircle import Level, Rectangle, Wall


@pytest.fixture
def nav():
    """A room with a wall down its middle, round which a point walks 20 from (2, 1) to (18, 1)."""
    return Level().floor(Rectangle((0, 0), (20, 10))).obstacle(Wall([(10, 0), (10, 7)])).bake()


@pytest.fixture
def repository():
    return pathlib.Path(__file__).parents[3]


@pytest.fixture
def bridge():
    """A deck over a hall, with a way up at its right end."""
    hall = Level().floor(Rectangle((0, 0), (14, 8))).obstacle(Rectangle((8, 0), (10, 4)))
    deck = Level().floor(Rectangle((0, 0), (10, 4)))
    return hall.storey("deck", deck).join("ground", "deck", (10, 0), (10, 4)).bake()
