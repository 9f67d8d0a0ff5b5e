"""What the trawler works with: the gantry, trawl doors, net, winches, crane and ground tackle."""

import lines
import materials as m
import numpy as np
from fittings import CLEAR, add_bitts, add_block, add_buoy, add_coil, add_fish_box, add_floodlight, add_lantern, add_worn
from hull import deck, forecastle
from model import Material, Model
from numpy.typing import ArrayLike
from paint import noise
from shapes import (
    Array,
    Mesh,
    X,
    Y,
    Z,
    ball,
    beam,
    box,
    circle,
    cylinder,
    join,
    ladder,
    lathe,
    mix,
    points,
    railing,
    rod,
    rope,
    sheet,
    slab,
    solid,
    torus,
    tube,
    vector,
)
from superstructure import MASTHEAD, STAY_RADIUS

# The middle of the gantry's crossbeam, and the hook from which the starboard towing block hangs.
GANTRY = vector((-13.2, 6.5, 0))
TOWING_HOOK = vector((-12.9, 5.05, 3.72))
# The size of a mesh of the net, in metres.
NET_MESH = 0.17
NET_GREEN, NET_ORANGE, WIRE = (0.04, 0.36, 0.24), (0.85, 0.22, 0.04), (0.2, 0.17, 0.15)


def add_gantry(model: Model) -> None:
    def section(centre: ArrayLike, length: float, width: float) -> Array:
        return vector(vector(centre) + points([-1, 1, 1, -1], 0, [-1, -1, 1, 1]) * (length / 2, 0, width / 2))

    knee, shoulder = vector((-13.0, 5.5, 2.75)), GANTRY + (0, 0.1, 1.9)
    leg = [section(deck(-12.4, 2.95), 0.95, 0.42), section(knee, 0.6, 0.42), section(shoulder, 0.55, 0.6)]
    add_worn(model, m.OCHRE, solid(leg[0], leg[1], 1.0).paired(), solid(leg[1], leg[2], 1.0).paired())
    add_worn(model, m.OCHRE, beam(GANTRY - Z * 2.2, GANTRY + Z * 2.2, 0.62, 0.46, 1.2))
    model.add(m.OCHRE, rod(deck(-9.6, 3.25), knee - Y * 0.3, 0.1, 8).paired())
    model.add(m.OCHRE, beam(TOWING_HOOK + (0, 0.1, -1), TOWING_HOOK + (0, 0.1, 0.2), 0.28, 0.24).paired())
    model.add(m.OCHRE, rod(TOWING_HOOK + (0, 0.1, -0.1), shoulder - (0, 0.4, -0.4), 0.05).paired())
    model.add(m.OCHRE, railing([GANTRY + (-0.25, 0.23, z) for z in (-2, 2)], 0.7), rod(GANTRY, GANTRY + Y * 2.0, 0.06))
    model.add(m.GREY, ladder(deck(-11.8, -2.9), knee * (1, 1, -1) + X * 0.42, Z * 0.17, 0.02))
    add_lantern(model, GANTRY + Y * 2.0, CLEAR)
    add_block(model, GANTRY - Y * 0.23)
    for side in (1, -1):
        add_block(model, TOWING_HOOK * (1, 1, side))
        add_floodlight(model, GANTRY + (0.42, 0.3, 1.4 * side), (1, -0.7, 0))
        add_floodlight(model, GANTRY + (-0.45, -0.1, 1.4 * side), (-1, -0.7, 0))
    model.add(m.STEEL, rope(GANTRY + Y * 1.9, MASTHEAD - Y * 0.15, STAY_RADIUS, 0.45))


def add_trawl_doors(model: Model) -> None:
    """The steel foils that spread the net, hung outboard on each quarter."""
    outline = [(-0.95, -0.75), (0.8, -0.75), (1.05, -0.4), (1.05, 0.45), (0.75, 0.8), (-0.75, 0.8), (-0.95, 0.5)]
    centre = vector((-12.75, 2.25, 3.8))
    ribs = [box((x, -0.75, 0.07), (0.07, 1.55, 0.12), np.inf) for x in (-0.55, 0.05, 0.65)]
    ribs += [box((0.05, -0.03, 0.06), (2.0, 0.07, 0.1), np.inf)]
    add_worn(model, m.RUSTY, join([slab(outline, 0.08), *ribs]).turned(Y, -4).moved(centre).paired())
    model.add(m.STEEL, box((-0.05, -0.88, 0), (1.85, 0.15, 0.18), np.inf).turned(Y, -4).moved(centre).paired())
    for x in (-0.55, 0.65):
        model.add(m.STEEL, rod(centre + (x, 0.8, 0), TOWING_HOOK - (0.2, 1.2, 0), 0.025, 4).paired())
    model.add(m.STEEL, rod(TOWING_HOOK - (0.2, 1.2, 0), TOWING_HOOK - (0.22, 0.4, 0), 0.025, 4).paired())


def wound(centre: Array, radius: float, width: float, lumps: float) -> Mesh:
    """What is wound on a drum that lies athwartships. `lumps` is how uneven it is, as a share of its radius."""
    sides, rings = 14, 9 if lumps else 2
    u, v = np.meshgrid(np.linspace(0, 1, rings), np.linspace(0, 1, sides + 1))
    reach = radius * (1 + lumps * (2 * noise(u * 8 + centre[2] * 3, v * 4, 20, (32, 4)) - 1))
    around = circle(sides)[:, None] * reach[..., None]
    return sheet(centre + points(around[..., 0], around[..., 1], (u - 0.5) * width), uvs=np.stack([u * width, v * 4], axis=-1))


def add_drum(model: Model, foot: Array, radius: float, width: float, paint: Material) -> Array:
    """Adds the flanges, bearings and motor of a winch, and returns the middle of its axle."""
    axle = foot + Y * (radius + 0.22)
    flange = cylinder(Z * width / 2, Z * (width / 2 + 0.07), radius, 18)
    stand = slab([(-radius * 0.8, -radius - 0.27), (radius * 0.8, -radius - 0.27), (0.16, 0.16), (-0.16, 0.16)], 0.12)
    model.add(paint, join([flange, stand.moved(Z * (width / 2 + 0.17))]).paired().moved(axle))
    model.add(m.BLACK, cylinder(Z * width / 2, Z * (width / 2 + 0.42), 0.14, 8).paired().moved(axle))
    return vector(axle)


def add_net(model: Model) -> None:
    axle = add_drum(model, deck(-10.2), 1.05, 3.1, m.BLUE)
    spokes = [rod((0.15, 0, 1.63), (1.02, 0, 1.62), 0.05, 4).turned(Z, degrees) for degrees in range(0, 360, 45)]
    model.add(m.BLUE, join([*spokes, torus(Z * 1.59, Z, 1.05, 0.14, 18)]).paired().moved(axle))
    model.add(m.WOUND_NET, wound(axle - Z * 0.5, 0.82, 2.1, 0.13), tint=NET_GREEN)
    model.add(m.WOUND_NET, wound(axle + Z * 1.0, 0.76, 1.1, 0.13), tint=NET_ORANGE)
    for degrees, z in ((20, -1.2), (55, -0.7), (85, 0.2), (110, -1.0), (140, 0.9), (65, 1.1), (0, 0.3), (170, -0.3)):
        model.add(m.OCHRE, ball((0.88, 0, z), 0.13, 6).turned(Z, degrees).moved(axle))
    # The net's end is hoisted from the drum to the gantry, and hangs from there to the deck.
    hoist = GANTRY - Y * 0.85
    across, along = np.meshgrid(np.linspace(-1, 1, 11), np.linspace(0, 1, 8))
    for start, half_width, sag in ((axle + (-0.3, 0.75, -0.3), 1.15, 0.55), (deck(-13.9) + Y * 0.2, 0.95, 0.0)):
        spread = mix(half_width, 0.08, along**1.3)
        folds = 0.16 * spread * np.cos(across * 8)
        grid = mix(start, hoist, along[..., None]) + points(folds, -4 * sag * along * (1 - along), across * spread)
        uvs = np.stack([across * half_width, along * np.linalg.norm(hoist - start) / 1.4], axis=-1) / NET_MESH
        model.add(m.NETTING, sheet(grid, X, uvs))
    u, v = np.meshgrid(np.linspace(-1, 1, 8), np.linspace(-1, 1, 12))
    heap = (1 - u**2) * (1 - v**2) * (0.35 + 0.5 * noise(u * 3, v * 5, 21))
    pile = sheet(deck(-13.6) + points(u * 0.95 * (1 - 0.3 * v**2), heap - 0.04, v * 1.7), Y)
    model.add(m.WOUND_NET, pile.mapped(X, Z), tint=NET_GREEN)
    roller = points(-lines.HALF_LENGTH + 0.02, lines.rail(-lines.HALF_LENGTH) + 0.1, 0)
    model.add(m.STEEL, cylinder(roller - Z * 1.5, roller + Z * 1.5, 0.19))
    model.add(m.OCHRE, box(roller + (0.05, -0.25, 1.58), (0.45, 0.75, 0.14)).paired())


def add_working_deck(model: Model) -> None:
    for side in (1, -1):
        axle = add_drum(model, deck(-3.4, 1.95 * side), 0.62, 0.95, m.BLUE)
        model.add(m.WOUND_NET, wound(axle, 0.46, 0.95, 0), tint=WIRE)
        model.add(m.STEEL, rope(axle + Y * 0.46, (TOWING_HOOK - Y * 0.22) * (1, 1, side), 0.022, 0.15))
        add_bitts(model, deck(-14.0, 2.35 * side))
        add_bitts(model, deck(-6.6, 3.35 * side))
    add_worn(model, m.WHITE, box(deck(-6.4), (2.1, 0.5, 2.1)))
    model.add(m.GREY, *(box(deck(-6.4, z) + Y * 0.5, (2.25, 0.09, 1.1), 1.2) for z in (-0.57, 0.57)))
    model.add(m.BLACK, *(box(deck(x, 0.57) + Y * 0.59, (0.05, 0.05, 0.3)).paired() for x in (-7.2, -5.6)))
    stacks = [(-8.3, 2.75, 3, m.ORANGE), (-7.4, 2.6, 2, m.WHITE), (-5.3, -2.9, 3, m.BLUE), (-8.2, -2.7, 2, m.OCHRE)]
    for x, z, count, material in stacks:
        for level in range(count):
            add_fish_box(model, deck(x, z) + Y * level * 0.25, 7 * np.sin(level * 2 + x), material)
    add_coil(model, deck(-5.2, 2.7))

    # The crane lands the catch from the hatch.
    foot = deck(-2.6)
    head, elbow, tip = foot + Y * 3.0, vector((-5.6, 5.7, 0.2)), vector((-7.9, 5.1, 0.35))
    model.add(m.OCHRE, lathe(foot, Y, [(0.42, 0), (0.27, 0.5), (0.24, 3.15), (0, 3.15)], 10))
    model.add(m.OCHRE, beam(head, elbow, 0.26, 0.34, 1.5), beam(elbow, tip, 0.19, 0.23, 1.5))
    model.add(m.BLACK, cylinder(elbow - Z * 0.18, elbow + Z * 0.18, 0.21, 8))
    ram = (head - Y * 1.1, mix(head, elbow, 0.5))
    model.add(m.BLACK, rod(ram[0], mix(*ram, 0.6), 0.085))
    model.add(m.STEEL, rod(*ram, 0.045), rod(tip, tip - Y * 1.2, 0.018, 4))
    model.add(m.ORANGE, ball(tip - Y * 1.25, 0.12, 6))


def add_foredeck(model: Model) -> None:
    axle = add_drum(model, forecastle(10.5), 0.36, 0.9, m.GREY)
    model.add(m.WOUND_NET, wound(axle, 0.26, 0.9, 0), tint=WIRE)
    model.add(m.RUSTY, tube([axle + (0, 0.14, 0.8), forecastle(11.4, 0.95) + Y * 0.1, forecastle(12.0, 1.1)], 0.05, 5).paired())
    model.add(m.WHITE, box(forecastle(8.6) - Y * 0.1, (1.0, 0.45, 1.0)))
    model.add(m.GREY, box(forecastle(8.6) + Y * 0.35, (1.1, 0.07, 1.1)))
    vent = [(0.11, 0), (0.11, 0.6), (0.25, 0.6), (0.22, 0.74), (0, 0.8)]
    model.add(m.WHITE, lathe(forecastle(8.2, 1.6) - Y * 0.05, Y, vent, 8).paired())
    add_coil(model, forecastle(9.4, -1.7))
    for side in (1, -1):
        add_bitts(model, forecastle(10.4, 1.85 * side))
    pulpit = lines.plating([9, 10.2, 11.4, 12.6, 13.7, 14.5, 14.9, lines.HALF_LENGTH], 1) * (0.995, 1, 0.98)
    model.add(
        m.WHITE, railing(pulpit, 0.5).paired(), rod(lines.plating(8.3, 1) * (0.995, 1, 0.98), pulpit[0] + Y * 0.5, 0.028).paired()
    )


def add_fenders(model: Model) -> None:
    for x in (-9.0, -6.6, -4.2):
        hook = lines.side(x, lines.rail(x) + 0.1)
        centre = lines.side(x, 1.5) + Z * 0.13
        model.add(m.BLACK, torus(centre, Z, 0.29, 0.25).paired())
        model.add(m.ROPE, tube([hook - Z * 0.1, hook + Z * 0.07, centre + (0, 0.3, 0.1)], 0.018, 4).paired())
    for z, drop in ((2.3, 0.15), (1.7, 0.3), (-2.1, 0.2)):
        add_buoy(model, forecastle(lines.BREAK - 0.22, z) + Y * 0.9, drop)


def add_deck_gear(model: Model) -> None:
    add_gantry(model)
    add_trawl_doors(model)
    add_net(model)
    add_working_deck(model)
    add_foredeck(model)
    add_fenders(model)
