import math
import pickle
import runpy

import numpy as np
import pygame
import pytest
from pytest import approx

import navcircle
from navcircle import Chain, Crowd, Driver, InRange, Pose, Rectangle, Velocity, Walker


def run(crowd, nav, steps):
    for _ in range(steps):
        crowd.step(nav, 0.1)


def test_a_walker_leads_a_chain(nav):
    snake = Chain((5, 1), (1, 0), [1, 1, 1], half_width=0.2)
    walker = Walker(nav.path((5, 1), (18, 1), snake.safe_radius), speed=2)
    assert walker.replan(nav, (18, 2), snake.safe_radius).route == "rerouted"
    assert walker.lead(snake, 100) == (18, 2) and walker.has_arrived
    assert np.hypot(*np.diff(snake.joints, axis=0).T) == approx(1)
    assert snake.hits_disc(snake.joints[-1], 0.1) == 2 and snake.hits_chain(snake) is None


def test_bodies_and_vehicles(nav):
    way = nav.body_path((5, 3), (15, 3), half_width=0.3, links=[1, 1, 1])
    assert way.joints_at(way.head.length)[0] == approx((15, 3))
    car = {"radius": 0.4, "turning_radius": 2}
    start, goal = Pose((3, 2), (1, 0)), Pose((3, 6), (-1, 0))
    assert nav.vehicle_path(start, goal, **car).length == approx(2 * math.pi)
    driver = Driver(start, speed=1, **car)
    assert driver.replan(nav, goal) and driver.advance(10) == approx((3, 6))
    assert driver.path.length == approx(2 * math.pi)


def test_any_container_will_do(nav):
    crowd = Crowd()
    selected = {crowd.add(nav, (x, 2), radius=0.4, speed=3) for x in (2, 3)}
    crowd.order(selected, (15, 1))
    nav.set_cells([((0, 0), True)], 2, origin=(9, 0))
    crowd = Crowd.from_bytes(bytearray(crowd.to_bytes()))
    run(crowd, nav, 60)
    assert crowd.states == ["arrived"] * 2 and crowd.positions[:, 0].min() > 13
    assert selected.pop() in crowd and None not in crowd


def test_a_saved_crowd_carries_out_its_order(nav):
    crowd = Crowd()
    for x in range(2, 6):
        crowd.add(nav, (x, 2), radius=0.4, speed=3)
    crowd.order(crowd.ids, (15, 4), formation="line", facing=(1, 0))
    copy = pickle.loads(pickle.dumps(crowd))
    run(crowd, nav, 200)
    run(copy, nav, 200)
    assert crowd.states == ["arrived"] * 4
    assert crowd.positions[:, 0] == approx(15, abs=0.4)
    assert np.array_equal(crowd.positions, copy.positions)


def test_goals(nav):
    crowd = Crowd()
    player = crowd.add(nav, (12, 2), Velocity((1, 0)), radius=0.4, speed=3)
    goals = InRange(player, 1), InRange(Rectangle((0, 9), (5, 10)), 1), (50, 50)
    guard, archer, lost = (crowd.add(nav, (2, 2), it, radius=0.4, speed=3) for it in goals)
    crowd.set_options(nav, guard, speed=5)
    run(crowd, nav, 150)
    assert crowd.member(player).position[0] == approx(19.6, abs=0.01)
    assert math.dist(crowd.member(guard).position, crowd.member(player).position) < 1.9
    assert crowd.member(archer).position[1] > 7.5
    assert crowd.member(lost)[:2] == ("no_path", "goal_blocked")
    crowd.remove(lost)
    assert lost not in crowd and len(crowd) == 3
    with pytest.raises(navcircle.Error, match="removed"):
        crowd.member(lost)


def test_members_stand_above_each_other(bridge):
    crowd = Crowd()
    goals = (3, 2, 0), (3, 2, 1), InRange(Rectangle((0, 0), (1, 1)), 0.2, storey=1)
    for y, goal in enumerate(goals):
        crowd.add(bridge, (12, 2 + y), goal, radius=0.4, speed=3)
    run(crowd, bridge, 100)
    assert crowd.storeys.tolist() == [0, 1, 1] and crowd.states == ["arrived"] * 3
    assert crowd.positions[0] == approx(crowd.positions[1], abs=0.05)


def test_fleeing(nav):
    crowd = Crowd()
    crowd.add(nav, (14, 5), navcircle.Flee((13, 5), 4), radius=0.4, speed=3)
    run(crowd, nav, 50)
    assert math.dist(crowd.positions[0], (13, 5)) > 4


def test_the_game_takes_over_a_wide_jump(nav):
    ledge, crowd = nav.add_jump((9, 1), (11, 1), spans=((0, 4), (0, 4))), Crowd()
    climber = crowd.add(nav, (5, 3), (15, 3), radius=0.4, speed=3, manual_jumps=True)
    run(crowd, nav, 50)
    assert crowd.member(climber).jump == ledge and crowd.positions[0] == approx((9, 3), abs=0.5)
    crowd.end_jump(climber)
    run(crowd, nav, 50)
    assert crowd.states == ["arrived"]


def test_the_pygame_example(repository, tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    game = runpy.run_path(str(repository / "crates/navcircle-py/examples/chase.py"))
    game["toggle"]((400, 80))
    game["play"](str(tmp_path / "chase.png"))
    assert pygame.image.load(tmp_path / "chase.png").get_size() == (640, 288)
    assert np.hypot(*(game["crowd"].positions - (500, 150)).T).max() < 80
