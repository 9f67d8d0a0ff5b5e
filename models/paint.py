"""The models' textures. Colours here are sRGB, from 0 to 255."""

import lines
import numpy as np
from numpy.typing import ArrayLike
from shapes import Array, mix, ramp, smoothstep, vector

TOPSIDE = (14, 62, 132)
FADED_TOPSIDE = (52, 100, 156)
WHITE = (228, 226, 216)
GOLD = (226, 172, 52)
ANTIFOULING = (140, 40, 30)
SLIME = (74, 62, 40)
RUST = (146, 80, 36)
# The boot top's lower and upper edges, in metres above the waterline.
BOOT_TOP = (0.28, 0.42)
# The length and height of a plate of the shell, in metres.
PLATE = (3.0, 0.95)
# Colours are rounded to multiples of this. A larger step packs smaller, and shows bands sooner.
COLOR_STEP = 3
# How many planks lie side by side in the deck's texture.
PLANKS = 8


def noise(u: ArrayLike, v: ArrayLike, seed: int, period: tuple[int, int] = (256, 256)) -> Array:
    """Value noise from 0 to 1, with a cell to each unit."""
    table = np.random.RandomState(seed).random_sample(period)
    i, j = np.floor(vector(u)).astype(int), np.floor(vector(v)).astype(int)
    s, t = smoothstep(i, i + 1, u), smoothstep(j, j + 1, v)
    low, high = (mix(table[i % period[0], row % period[1]], table[(i + 1) % period[0], row % period[1]], s) for row in (j, j + 1))
    return mix(low, high, t)


def texels(width: int, height: int) -> tuple[Array, Array]:
    """The texture coordinates of each texel's centre."""
    u, v = np.meshgrid((np.arange(width) + 0.5) / width, (np.arange(height) + 0.5) / height)
    return u, v


def coat(under: ArrayLike, color: ArrayLike, cover: ArrayLike) -> Array:
    return mix(under, color, np.clip(vector(cover), 0, 1)[..., None])


def band(x: ArrayLike, low: float, high: float, blur: float) -> Array:
    return vector(ramp(low - blur, low + blur, x) * ramp(high + blur, high - blur, x))


def to_bytes(picture: Array) -> Array:
    return np.asarray((np.round(picture / COLOR_STEP) * COLOR_STEP).clip(0, 255), dtype=np.uint8)


def rust_streaks(x: Array, y: Array) -> Array:
    """How much rust has run down the side from each opening, from 0 to 1."""
    sources = [(at, float(lines.main_deck(at)) + 0.08, 0.48, 1.9) for at in lines.SCUPPERS]
    sources += [(at, float(lines.sheer(at)) + 0.55, 0.1, 0.8) for at in lines.PORTHOLES]
    sources += [(at, float(lines.forecastle_deck(at)), 0.2, 1.7) for at in lines.DRAINS]
    sources += [(at, float(lines.forecastle_deck(at)) + 0.2, 0.3, 1.6) for at in lines.FAIRLEADS]
    # The transom repeats the paint of the quarters, so these also run down from the stern roller.
    sources += [(at, float(lines.rail(at)), 0.2, 2.2) for at in (-13.95, -13.55)]
    sources += [(*lines.HAWSE, 0.5, 4.2)]
    runs = 0.25 + 0.5 * noise(x * 15, y * 0.5, 1) + 0.45 * noise(x * 6, y * 0.3, 2)
    cover = np.zeros_like(x)
    for at, top, half_width, length in sources:
        left = ramp(length * runs, 0, top - y) * (y < top)
        cover += left * smoothstep(half_width * (0.6 + 0.6 * left), half_width * 0.3, abs(x - at)) * runs
    weeping = smoothstep(0.7, 1, noise(x * 7, 0, 15)) * ramp(1.3 * runs, 0, lines.rail(x) - y)
    return vector(cover + 0.45 * weeping)


def hull() -> Array:
    """One side of the hull, with stations from stern to bow across it and girths from rail to keel down it."""
    u, v = texels(1024, 384)
    girth = 1 - v
    x, y, _ = np.moveaxis(lines.plating(mix(-lines.HALF_LENGTH, lines.HALF_LENGTH, u), girth), -1, 0)
    below_sheer = lines.sheer(x) - y
    salt = noise(x * 3.5, y * 0.5, 3) * noise(x * 0.5, y * 0.8, 4) * ramp(3.2, 0.2, y)
    picture = coat(TOPSIDE, FADED_TOPSIDE, 0.7 * salt)
    picture = coat(picture, GOLD, band(below_sheer, 0.2, 0.26, 0.01))
    picture = coat(picture, WHITE, girth > lines.SHEER_GIRTH)
    picture = coat(picture, WHITE, ramp(0.01, -0.01, y - BOOT_TOP[1]))
    picture = coat(picture, ANTIFOULING, ramp(0.01, -0.01, y - BOOT_TOP[0]))
    picture = coat(picture, SLIME, 0.5 * band(y, -0.5, 0.1, 0.25) * (0.4 + 0.6 * noise(x * 2, y * 2, 5)))

    # Seams lie halfway between whole numbers of strakes and of plates.
    strake = below_sheer / PLATE[1]
    plate = x / PLATE[0] + np.round(strake) / 2
    seams = np.maximum(band(strake % 1, 0.49, 0.51, 0.02), band(plate % 1, 0.495, 0.505, 0.006))
    picture *= (0.95 + 0.07 * noise(np.round(plate), np.round(strake), 6) - 0.13 * seams)[..., None]

    scrapes = smoothstep(0.62, 0.85, noise(x * 1.7, y * 16 + x * 3, 7)) * noise(x * 7, y * 7, 8)
    picture = coat(picture, RUST, 0.7 * scrapes * ramp(-10, -13, x) * band(y, 0.5, 1.9, 0.2))
    return to_bytes(coat(picture, RUST, 0.85 * rust_streaks(x, y)))


def deck() -> Array:
    """Caulked planks that run along u, and repeat both ways."""
    u, v = texels(256, 128)
    plank = np.floor(v * PLANKS)
    along = (u + plank * 3 / PLANKS) % 1
    grain = noise(along * 7, v * 96, 9, (7, 96))
    picture = coat((138, 112, 82), (176, 156, 126), 0.6 * noise(plank, 0, 10) + 0.4 * grain)
    return to_bytes(coat(picture, (44, 38, 34), 0.8 * ((v * PLANKS % 1 < 0.1) | (along < 1 / 256))))


def wear() -> Array:
    """Grime and rust that have run down white paint, along v. It repeats both ways."""
    u, v = texels(192, 96)
    patches = noise(u * 5, v * 3, 16, (5, 3))
    picture = coat((255, 255, 255), (206, 202, 190), 0.7 * patches * noise(u * 24, v * 2, 17, (24, 2)))
    return to_bytes(coat(picture, RUST, 0.6 * smoothstep(0.55, 0.95, patches * noise(u * 56, v * 4, 18, (56, 4)))))


def timber() -> Array:
    """Bleached wood, whose grain and cracks run along u. It repeats both ways."""
    u, v = texels(48, 128)
    grain = 0.55 * noise(u * 4, v * 64, 11, (4, 64)) + 0.45 * noise(u * 3, v * 12, 12, (3, 12))
    cracks = smoothstep(0.8, 0.95, noise(u * 5, v * 96, 13, (5, 96)))
    return to_bytes(coat(coat((112, 96, 78), (178, 166, 146), grain), (58, 48, 40), 0.7 * cracks))


def twine(u: Array, v: Array, meshes: int) -> Array:
    """The distance to a diamond net's nearest twine, in meshes."""
    return vector(np.minimum(abs((u + v) * meshes % 1 - 0.5), abs((u - v) * meshes % 1 - 0.5)))


def netting() -> Array:
    """One mesh of a net. The twine covers over half of it, so that a distant net turns solid and does not vanish."""
    alpha = 255 * ramp(0.2, 0.12, twine(*texels(32, 32), 1))
    return to_bytes(np.dstack([np.full((32, 32, 3), 255), alpha]))


def wound_net() -> Array:
    """Many layers of net, in folds that run along v."""
    u, v = texels(96, 96)
    folds = 0.5 + 0.5 * noise(u * 12, v * 2, 14, (12, 2))
    return to_bytes(coat((120, 120, 120), (255, 255, 255), ramp(0.25, 0.1, twine(u, v, 12))) * folds[..., None])


def flag() -> Array:
    """A swallow-tailed house flag: a white wave on orange."""
    u, v = texels(96, 64)
    picture = coat((226, 84, 24), WHITE, band(v + 0.07 * np.sin(u * 16), 0.4, 0.6, 0.015))
    return to_bytes(np.dstack([picture, 255 * ramp(0.01, -0.01, u - 0.7 - 0.6 * abs(v - 0.5))]))
