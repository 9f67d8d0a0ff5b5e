"""The trawler's deckhouse, wheelhouse, funnel and masts."""

import lines
import materials as m
import numpy as np
from fittings import CLEAR, PORT_RED, STARBOARD_GREEN, add_floodlight, add_lantern, add_life_ring, add_worn
from hull import deck, forecastle
from model import Model
from shapes import (
    Array,
    Mesh,
    X,
    Y,
    Z,
    ball,
    box,
    circle,
    cylinder,
    ladder,
    lathe,
    mitres,
    mix,
    points,
    polygon,
    railing,
    rod,
    rope,
    rounded_rectangle,
    sheet,
    solid,
    tube,
    unit,
    vector,
    walls,
)

# Heights above the waterline: the deckhouse's top, the lower and upper edges of the band of windows, and the roof.
BOAT_DECK, SILL, HEAD, ROOF = 5.0, 5.7, 6.75, 7.05
# How far the windows lean out at their heads, in metres.
RAKE = 0.24
# Plans of the starboard halves in X and Z, from bow to stern.
DECKHOUSE = [(7.2, 0.8), (6.7, 1.85), (5.6, 2.5), (-0.6, 2.5)]
WHEELHOUSE = [(6.45, 0.55), (6.15, 1.5), (5.4, 2.15), (2.4, 2.15), (1.8, 1.55)]
MASTHEAD = vector((2.75, 12.2, 0))
STAY_RADIUS = 0.014


def outline(half_plan: list[tuple[float, float]], y: float, grown: float = 0) -> Array:
    """A whole plan at a height, with its walls moved outwards by `grown`."""
    plan = np.concatenate([vector(half_plan), vector(half_plan)[::-1] * (1, -1)])
    plan = plan + mitres(plan, closed=True) * grown
    return points(plan[:, 0], y, plan[:, 1])


def plate(centre: Array, along: Array, up: Array, size: tuple[float, float], lift: float) -> Mesh:
    """A rounded rectangle that stands `lift` off a wall, on the side of up x along."""
    out = unit(np.cross(up, along))
    return polygon(centre + out * lift + rounded_rectangle(*size, min(size) * 0.17) @ vector([along, up]), out)


def add_window(model: Model, centre: Array, along: Array, up: Array, size: tuple[float, float]) -> None:
    model.add(m.GREY, plate(centre, along, up, (size[0] + 0.08, size[1] + 0.08), 0.012))
    model.add(m.GLASS, plate(centre, along, up, size, 0.024))


def add_door(model: Model, foot: Array, along: Array, height: float) -> None:
    centre = foot + Y * (height / 2 + 0.12)
    model.add(m.BLACK, plate(centre, along, Y, (0.76, height + 0.06), 0.012))
    model.add(m.WHITE, plate(centre, along, Y, (0.7, height), 0.03), tint=0.85)
    model.add(m.GLASS, plate(centre + Y * height * 0.25, along, Y, (0.28, 0.28), 0.045))
    handle = centre + np.cross(Y, along) * 0.06 + along * 0.27
    model.add(m.BLACK, rod(handle, handle - along * 0.16, 0.02, 4))


def add_deckhouse(model: Model) -> None:
    add_worn(model, m.WHITE, walls(outline(DECKHOUSE, 3.1, 0.1), outline(DECKHOUSE, BOAT_DECK - 0.1), 0.7))
    model.add(m.WHITE, solid(outline(DECKHOUSE, BOAT_DECK - 0.12, 0.16), outline(DECKHOUSE, BOAT_DECK - 0.01, 0.16), np.inf))
    edge = outline(DECKHOUSE, BOAT_DECK + 0.005, 0.08)[: len(DECKHOUSE)]
    edge = np.concatenate([edge[:2], np.linspace(edge[2], edge[3], 10)])
    model.add(m.GREEN, sheet(edge[:, None] * points(1, 1, np.linspace(-1, 1, 9)), Y))
    for side in (1, -1):
        wall_up = unit(vector((0, 1.8, -0.1 * side)))
        for x in (2.5, 3.6, 4.7):
            add_window(model, vector((x, 4.35, 2.531 * side)), -X * side, wall_up, (0.5, 0.42))
        add_door(model, forecastle(0.9, 2.585 * side), -X * side, 1.45)
        add_life_ring(model, (1.2, BOAT_DECK + 0.5, 2.64 * side), Z)
        add_window(model, vector((7.225, 4.48, 0.4 * side)), Z, unit(vector((-0.1, 1.8, 0))), (0.45, 0.36))
        add_door(model, deck(lines.BREAK + 0.005, 0.9 * side), -Z, 1.65)
    rail = [(5.5, BOAT_DECK, 2.56), (-0.68, BOAT_DECK, 2.56), (-0.68, BOAT_DECK, 0.4)]
    model.add(m.WHITE, railing(rail, 0.95).paired())
    model.add(m.WHITE, railing([forecastle(lines.BREAK + 0.07, z) for z in (0.4, 2.8)], 0.95).paired())
    model.add(m.GREY, ladder(forecastle(-0.86), (-0.8, BOAT_DECK + 0.9, 0), Z * 0.22))
    model.add(m.GREY, ladder(deck(-1.9, 3.25), forecastle(-0.95, 3.25) + Y * 0.3, Z * 0.28, 0.035).paired())


def add_wheelhouse(model: Model) -> None:
    sill, head = outline(WHEELHOUSE, SILL), outline(WHEELHOUSE, HEAD, RAKE)
    add_worn(model, m.WHITE, walls(outline(WHEELHOUSE, BOAT_DECK, 0.1), sill), walls(sill, head, 1.2))
    for i in range(len(sill)):
        width = float(np.linalg.norm(sill[i] - sill[i - 1]))
        along, middle = unit(sill[i] - sill[i - 1]), (sill[i] + sill[i - 1]) / 2
        up = unit(Y * (HEAD - SILL) + np.cross(Y, along) * RAKE)
        count = max(1, round(width))
        for share in (np.arange(count) + 0.5) / count - 0.5:
            add_window(model, middle + along * width * share + up * 0.53, along, up, (width / count - 0.15, 0.76))
    eaves, crown = outline(WHEELHOUSE, HEAD, RAKE + 0.26), outline(WHEELHOUSE, ROOF, RAKE + 0.08)
    model.add(m.BLUE, walls(eaves, crown, np.inf))
    model.add(m.WHITE, polygon(eaves, -Y))
    edge = crown[: len(WHEELHOUSE)]
    edge = np.concatenate([edge[:2], np.linspace(edge[2], edge[3], 6), edge[4:]])
    model.add(m.GREY, sheet(edge[:, None] * points(1, 1, np.linspace(-1, 1, 8)), Y))

    model.add(
        m.WHITE, railing([(2.1, ROOF, 1.4), (2.6, ROOF, 1.95), (5.2, ROOF, 1.95), (6.1, ROOF, 0.9), (6.1, ROOF, 0)], 0.6).paired()
    )
    for side, color in ((1, STARBOARD_GREEN), (-1, PORT_RED)):
        model.add(m.BLACK, box((4.7, ROOF, 2.12 * side), (0.8, 0.4, 0.04)), box((4.32, ROOF, 2.28 * side), (0.04, 0.4, 0.3)))
        add_lantern(model, vector((4.55, ROOF + 0.06, 2.28 * side)), color)
        add_floodlight(model, (6.1, ROOF + 0.78, 0.9 * side), (1, -0.15, 0.15 * side))
        add_floodlight(model, (1.55, ROOF + 0.14, 1.4 * side), (-1, -0.5, 0))
        model.add(m.WHITE, rod((2.6, ROOF, 1.95 * side), (2.3, ROOF + 3.8 + 0.4 * side, 2.05 * side), 0.025, 4, taper=0.4))
    model.add(m.WHITE, rod((4.6, ROOF, -1.15), (4.6, ROOF + 0.8, -1.15), 0.09), ball((4.6, ROOF + 1.05, -1.15), 0.38, 12))
    model.add(m.WHITE, rod((5.1, ROOF, 0.7), (5.1, ROOF + 0.9, 0.7), 0.07))
    add_radar(model, vector((5.1, ROOF + 0.9, 0.7)), 1.2, -35)


def add_radar(model: Model, foot: Array, span: float, degrees: float) -> None:
    scanner = box((0, 0.3, 0), (0.13, 0.12, span), np.inf).turned(Y, degrees).moved(foot)
    model.add(m.WHITE, lathe(foot, Y, [(0, 0), (0.2, 0), (0.19, 0.2), (0.05, 0.3)], 8), scanner)


def add_funnel(model: Model) -> None:
    foot, height, lean = vector((0.55, BOAT_DECK, 0)), 2.9, -0.45

    def ring(share: float) -> Array:
        plan = np.sign(circle(20).round(9)) * abs(circle(20)) ** 0.65 * mix((0.85, 0.7), (0.66, 0.52), share)
        return vector(foot + points(plan[:, 0] + lean * share, (height + 0.15 * plan[:, 0]) * share, plan[:, 1]))

    bands = [
        (m.OCHRE, (0, 0.15, 0.55)),
        (m.WHITE, (0.55, 0.6)),
        (m.BLUE, (0.6, 0.76)),
        (m.WHITE, (0.76, 0.81)),
        (m.BLACK, (0.81, 1)),
    ]
    for material, shares in bands:
        model.add(material, sheet(vector([ring(share) for share in shares])))
    model.add(m.BLACK, polygon(ring(1)[:-1], Y))
    for z in (-0.2, 0.2):
        model.add(m.BLACK, cylinder(foot + (lean, height - 0.2, z), foot + (lean - 0.2, height + 0.45, z), 0.13, 8))
    # A life raft in its canister lies on either side.
    canister = [(0, -0.6), (0.22, -0.57), (0.3, -0.45), (0.3, 0.45), (0.22, 0.57), (0, 0.6)]
    raft = vector((0.25, BOAT_DECK + 0.5, 1.9))
    model.add(m.WHITE, lathe(raft, X, canister, 10, smooth=True).paired())
    for along in (-0.3, 0.3):
        model.add(m.ORANGE, rod(raft + X * (along - 0.04), raft + X * (along + 0.04), 0.325, 10).paired())
        model.add(m.GREY, box(raft + (along, -0.5, 0), (0.08, 0.3, 0.5)).paired())


def add_masts(model: Model) -> None:
    foot = vector((3.2, ROOF, 0))

    def mast(y: float) -> Array:
        return mix(foot, MASTHEAD, (y - ROOF) / (MASTHEAD[1] - ROOF))

    model.add(m.OCHRE, rod(foot, MASTHEAD, 0.15, 8, taper=0.35), rod((2.1, ROOF, 0.95), mast(10.2), 0.06).paired())
    model.add(
        m.OCHRE,
        cylinder(mast(10.4) - Z * 1.6, mast(10.4) + Z * 1.6, 0.045, 6),
        rod(mast(9.8), mast(10.4) + Z * 0.9, 0.025, 4).paired(),
    )
    model.add(m.OCHRE, box(mast(8.9) + X * 0.55, (1.1, 0.06, 0.6)), rod(mast(8.1), mast(8.9) + X * 0.9, 0.04))
    add_radar(model, mast(8.96) + X * 0.75, 2.0, 25)
    # Green over white is what a vessel shows while she trawls.
    for y, color in ((11.4, STARBOARD_GREEN), (10.7, CLEAR), (9.8, CLEAR)):
        model.add(m.OCHRE, box(mast(y - 0.08) + X * 0.2, (0.4, 0.04, 0.16)))
        add_lantern(model, mast(y) + X * 0.3, color)
    model.add(m.WHITE, rod(mast(10.4) + Z * 1.55, mast(10.4) + (0, 1.3, 1.55), 0.02, 4).paired())
    model.add(m.WHITE, rod(MASTHEAD, MASTHEAD + Y * 0.8, 0.018, 4), ball(MASTHEAD, 0.08, 6))
    model.add(m.STEEL, rod(mast(11.6), (3.9, ROOF, 2.0), STAY_RADIUS, 4).paired())

    peak = mast(10.4) + (-1.2, 1.0, 0)
    model.add(m.OCHRE, rod(mast(10.2), peak, 0.035))
    u, v = np.meshgrid(np.linspace(0, 1, 11), np.linspace(0, 1, 4))
    cloth = peak + points(-1.35 * u, -0.05 - 0.8 * v - 0.18 * u * u, 0.16 * np.sqrt(u) * np.sin(9 * u - 2 * v))
    model.add(m.FLAG, sheet(cloth, Z, np.stack([u, v], axis=-1)))
    model.add(m.STEEL, rod(peak, (1.7, ROOF, 0), 0.008, 3))

    heel, truck = forecastle(12.4), vector((12.2, 8.8, 0))
    yard = mix(heel, truck, 0.72)
    model.add(m.OCHRE, rod(heel, truck, 0.12, 8, taper=0.45), cylinder(yard - Z * 0.6, yard + Z * 0.6, 0.035, 6))
    add_lantern(model, truck, CLEAR)
    add_floodlight(model, yard + (-0.15, -0.15, 0.4), (-1, -0.9, 0))
    model.add(
        m.STEEL, rod(truck, lines.plating(lines.HALF_LENGTH, 1), STAY_RADIUS, 4), rope(truck, mast(12.0), STAY_RADIUS, 0.25)
    )
    model.add(m.STEEL, tube([yard + Y * 0.6, lines.side(11.2, lines.rail(11.2))], STAY_RADIUS, 4).paired())


def add_superstructure(model: Model) -> None:
    add_deckhouse(model)
    add_wheelhouse(model)
    add_funnel(model)
    add_masts(model)
