"""The plain values that go into the library and come out of it."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray


class HasCoordinates(Protocol):
    """Such as a Shapely point or a pygame vector."""

    @property
    def x(self) -> float: ...
    @property
    def y(self) -> float: ...


class HasGeometry(Protocol):
    """Such as a Shapely polygon or line."""

    @property
    def __geo_interface__(self) -> Any: ...


class HasCorners(Protocol):
    """Such as a pygame rectangle."""

    @property
    def topleft(self) -> Any: ...
    @property
    def bottomright(self) -> Any: ...


Pair: TypeAlias = tuple[float, float]
Triple: TypeAlias = tuple[float, float, int]
Extent: TypeAlias = tuple[float, float, float, float]
Floats: TypeAlias = NDArray[np.float64]
Point: TypeAlias = Sequence[float] | NDArray[Any] | HasCoordinates
Points: TypeAlias = Sequence[Point] | NDArray[Any]
Shape: TypeAlias = "Points | Rectangle | Disc | Wall | SeeThrough | HasGeometry | HasCorners"
State: TypeAlias = Literal["moving", "arrived", "stuck", "no_path"]
Style: TypeAlias = Literal[
    "shortest", "middles", "closest-first", "closest-last", "closest-to-closest-last"
]


class Error(ValueError):
    """Input was refused, and nothing has changed."""

    code: str
    """Such as `invalid`, `no_floor` or `stale_handle`. It is the same in every language."""


class FileError(Error, OSError):
    """A file could not be read or written."""


@dataclass(frozen=True)
class Rectangle:
    """The upright rectangle between two opposite corners."""

    corner: Point
    opposite: Point


@dataclass(frozen=True)
class Disc:
    """It blocks as the polygon of 32 sides round it."""

    center: Point
    radius: float


@dataclass(frozen=True)
class Wall:
    """A polyline without thickness."""

    points: Points


@dataclass(frozen=True)
class SeeThrough:
    """An obstacle that blocks walking but not sight, as a fence or a river does."""

    shape: Shape


@dataclass(frozen=True)
class Pose:
    """Where a vehicle's rear axle is, and the way it faces."""

    position: Point
    heading: Point


@dataclass(frozen=True)
class InRange:
    """The goal of getting near a point, a shape, or the member with an id."""

    target: "Point | Shape | int"
    distance: float
    needs_sight: bool = True
    storey: int | None = None


@dataclass(frozen=True)
class Flee:
    """The goal of running while a point, a shape or a member is nearer than `distance`."""

    threat: "Point | Shape | int"
    distance: float
    storey: int | None = None


@dataclass(frozen=True)
class Velocity:
    """The goal of moving as a player does: up to the member's speed, sliding along walls."""

    velocity: Point


@dataclass(frozen=True)
class Hold:
    """The goal of standing, and giving way to nobody."""


class Piece(NamedTuple):
    """A part of a path. Only an arc has a center, a radius and a sweep, and only a jump a tag."""

    kind: Literal["line", "arc", "jump"]
    start: Pair
    end: Pair
    length: float
    storey: int
    is_reversed: bool
    center: Pair | None
    radius: float | None
    sweep: float | None
    tag: int | None


class Hit(NamedTuple):
    """How far an agent gets, where it is then, and the unit vector from the wall toward it."""

    distance: float
    position: Pair
    normal: Pair
    storey: int


class Door(NamedTuple):
    """How a door stands."""

    name: str
    is_open: bool
    keys: int
    storey: int


class Jump(NamedTuple):
    """Where a jump leads, and the length of path that it counts as."""

    start: Triple
    end: Triple
    cost: float
    tag: int


class Link(NamedTuple):
    """Joins two circles of a drawn map. A route counts its length `cost` times over."""

    start: int
    end: int
    one_way: bool = False
    cost: float = 1.0
    is_closed: bool = False


class Change(NamedTuple):
    """The least and greatest x and y of a change, and whether a way may have been gained there."""

    bounds: Extent
    opens: bool


class LevelObject(NamedTuple):
    """A spawn point, a trigger, or anything else that a level's editor placed."""

    name: str
    kind: str
    layer: str
    id: str
    center: Pair
    points: list[Pair]
    """Those of a line, such as a patrol's, or the outer corners of an area."""
    properties: dict[str, str]


class Replanned(NamedTuple):
    """What became of a walker's path, and whether the walker had to be put on a free place."""

    route: Literal["kept", "shortened", "rerouted", "cut_off", "reopened"]
    pushed_out: bool


class Member(NamedTuple):
    """How a member of a crowd stood when it was asked for. `reason` says why it has no path."""

    state: State
    reason: str | None
    position: Pair
    velocity: Pair
    heading: Pair
    radius: float
    joints: Floats
    waypoints: Floats
    jump: int | None
    joint_storeys: list[int]
    storey: int


class Picture(str):
    """The text of an SVG file, which a notebook shows as a picture."""

    def _repr_svg_(self) -> str:
        # All the pictures of a notebook may share one page, and so their ids.
        return re.sub(r'( id="|href="#)', rf"\1p{zlib.crc32(self.encode())}", self)
