"""Guards chase the mouse pointer through a tile map. A click digs or fills a tile.

`python chase.py PICTURE.png` plays ten seconds by itself, and saves the last frame.
"""

import sys

import numpy as np
import pygame

import navcircle

TILE = 32
ROWS = """
....................
...#........#.......
...#..####..#..###..
...#.....#..#....#..
...####..#..###..#..
.........#.......#..
..#####..#####.###..
......#.............
......#.....#.......
"""

is_floor = np.array([list(row) for row in ROWS.split()]) == "."
nav = navcircle.Level().grid(is_floor, TILE).bake()
crowd = navcircle.Crowd()
for row in range(8):
    crowd.add(nav, (16, 16 + TILE * row), radius=8, speed=120)
snake = crowd.add(nav, (300, 16), radius=6, speed=100, links=[14] * 5)


def toggle(pixel: tuple[int, int]) -> None:
    column, row = pixel[0] // TILE, pixel[1] // TILE
    is_floor[row, column] ^= True
    nav.set_cells({(column, row): is_floor[row, column]}, TILE)


def draw(screen: pygame.Surface, prey: tuple[int, int]) -> None:
    screen.fill("ivory")
    for row, column in np.argwhere(~is_floor).tolist():
        screen.fill("midnightblue", (column * TILE, row * TILE, TILE, TILE))
    for position, state in zip(crowd.positions.tolist(), crowd.states, strict=True):
        pygame.draw.circle(screen, "seagreen" if state == "arrived" else "tomato", position, 8)
    pygame.draw.lines(screen, "purple", False, crowd.member(snake).joints.tolist(), 10)
    pygame.draw.circle(screen, "gold", prey, 6)


def play(picture: str | None) -> None:
    pygame.init()
    screen = pygame.display.set_mode((is_floor.shape[1] * TILE, is_floor.shape[0] * TILE))
    clock, refresher = pygame.time.Clock(), navcircle.Refresher()
    for _ in range(600 if picture else sys.maxsize):
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return
            if event.type == pygame.MOUSEBUTTONDOWN:
                toggle(event.pos)
        prey = (500, 150) if picture else pygame.mouse.get_pos()
        for guard in crowd.ids.tolist():
            crowd.set_goal(guard, navcircle.InRange(prey, 24))
        refresher.update(nav)
        crowd.step(nav, 1 / 60)
        draw(screen, prey)
        pygame.display.flip()
        clock.tick(0 if picture else 60)
    if picture:
        pygame.image.save(screen, picture)


if __name__ == "__main__":
    play(sys.argv[1] if len(sys.argv) > 1 else None)
