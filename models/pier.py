"""A weathered timber pier along X, centred on the origin, with its seaward end at -X and the still water at y = 0."""

from dataclasses import replace

import materials as m
import numpy as np
from fittings import CLEAR, add_coil, add_life_ring
from model import Model
from numpy.typing import ArrayLike
from shapes import (
    Array,
    Mesh,
    X,
    Y,
    Z,
    across,
    beam,
    circle,
    ladder,
    lathe,
    mix,
    points,
    polygon,
    rod,
    sheet,
    smoothstep,
    unit,
    vector,
)

LENGTH, WIDTH = 38.0, 2.8
# Heights of the deck's top, the piles' feet and the top of the weed.
DECK, FOOT, WEED_LINE = 1.7, -6.5, 0.6
PLANK_COUNT, PLANK_GAP, PLANK_THICKNESS = 100, 0.02, 0.07
# The most by which a plank's end falls short of the deck's edge.
RAGGEDNESS = 0.06
# Where the pairs of piles stand along X, how far each is from the middle, and their radius.
BENTS = np.arange(-5, 6) * 3.5
PILE_Z, PILE_RADIUS = 1.22, 0.18
# The length of timber that the texture covers along the grain, and across it.
GRAIN = (2.5, 0.7)
# Tints of wood that is dry, damp, weedy, and deep under water.
DRY, DAMP, WEED, DEEP = (0.75, 0.7, 0.64), (0.3, 0.26, 0.21), (0.11, 0.24, 0.04), (0.07, 0.1, 0.05)
# The handrail's height above the deck. It runs along the +Z side, and boats lie at the other.
RAIL_HEIGHT = 1.05


def weathering(mesh: Mesh) -> Array:
    """Each vertex's tint, from its height above the water."""
    y = mesh.positions[:, 1:2]
    tint = mix(DAMP, DRY, smoothstep(WEED_LINE, DECK - 0.3, y))
    return mix(mix(tint, WEED, smoothstep(WEED_LINE + 0.1, WEED_LINE - 0.15, y)), DEEP, smoothstep(-0.5, -3, y))


def sawn(start: ArrayLike, end: ArrayLike, width: float, depth: float, edge: float = np.inf) -> Mesh:
    """A beam with the grain along it. Where it lies picks the part of the texture that it shows."""
    along = unit(vector(end) - vector(start))
    mesh = beam(start, end, width, depth, edge).mapped(along / GRAIN[0], np.add(*across(along)) / GRAIN[1])
    return replace(mesh, uvs=mesh.uvs + vector(start).sum() * 1.37 % 1)


def add_timber(model: Model, *meshes: Mesh) -> None:
    for mesh in meshes:
        model.add(m.TIMBER, mesh, tint=weathering(mesh))


def add_deck(model: Model, random: np.random.RandomState) -> None:
    pitch = (LENGTH + PLANK_GAP) / PLANK_COUNT
    y = DECK - PLANK_THICKNESS / 2
    for x in (np.arange(PLANK_COUNT) - (PLANK_COUNT - 1) / 2) * pitch:
        near, far = WIDTH / 2 - random.uniform(0, RAGGEDNESS, 2)
        tint = mix((0.95, 0.95, 0.95), (0.95, 0.82, 0.68), random.uniform()) * random.uniform(0.62, 1)
        model.add(m.TIMBER, sawn((x, y, -near), (x, y, far), pitch - PLANK_GAP, PLANK_THICKNESS).without(-Y), tint=tint)
    # One face closes every plank from below.
    underside = points([-1, 1, 1, -1], 0, [-1, -1, 1, 1]) * (LENGTH / 2, 0, WIDTH / 2 - RAGGEDNESS)
    underside += Y * (DECK - PLANK_THICKNESS)
    model.add(m.TIMBER, polygon(underside, -Y).mapped(Z / GRAIN[0], X / GRAIN[1]), tint=DAMP)
    for z in (-0.95, 0, 0.95):
        add_timber(model, sawn((0.05 - LENGTH / 2, DECK - 0.21, z), (LENGTH / 2 - 0.05, DECK - 0.21, z), 0.16, 0.28))


def add_pile(model: Model, x: float, z: float, top: float, random: np.random.RandomState) -> None:
    heights = vector([FOOT, -2.5, -0.3, WEED_LINE - 0.2, WEED_LINE + 0.15, DECK - 0.4, top])
    y = heights[:, None] + np.zeros(9)
    y[3:5, 1:-1] += random.uniform(-0.14, 0.14, 7)
    ring = circle(8) * PILE_RADIUS * random.uniform(0.88, 1)
    grid = points(x + ring[:, 0] + (DECK - y) * random.uniform(-0.015, 0.015), y, z + ring[:, 1])
    uvs = np.stack(np.broadcast_arrays(y / GRAIN[0] + x, np.linspace(0, 2, 9)), axis=-1)
    add_timber(model, sheet(grid, uvs=uvs), polygon(grid[-1, :-1], Y).mapped(X, Z))


def add_frame(model: Model, random: np.random.RandomState) -> None:
    for bay, x in enumerate(BENTS):
        add_pile(model, x, PILE_Z, DECK - PLANK_THICKNESS, random)
        add_pile(model, x, -PILE_Z, DECK + random.uniform(0.35, 0.6) if bay % 2 == 0 else DECK - PLANK_THICKNESS, random)
        add_timber(model, sawn((x - 0.22, DECK - 0.47, -WIDTH / 2), (x - 0.22, DECK - 0.47, WIDTH / 2), 0.14, 0.26))
        for side in (1, -1):
            add_timber(model, sawn((x + 0.2 * side, 1.05, 1.3 * side), (x + 0.2 * side, -0.9, -1.3 * side), 0.07, 0.2, 1.7))
    for bay in (0, 3, 6, 9):
        for side in (1, -1):
            high, low = (BENTS[bay], BENTS[bay + 1])[::side]
            add_timber(model, sawn((high, 1.2, 1.02 * side), (low, -0.7, 1.02 * side), 0.07, 0.2, 2.1))


def add_furniture(model: Model) -> None:
    z = WIDTH / 2 - 0.14
    posts = np.linspace(0.2 - LENGTH / 2, LENGTH / 2 - 0.2, 17)
    model.add(
        m.TIMBER, *(sawn((x, DECK, z), (x, DECK + RAIL_HEIGHT, z), 0.1, 0.1).without(Y).without(-Y) for x in posts), tint=0.85
    )
    for height, width, depth in ((RAIL_HEIGHT + 0.025, 0.16, 0.05), (RAIL_HEIGHT / 2, 0.04, 0.11)):
        model.add(m.TIMBER, sawn((posts[0] - 0.1, DECK + height, z), (posts[-1] + 0.1, DECK + height, z), width, depth))
    bollard = [(0.19, 0), (0.11, 0.07), (0.1, 0.3), (0.18, 0.38), (0.14, 0.45), (0, 0.48)]
    model.add(m.BLACK, *(lathe((x, DECK, -1.0), Y, bollard, 8, smooth=True) for x in (-18.4, -12.2, -5.2, 1.8, 8.8)))
    model.add(m.RUSTY, ladder((-15.6, -1.2, -1.37), (-15.6, DECK + 0.8, -1.37), X * 0.24, 0.028))
    add_life_ring(model, (posts[2], DECK + 0.65, z - 0.12), Z)
    add_coil(model, vector((-11.4, DECK, -0.7)))

    foot = vector((-18.0, DECK, 0.95))
    post = [(0.14, 0), (0.12, 0.5), (0.06, 0.65), (0.04, 3.2), (0.12, 3.3)]
    model.add(
        m.GREEN,
        lathe(foot, Y, post, 8, smooth=True),
        lathe(foot, Y, [(0, 3.7), (0.28, 3.7), (0.06, 3.9), (0, 4.05)], 6),
        tint=0.4,
    )
    model.add(m.LENS, rod(foot + Y * 3.3, foot + Y * 3.7, 0.12, 6, taper=1.7), tint=CLEAR)


def pier() -> Model:
    model, random = Model("pier"), np.random.RandomState(1)
    add_deck(model, random)
    add_frame(model, random)
    add_furniture(model)
    return model
