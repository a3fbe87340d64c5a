import math
import pickle
import re
import threading
import time
from xml.etree import ElementTree

import numpy as np
import pygame
import pytest
import shapely
from pytest import approx

import navcircle
from navcircle import Disc, Level, Rectangle

START, GOAL = (2, 1), (18, 1)
GAP = Rectangle((9, 6), (11, 11))


def near(value):
    return approx(value, abs=1e-4)


def test_paths(nav):
    path = nav.path(START, GOAL, radius=1)
    assert path.length == near(2 * (math.sqrt(99) + math.atan(0.75) + math.asin(0.1)))
    assert [piece.kind for piece in path.pieces] == ["line", "arc", "line"]
    assert path.position_at(path.length / 2) == near((10, 8))
    assert shapely.LineString(path.polyline(1e-5)).length == near(path.length)
    assert nav.path((3, 3), (17, 3), 2) is None
    assert nav.status((3, 3), (17, 3), 2) == "unreachable"
    assert nav.path_toward((3, 3), (17, 3), 2).is_partial


def test_places(nav):
    assert nav.widest((5, 5), (15, 5)) == near(1.5)
    assert nav.clearance(shapely.Point(8, 4)) == nav.clearance(pygame.Vector2(8, 4)) == near(2)
    assert nav.nearest_point((-3, 5), 1) == near((1, 5))
    assert nav.random_point((5, 5), 2, seed=7)[0] < 10
    assert nav.sweep((2, 3), (18, 3), 1).distance == near(7)


def test_questions(nav):
    goals = [(11, 1), (2, 1)]
    assert [goal for goal, _ in nav.paths_to_nearest((9, 1), goals, count=2)] == [1, 0]
    assert nav.path_into_range(START, (11, 1), 3, needs_sight=False).length == near(6)
    assert nav.path_into_range(START, shapely.box(7, 0, 8, 2), 3).length == near(2)
    assert not nav.sees(START, nav.path_into_hiding((8, 9), [START], 0.2).end)
    assert nav.path_away((15, 5), goals[:1], 2, 0.2).length == near(2)
    assert nav.field_from((9, 1), within=8).distances(goals).tolist() == near([math.inf, 7])
    (reach,) = nav.field_to([(5, 5)], within=2).shapes(1e-4)
    assert shapely.Polygon(*reach).area == approx(4 * math.pi, abs=0.01)

    nav.add_obstacle(navcircle.SeeThrough(Rectangle((4, 0), (5, 9))))
    cone = nav.sight((2, 5), 1e-4, range=4, cone=((1, 0), math.pi / 2))
    assert shapely.Polygon(cone).area == approx(4 * math.pi, abs=0.01)


def test_batches_take_arrays_of_any_type_and_layout(nav):
    starts = np.array([[2, 12, -5], [1, 1, 0]], dtype=np.int16).T
    assert nav.lengths(starts, [GOAL] * 3).tolist() == near([20, 6, math.inf])
    assert nav.paths(starts, [GOAL] * 3) == [nav.path(start, GOAL) for start in starts]
    assert nav.paths_to(starts, GOAL)[1].length == near(6)
    assert nav.lengths([], []).shape == (0,)


def test_shapes_of_other_packages():
    floor = shapely.box(0, 0, 9, 9).difference(shapely.Point(4, 4).buffer(2))
    floor = floor.union(shapely.box(20, 0, 22, 2))
    nav = Level().floor(floor).obstacle(pygame.Rect(0, 0, 1, 2)).bake()
    assert nav.floor_area == near(floor.area - 2)
    nav.add_obstacle(shapely.LineString([(0, 4), (9, 4)]))
    assert not nav.connects((8, 1), (8, 8))


def test_a_grid_is_indexed_by_row_and_column():
    cells = np.array([[1, 1, 1], [0, 0, 1]])
    nav = Level().grid(cells, (2, 1), origin=(10, 0)).grid(cells[:1], terrain="road").bake()
    assert nav.bounds == near((10, 0, 16, 2))
    assert nav.clearance((15, 1.5)) > 0 == nav.clearance((11, 1.5))
    assert nav.kind_at((2.5, 0.5)) == "road"


def test_files(repository, tmp_path):
    file = repository / "levels/cellar.tmx"
    level = navcircle.open(file, blocked="Walls")
    assert round(level.bake().floor_area) == 43 * 256
    assert level.object("chest").properties == {"gold": "25"}
    assert shapely.Polygon(level.object("chest").points).centroid.x == 144
    assert navcircle.read("a.tmx", file.read_bytes()).objects == navcircle.open(file).objects
    level.bake().save(tmp_path / "cellar.navc")
    loaded = navcircle.open(tmp_path / "cellar.navc").bake()
    assert pickle.loads(pickle.dumps(loaded)).revision == level.bake().revision


def test_edits(nav):
    assert nav.would_block(GAP, START, GOAL)
    crate = nav.add_obstacle(GAP)
    assert not nav.connects(START, GOAL)
    nav.replace_obstacle(crate, Disc((3, 8), 0.5))
    nav.dig(Disc((10, 1), 0.5))
    assert nav.path(START, GOAL).length == near(16)
    nav.set_cells({(0, 0): 0}, 2, origin=(9, 0))
    assert nav.path(START, GOAL).length == near(20)
    refresher = navcircle.Refresher(1_000_000)
    for _ in range(5):
        refresher.update(nav)
    assert nav.is_fresh


def test_a_search_in_slices_follows_changes(nav):
    search, seen = navcircle.Search(nav, START, GOAL), nav.revision
    assert not search.resume(nav, 1) and search.path is search.status is None
    nav.dig(Disc((10, 1), 0.5))
    assert search.resume(nav, 1_000_000) and search.resume(nav, 1)
    assert (search.status, search.path.length) == ("ok", near(16))
    blocked = navcircle.Search(nav, START, (50, 1))
    assert blocked.resume(nav, 1) and (blocked.status, blocked.path) == ("goal_blocked", None)

    first = nav.changes_since(seen)[0]
    assert first.opens and shapely.box(9, 0, 11, 2).contains(shapely.box(*first.bounds))
    assert nav.changes_since(nav.revision) == [] and nav.changes_since(seen ^ 1) is None


def test_the_circles_of_a_bake(nav):
    assert [nav.clearance(row[:2]) for row in nav.circles] == near(nav.circles[:, 2].tolist())
    assert nav.circles[nav.links].shape == (len(nav.circles) - 1, 2, 3)


def test_drawn_maps(repository):
    circles = [(0, 0, 3), Disc((8, 6), 2), (16, 0, 3)]
    drawn = navcircle.CircleMap(circles, [(0, 1), navcircle.Link(1, 2, one_way=True)])
    ends = (0, 0), (16, 0)
    assert drawn.path(*ends, style="middles").length == near(20)
    assert drawn.path(*ends, style="closest-first").length == near(8 + math.hypot(9.6, 4.8))
    assert drawn.status(*reversed(ends)) == "link_not_honored"
    assert drawn.route(*ends) == [0, 1, 2] and drawn.nearest_circle((8, 5)) == 1
    drawn.set_closed(0, True)
    copy = pickle.loads(pickle.dumps(drawn))
    assert copy.links == drawn.links and not copy.bake().connects(*ends)

    burrow = navcircle.open(repository / "levels/burrow.json")
    assert burrow.circle_map().bake().revision == burrow.bake().revision
    assert Level().circle_map() is None


def test_doors_jumps_and_terrain(nav):
    gate = nav.add_door(GAP, name="gate", keys=2)
    assert nav.doors == [("gate", False, 2, 0)]
    assert nav.connects(START, GOAL, keys=2) and not nav.connects(START, GOAL)
    nav.set_door_open(gate, True)
    nav.add_jump((3, 1), (17, 1), cost=0, tag=7)
    assert [piece.tag for piece in nav.path(START, GOAL).pieces] == [None, 7, None]
    assert nav.jumps == [((3, 1, 0), (17, 1, 0), 0, 7)]
    assert nav.jump_warnings(0.5) == [] and "too near a wall" in nav.jump_warnings(2)[0]
    nav.paint("mud", Rectangle((-1, -1), (21, 11)))
    assert nav.path(START, GOAL, jumps=False, costs={"mud": 3}).cost == near(60)
    assert nav.path(START, GOAL, jumps=False, costs=None).cost == near(20)


def test_storeys(bridge):
    assert bridge.storeys == ["ground", "deck"]
    path = bridge.path((12, 2), (2, 2, 1), 0.5)
    assert path.length == near(10) and path.place_at(9) == near((3, 2, 1))
    assert bridge.lengths([(12, 2)], np.array([[2, 2, 1]])).tolist() == near([10])
    assert bridge.storeys_along((12, 2), [(11, 2), (2, 2)]) == [0, bridge.storey("deck")]
    bridge.paint("ice", Rectangle((1, 1), (3, 3)), storey=1)
    assert (bridge.kind_at((2, 2)), bridge.kind_at((2, 2, 1))) == ("ground", "ice")
    (ice,) = bridge.terrain("ice", storey=1)
    assert shapely.Polygon(ice).area == near(4) and bridge.terrain("ice") == []
    bridge.add_obstacle(Rectangle((4, -1), (5, 5)), storey=1)
    assert not bridge.connects((12, 2), (2, 2, 1)) and bridge.connects((12, 2), (2, 2))


@pytest.mark.parametrize(
    ("call", "code", "words"),
    [
        (lambda nav: nav.path((math.nan, 0), GOAL), "invalid", "NaN"),
        (lambda nav: nav.connects(START, GOAL, -1), "invalid", "radius"),
        (lambda nav: nav.path(START, GOAL, costs={"lava": 2}), "invalid", "lava"),
        (lambda nav: nav.lengths([START], []), "invalid", "1 starts and 0 goals"),
        (lambda nav: nav.dig(Disc(START, -1)), "invalid", "radius"),
        (lambda nav: nav.fill(Rectangle((-1, -1), (30, 30))), "no_floor", "no floor"),
        (lambda nav: nav.outline(7), "invalid", "no storey 7"),
        (lambda nav: nav.kind_at((1, 1, 7)), "invalid", "no storey 7"),
        (lambda nav: nav.storey("attic"), "invalid", "attic"),
        (lambda nav: navcircle.Search(nav, START, (1, 1, 7)).resume(nav, 1), "invalid", "storey"),
        (lambda nav: navcircle.CircleMap([(0, 0, 1)], [(0, 1)]), "invalid", "no circle 1"),
        (lambda nav: nav.remove_obstacle(5), "stale_handle", "removed"),
        (lambda nav: navcircle.NavMap(nav.to_bytes()[:-1]), "corrupt", "cannot be read"),
        (lambda nav: navcircle.open("missing.tmx"), "io", "missing.tmx"),
        (lambda nav: Level().grid([["#", "."]]), "invalid", "cells"),
    ],
)
def test_bad_values(nav, call, code, words):
    revision = nav.revision
    with pytest.raises(navcircle.Error, match=words) as caught:
        call(nav)
    assert (caught.value.code, nav.revision) == (code, revision)
    assert isinstance(caught.value, OSError) == (code == "io")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda nav: nav.path(START, GOAL, key=1), '"key" is none of keys'),
        (lambda nav: nav.path(START, GOAL, keys="a"), "keys: "),
        (lambda nav: nav.path("ab", GOAL), "expected a point"),
        (lambda nav: nav.dig(np.zeros((3, 4))), "expected a point"),
        (lambda nav: nav.dig(shapely.Point(1, 1)), "expected a Polygon"),
        (lambda nav: navcircle.Crowd().add(nav, START, radius=1), "speed must be given"),
    ],
)
def test_bad_types(nav, call, words):
    with pytest.raises(TypeError, match=words):
        call(nav)


def test_other_threads_run_and_edit_during_a_batch(nav):
    starts, goals = np.tile(START, (50_000, 1)), np.tile(GOAL, (50_000, 1))
    moments, span = [], []

    def ask():
        span.append(time.perf_counter())
        lengths = nav.lengths(starts, goals, threads=1)
        span.extend([time.perf_counter(), lengths.max()])

    worker = threading.Thread(target=ask)
    worker.start()
    while worker.is_alive():
        moments.append(time.perf_counter())
        if len(moments) == 100_000:
            nav.add_obstacle(Disc((3, 8), 0.5))
    began, ended, longest = span
    assert longest == near(20)
    assert sum(began < moment < ended for moment in moments) > 100


def test_a_notebook_gets_a_picture(nav):
    crowd = navcircle.Crowd()
    crowd.add(nav, START, radius=0.5, speed=1)
    pictures = nav, nav.picture(nav.path(START, GOAL)), nav.picture(crowd=crowd)
    plain, *others = (len(list(ElementTree.XML(it._repr_svg_()).iter())) for it in pictures)
    assert 1 < plain < min(others)
    ids = [id for it in pictures for id in re.findall(r' id="(\w+)"', it._repr_svg_())]
    assert len(set(ids)) == len(ids) > 2
