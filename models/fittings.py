"""Small things that are used in several places."""

import materials as m
import numpy as np
from model import Material, Model
from numpy.typing import ArrayLike
from shapes import (
    Array,
    Mesh,
    X,
    Y,
    Z,
    across,
    ball,
    beam,
    box,
    circle,
    cylinder,
    join,
    lathe,
    points,
    polygon,
    rod,
    tube,
    vector,
    walls,
)

CLEAR, PORT_RED, STARBOARD_GREEN = (0.9, 0.88, 0.75), (0.8, 0.01, 0.01), (0.01, 0.55, 0.12)
# The width and height over which the streaks on worn paint repeat, in metres.
WEAR = (4.3, 3.1)


def add_worn(model: Model, paint: Material, *meshes: Mesh) -> None:
    """Adds large upright faces in a paint's colour, streaked by the weather."""
    model.add(m.WORN, *(mesh.mapped((X + 0.7 * Z) / WEAR[0], Y / WEAR[1]) for mesh in meshes), tint=paint.color)


def add_fish_box(model: Model, foot: Array, degrees: float, paint: Material) -> None:
    def outline(y: float, inset: float) -> Array:
        return points(vector([-1, 1, 1, -1]) * (0.4 - inset), y, vector([-1, -1, 1, 1]) * (0.26 - inset))

    rim, lip, floor = outline(0.27, 0), outline(0.27, 0.04), outline(0.08, 0.07)
    faces = [walls(outline(0, 0.05), rim, np.inf), polygon(floor, Y)]
    faces += [polygon([a[i - 1], a[i], b[i], b[i - 1]], Y) for a, b in ((rim, lip), (lip, floor)) for i in range(4)]
    model.add(paint, join(faces).turned(Y, degrees).moved(foot))


def add_life_ring(model: Model, centre: ArrayLike, axis: Array) -> None:
    ring = vector(centre) + circle(16) @ vector(across(axis)) * 0.3
    model.add(m.ORANGE, tube(ring, 0.065, 5))
    model.add(
        m.WHITE, *(rod(0.7 * ring[i] + 0.3 * ring[i + 1], 0.7 * ring[i] + 0.3 * ring[i - 1], 0.075) for i in (2, 6, 10, 14))
    )


def add_lantern(model: Model, foot: Array, color: tuple[float, float, float]) -> None:
    model.add(m.LENS, rod(foot, foot + Y * 0.2, 0.085), tint=color)
    model.add(m.BLACK, cylinder(foot + Y * 0.2, foot + Y * 0.25, 0.1, 6), cylinder(foot - Y * 0.04, foot, 0.1, 6))


def add_floodlight(model: Model, centre: ArrayLike, aim: ArrayLike) -> None:
    model.add(m.GREY, lathe(centre, aim, [(0, -0.16), (0.13, -0.1), (0.18, 0.12)], 8, smooth=True))
    model.add(m.LENS, lathe(centre, aim, [(0.18, 0.12), (0, 0.13)], 8), tint=CLEAR)


def add_bitts(model: Model, foot: Array) -> None:
    model.add(m.BLACK, box(foot - Y * 0.05, (0.85, 0.12, 0.3), np.inf))
    post = [(0.09, 0), (0.09, 0.36), (0.13, 0.42), (0, 0.46)]
    model.add(m.BLACK, *(lathe(foot + X * along, Y, post, 7, smooth=True) for along in (-0.24, 0.24)))


def add_buoy(model: Model, hook: Array, drop: float) -> None:
    model.add(m.ROPE, rod(hook, hook - Y * drop, 0.016, 4))
    model.add(m.ORANGE, ball(hook - Y * (drop + 0.34), 0.29))
    model.add(m.BLUE, lathe(hook - Y * drop, Y, [(0.15, -0.11), (0.05, 0.04), (0, 0.06)], 6, smooth=True))


def add_block(model: Model, hook: Array) -> None:
    """A sheave between two cheeks, whose axle is 0.45 m under the hook."""
    axle = hook - Y * 0.45
    model.add(m.RUSTY, cylinder(axle - points(0, 0, 0.07), axle + points(0, 0, 0.07), 0.24))
    model.add(m.BLACK, beam(axle - Y * 0.08, hook, 0.2, 0.1))


def add_coil(model: Model, foot: Array) -> None:
    angle = np.linspace(0, 7 * np.pi, 32)
    radius = 0.36 + 0.04 * np.sin(angle * 1.4)
    model.add(m.ROPE, tube(foot + points(radius * np.cos(angle), 0.04 + 0.009 * angle, radius * np.sin(angle)), 0.04, 4))
