"""The trawler's hull: plating, bulwarks, decks, what is fixed to its sides, and the stern gear."""

from dataclasses import replace

import lines
import materials as m
import numpy as np
from fittings import add_worn
from lettering import text
from lines import BILGE_GIRTH, BREAK, HALF_LENGTH, KEEL, SHEER_GIRTH
from model import Model
from paint import PLANKS
from shapes import (
    Array,
    Mesh,
    X,
    Y,
    Z,
    beam,
    cylinder,
    join,
    lathe,
    mix,
    points,
    polygon,
    ramp,
    rod,
    rounded_rectangle,
    sheet,
    slab,
    torus,
    tube,
    vector,
)

NAME, REGISTRATION = "SPUME", "SP 308"
# The bulwark's thickness, and how far lettering stands off the plating so as not to sink into it, in metres.
BULWARK, DECAL_LIFT = 0.13, 0.018
# A deck plank's length and width, in metres.
PLANK = (4.0, 0.17)

# Stations crowd towards the ends, and girths towards the keel, where the plating curves most.
AFT_STATIONS = np.concatenate([vector([0, 0.04, 0.16, 0.36, 0.62, 0.95]) - HALF_LENGTH, np.linspace(-13.5, BREAK, 26)])
FORE_STATIONS = np.concatenate([np.linspace(BREAK, 14.2, 27), HALF_LENGTH - vector([0.48, 0.25, 0.1, 0.025, 0])])
STATIONS = np.concatenate([AFT_STATIONS, FORE_STATIONS[1:]])
GIRTHS = np.concatenate(
    [
        BILGE_GIRTH * np.linspace(0, 1, 10)[:-1] ** 1.8,
        np.linspace(BILGE_GIRTH, SHEER_GIRTH, 7)[:-1],
        np.linspace(SHEER_GIRTH, 1, 4),
    ]
)
# The shares of the half breadth at which decks and the transom have vertices.
ATHWART = np.linspace(-1, 1, 15)


def athwart(edge: Array) -> Array:
    """A grid that spans the ship from a line on the starboard side to its mirror image."""
    return vector(edge[:, None] * points(1, 1, ATHWART))


def inboard(outside: Array) -> Array:
    """Moves points of the plating to the bulwark's inner face."""
    return vector(outside * (1 - BULWARK / HALF_LENGTH, 1, 1 - BULWARK / lines.HALF_BEAM))


def bulwark(stations: Array, is_forecastle: bool) -> Array:
    """The bulwark's inner face, as a row of points from deck to rail at each station."""
    top = lines.plating(stations, 1)
    foot = (lines.forecastle_deck if is_forecastle else lines.main_deck)(top[:, 0])
    y = np.linspace(foot, top[:, 1], 3, axis=1)
    return inboard(lines.side(lines.station_x(stations[:, None], y), y))


def forecastle(x: float, z: float = 0) -> Array:
    """A point on the forecastle's deck."""
    return points(x, lines.forecastle_deck(x), z)


def deck(x: float, z: float = 0) -> Array:
    """A point on the main deck."""
    return points(x, lines.main_deck(x), z)


def on_side(mesh: Mesh, x: float, y: float, slope: float = 0, reads: bool = False) -> Mesh:
    """Wraps a mesh that faces +Z onto both sides. One that `reads` is not seen mirrored on the port side."""

    def wrapped(flat: Mesh) -> Mesh:
        along, up, out = flat.positions.T
        at = (x + along, y + up + slope * along)
        normal = lines.side_normal(*at)
        normals = np.where(flat.normals[:, 2:] > 0.99, normal, flat.normals)
        return replace(flat, positions=lines.side(*at) + normal * (out[:, None] + DECAL_LIFT), normals=normals)

    return join([wrapped(mesh), wrapped(mesh.scaled((-1, 1, 1)) if reads else mesh).scaled((1, 1, -1))])


def sheer_slope(x: float) -> float:
    return float(lines.sheer(x + 0.5) - lines.sheer(x - 0.5))


def add_shell(model: Model) -> None:
    station, girth = np.meshgrid(STATIONS, GIRTHS, indexing="ij")
    plating = lines.plating(station, girth)
    uvs = np.stack([ramp(-HALF_LENGTH, HALF_LENGTH, station), 1 - girth], axis=-1)
    model.add(m.HULL, sheet(plating, Z, uvs).paired())
    # The transom borrows the paint of the quarters, mirrored about the centreline.
    stern_uvs = np.stack(np.broadcast_arrays(0.062 * (1 - abs(ATHWART)), 1 - GIRTHS[:, None]), axis=-1)
    model.add(m.HULL, sheet(athwart(plating[0]), -X, stern_uvs))

    aft, fore = bulwark(AFT_STATIONS, False), bulwark(FORE_STATIONS, True)
    add_worn(model, m.WHITE, sheet(aft, -Z).paired(), sheet(fore, -Z).paired(), sheet(athwart(aft[0]), X))
    add_worn(model, m.WHITE, sheet(athwart(np.linspace(aft[-1, 0], fore[0, 0], 4)), -X))
    model.add(m.DECK, sheet(athwart(aft[:, 0]), Y).mapped(X / PLANK[0], Z / (PLANK[1] * PLANKS)))
    model.add(m.GREEN, sheet(athwart(fore[:, 0]), Y))
    for frames in (aft[6:-1:2], fore[2:-4:2]):
        model.add(m.WHITE, *(rod(frame[0] - Z * 0.1, frame[-1], 0.05, 4).paired() for frame in frames), tint=0.85)

    outer = plating[:, -1]
    top = np.stack([outer, inboard(outer)], axis=1)
    model.add(m.BLUE, sheet(top, Y).paired(), sheet(athwart(top[0]), Y))
    model.add(m.BLUE, tube(from_centreline(top.mean(1)), 0.105).paired())


def from_centreline(line: Array) -> Array:
    """Carries a line on the starboard side round the quarter to the middle of the transom."""
    return np.concatenate([line[:1] * (1, 1, 0), line])


def add_strakes(model: Model) -> None:
    stations = np.concatenate([STATIONS[:6], STATIONS[7:-5:2], STATIONS[-5:]])
    model.add(m.BLUE, tube(from_centreline(lines.plating(stations, SHEER_GIRTH)), 0.05, 5).paired())
    belting = lines.plating(stations[stations < 8], mix(BILGE_GIRTH, SHEER_GIRTH, 0.25))
    path = from_centreline(belting)
    model.add(m.BLACK, tube(path, np.append(np.full(len(path) - 1, 0.1), 0.01)).paired())
    # Half-round bars keep the trawl doors off the quarters.
    for x in np.linspace(-13.7, -11.3, 5):
        y = np.linspace(0.95, lines.sheer(x), 3)
        model.add(m.BLACK, tube(lines.side(x + 0.35 * (y - y[1]), y), 0.05, 5).paired())


def add_openings(model: Model) -> None:
    slot = rounded_rectangle(0.75, 0.19, 0.07)
    for x in lines.SCUPPERS:
        port = polygon(points(slot[:, 0], slot[:, 1], 0), Z)
        model.add(m.BLACK, on_side(port, x, float(lines.main_deck(x)) + 0.16, sheer_slope(x)))
    for x in lines.PORTHOLES:
        y = float(lines.sheer(x)) + 0.72
        model.add(m.GLASS, on_side(lathe((0, 0, 0), Z, [(0.16, 0), (0, 0)]), x, y))
        model.add(m.BRONZE, on_side(lathe((0, 0, 0), Z, [(0.21, -0.02), (0.19, 0.03), (0.15, 0)], smooth=True), x, y))
    model.add(m.BLACK, on_side(join([torus((0, 0, 0), Z, 0.23, 0.13), lathe((0, 0, 0), Z, [(0.2, 0), (0, 0)])]), *lines.HAWSE))
    for x in lines.DRAINS:
        drain = polygon(points(slot[:, 0] * 0.45, slot[:, 1] * 0.55, 0), Z)
        model.add(m.BLACK, on_side(drain, x, float(lines.forecastle_deck(x)) + 0.05, sheer_slope(x)))
    eye = [(0.17, -0.02), (0.14, 0.04), (0.1, 0)]
    for x in lines.FAIRLEADS:
        for material, profile in ((m.BLUE, eye), (m.BLACK, [eye[-1], (0, 0)])):
            fairlead = lathe((0, 0, 0), Z, profile, smooth=True).scaled((1.4, 1, 1))
            model.add(material, on_side(fairlead, x, float(lines.forecastle_deck(x)) + 0.28, sheer_slope(x)))


def add_anchors(model: Model) -> None:
    """Stockless anchors, each with its shank drawn up into the hawse."""
    fluke = slab([(0.24, -0.9), (0.37, -0.88), (0.47, -0.6), (0.47, -0.3), (0.29, -0.58)], 0.06).moved(Z * 0.09)
    crown = slab([(-0.37, -0.86), (-0.3, -0.99), (0, -1.05), (0.3, -0.99), (0.37, -0.86)], 0.14).moved(Z * 0.09)
    shank = beam((0, 0.05, 0.03), (0, -0.9, 0.1), 0.09, 0.09)
    model.add(m.GREY, on_side(join([shank, crown, fluke, fluke.scaled((-1, 1, 1))]), *lines.HAWSE), tint=(0.36, 0.3, 0.27))


def add_lettering(model: Model) -> None:
    model.add(m.BLUE, on_side(text(NAME, 0.46), 10.0, float(lines.sheer(10.0)) + 0.72, sheer_slope(10.0) - 0.02, reads=True))
    model.add(m.WHITE, on_side(text(REGISTRATION, 0.62), 7.6, float(lines.sheer(7.6)) - 0.85, sheer_slope(7.6), reads=True))
    name = text(NAME, 0.4).turned(Y, -90).moved(Y * 1.55)
    model.add(m.WHITE, replace(name, positions=name.positions + X * (lines.transom(name.positions[:, 1:2]) - DECAL_LIFT)))
    # Draft marks give the height above the keel, in metres and decimetres. The one at 3 m lies on the white boot top.
    for decimetres in range(20, 40, 2):
        y = KEEL + decimetres / 10 + 0.05
        mark = text(str(decimetres % 10) if decimetres % 10 else f"{decimetres // 10}M", 0.1)
        model.add(m.BLACK if decimetres == 30 else m.WHITE, on_side(mark, float(lines.stem(y)) - 1.5, y, reads=True))


def add_stern_gear(model: Model) -> None:
    shaft = vector((-12.75, -1.58, 0))
    model.add(m.RED, slab([(-12.1, KEEL), (8.6, KEEL), (9.4, -2.3), (-4, -1.6), (-12.1, -0.5)], 0.24))
    model.add(m.RED, beam((-14.0, KEEL + 0.06, 0), (-12.1, KEEL + 0.06, 0), 0.24, 0.12))
    model.add(m.RED, lathe(shaft, X, [(0.16, 0.2), (0.3, 0.7), (0.28, 1.6), (0.1, 3.0)], 10, smooth=True))
    nozzle = [(0.86, -0.35), (0.97, 0.1), (0.97, 0.35), (0.86, 0.25), (0.83, 0), (0.86, -0.35)]
    model.add(m.RED, lathe(shaft, X, nozzle, 18, smooth=True))
    model.add(m.BRONZE, lathe(shaft, X, [(0, -0.42), (0.13, -0.28), (0.18, 0), (0.16, 0.22)], 8, smooth=True))
    radius, chord = np.meshgrid(np.linspace(0.14, 0.8, 5), np.linspace(-1, 1, 4), indexing="ij")
    angle = chord * vector([0.6, 0.58, 0.55, 0.48, 0.28])[:, None] + 0.3 * radius
    blade = points(0.16 * chord, radius * np.cos(angle), radius * np.sin(angle))
    faces = join([sheet(blade + X * 0.01, X), sheet(blade - X * 0.01, -X)])
    model.add(m.BRONZE, *(faces.turned(X, degrees).moved(shaft) for degrees in range(0, 360, 90)))
    rudder = slab([(-14.5, -2.35), (-13.45, -2.45), (-13.45, -0.7), (-14.4, -0.6)], 0.14)
    model.add(m.RED, rudder, cylinder((-13.7, KEEL + 0.1, 0), (-13.7, -0.3, 0), 0.1, 8))


def add_bilge_keels(model: Model) -> None:
    x = np.linspace(-5, 3, 9)
    root, reach = lines.side(x, -1.35), 0.32 * ramp(4, 3, abs(x + 1))[:, None]
    tip = root + lines.side_normal(x, -1.35) * reach
    for offset in (0.05, -0.05):
        model.add(m.RED, sheet(np.stack([lines.side(x, -1.35 + offset) - Z * 0.02, tip]), (Y + Z) * offset).paired())


def add_hull(model: Model) -> None:
    add_shell(model)
    add_strakes(model)
    add_openings(model)
    add_anchors(model)
    add_lettering(model)
    add_stern_gear(model)
    add_bilge_keels(model)
