"""The scene of src/main.rs, in Python."""

import sys
from time import perf_counter

import numpy as np

import navcircle
from navcircle import Disc


def mix(digest: int, data: bytes) -> int:
    for byte in data:
        digest = (digest ^ byte) * 16777619 & 0xFFFFFFFF
    return digest


nav, count = navcircle.open(sys.argv[1]).bake(), int(sys.argv[2])
left, top, right, bottom = nav.bounds
home = nav.nearest_point(((left + right) / 2, (top + bottom) / 2), 1)
assert home
places = np.array([nav.random_point(home, 1, seed=seed) for seed in range(count)])
nav.add_obstacle(Disc(places[0], 2))
nav.dig(Disc(places[1], 4))
nav.paint("mud", Disc(places[2], 6))
nav.prepare(0.5)
digest = mix(2166136261, nav.to_bytes())

for shift in range(1, 21):
    goals = np.roll(places, -shift, axis=0)
    start = perf_counter()
    lengths = nav.lengths(places, goals, 0.5, threads=1)
    print("batch", perf_counter() - start)
    digest = mix(digest, lengths.tobytes())

crowd = navcircle.Crowd()
for index, (place, goal) in enumerate(zip(places, np.roll(places, -1, axis=0), strict=True)):
    if index == 1:
        crowd.add(nav, place, goal, radius=0.5, speed=4, costs={"mud": 3})
    else:
        crowd.add(nav, place, goal, radius=0.5, speed=4, links=[] if index else [1, 1, 1])
crowd.order(crowd.ids[2:11], home, formation="box")
for _ in range(120):
    start = perf_counter()
    crowd.step(nav, 1 / 30)
    positions = crowd.positions
    print("step", perf_counter() - start)
    digest = mix(digest, positions.tobytes())
print(f"hash {mix(digest, crowd.to_bytes()):08x}")
