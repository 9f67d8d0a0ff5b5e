"""The trawler's lines: the hull's form as functions of position. The bow is at +X, starboard at +Z and the waterline at y = 0."""

import numpy as np
from numpy.typing import ArrayLike
from shapes import Array, mix, points, ramp, smoothstep, unit, vector

HALF_LENGTH = 15.0
HALF_BEAM = 3.9
# The underside of the bar keel, and of the plating that it hangs from.
KEEL, BOTTOM = -2.6, -2.35
# The height at which the round of the bilge has run out into the side.
BILGE_TOP = 0.7
# Where the main deck steps up to the forecastle, along X.
BREAK = -1.0
# The radius of the transom's corners, in plan.
QUARTER_RADIUS = 0.9
# A girth is 0 at the keel and 1 at the rail. These are the girths of the bilge's top and of the sheer line.
BILGE_GIRTH, SHEER_GIRTH = 0.45, 0.8
# Where the anchors hang, in X and Y, and where the freeing ports and the portholes are, along X.
HAWSE = (11.9, 2.75)
SCUPPERS = (-12.6, -10.2, -7.8, -5.4, -3.0)
PORTHOLES = (0.6, 2.2, 3.8, 5.4)
# Where the forecastle drains, and where mooring lines pass through its bulwark, along X.
DRAINS, FAIRLEADS = (1.4, 4.6, 7.2), (12.9,)


def sheer(x: ArrayLike) -> Array:
    """The height at which the topside colour meets the white."""
    return vector(1.9 + 2.15 * ramp(-6, HALF_LENGTH, x) ** 2 + 0.3 * ramp(-6, -HALF_LENGTH, x) ** 2)


def rail(x: ArrayLike) -> Array:
    """The height of the bulwark's top, which sweeps up to the forecastle."""
    return vector(sheer(x) + 0.36 + smoothstep(BREAK - 3.6, BREAK + 0.3, x) * (1.65 - 0.65 * ramp(BREAK, HALF_LENGTH, x)))


def main_deck(x: ArrayLike) -> Array:
    return sheer(x) - 0.68


def forecastle_deck(x: ArrayLike) -> Array:
    return rail(x) - 0.75


def bottom(x: ArrayLike) -> Array:
    """The height of the plating on the centreline, which rises aft to clear the propeller."""
    return BOTTOM + 2.0 * smoothstep(-3, -15.5, x)


def stem(y: ArrayLike) -> Array:
    """The bow's profile: raked, a little hollow above the water, and rounded into the keel."""
    top = float(rail(HALF_LENGTH))
    height = vector(y) / top
    return vector(HALF_LENGTH - 2.9 + 2.0 * height + 0.9 * np.maximum(height, 0) ** 2 - 1.9 * ramp(-0.4, BOTTOM, y) ** 3.5)


def transom(y: ArrayLike) -> Array:
    return vector(-HALF_LENGTH + 0.2 * (rail(-HALF_LENGTH) - vector(y)))


def half_breadth(x: ArrayLike, y: ArrayLike) -> Array:
    """How far the plating is from the centreline: the beam, narrowed by the entrance, the run and the bilge."""
    flare = ramp(-0.5, 5.3, y) ** 1.7
    from_stem = ramp(0, mix(12.5, 10.0, flare), stem(y) - vector(x))
    entrance = (1 - (1 - from_stem) ** mix(1.8, 2.3, flare)) ** mix(1.0, 0.6, flare)
    corner = 1 - np.sqrt(1 - ramp(QUARTER_RADIUS, 0, vector(x) - transom(y)) ** 2)
    run = 1 - 0.13 * ramp(-3, -HALF_LENGTH, x) ** 2.2 - corner * QUARTER_RADIUS / HALF_BEAM
    # A section is a quarter of a superellipse, full amidships and nearer a V forward.
    forward = smoothstep(0, 12, x)
    bilge = (1 - ramp(BILGE_TOP, bottom(x), y) ** mix(3.0, 2.2, forward)) ** mix(0.55, 0.8, forward)
    return vector(HALF_BEAM * entrance * run * bilge)


def side(x: ArrayLike, y: ArrayLike) -> Array:
    """The point of the starboard plating that is seen at (x, y) from abeam."""
    return points(x, y, half_breadth(x, y))


def side_normal(x: ArrayLike, y: ArrayLike) -> Array:
    step = 0.01
    along = side(vector(x) + step, y) - side(vector(x) - step, y)
    return unit(np.cross(along, side(x, vector(y) + step) - side(x, vector(y) - step)))


def station_x(station: ArrayLike, y: ArrayLike) -> Array:
    """Stations are upright amidships, where their number is their x, and lean to follow the stem and the transom."""
    forward, aft = ramp(1, HALF_LENGTH, station) ** 1.5, ramp(-9, -HALF_LENGTH, station)
    return vector(vector(station) + forward * (stem(y) - HALF_LENGTH) + aft * (transom(y) + HALF_LENGTH))


def plating(station: ArrayLike, girth: ArrayLike) -> Array:
    """The starboard plating. Painted lines follow girths, so that they run along rows of the texture."""
    x = vector(station)
    # The height depends on x and x on the height, so this iterates to their fixed point.
    for _ in range(12):
        y = mix(bottom(x), BILGE_TOP, ramp(0, BILGE_GIRTH, girth))
        y = y + (sheer(x) - BILGE_TOP) * ramp(BILGE_GIRTH, SHEER_GIRTH, girth)
        y = y + (rail(x) - sheer(x)) * ramp(SHEER_GIRTH, 1, girth)
        x = station_x(station, y)
    return side(x, y)
