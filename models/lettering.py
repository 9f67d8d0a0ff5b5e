"""Block letters as flat meshes, which stay sharp however close the camera comes."""

import numpy as np
from shapes import Mesh, Z, join, mitres, points, sheet, vector

# Each glyph is strokes parted by commas. A stroke's points are pairs of digits, x and y, on a grid 4 wide and 6 high.
GLYPHS = {
    " ": "",
    "E": "46 06 00 40, 03 33",
    "M": "00 06 16 22 36 46 40",
    "P": "00 06 36 45 43 32 02",
    "S": "45 36 16 05 04 13 33 42 41 30 10 01",
    "U": "06 01 10 30 41 46",
    "0": "20 30 41 45 36 16 05 01 10 20",
    "2": "05 16 36 45 44 01 00 40",
    "3": "05 16 36 45 44 33 23, 33 42 41 30 10 01",
    "4": "26 02 01 41, 33 30",
    "6": "45 36 16 05 01 10 30 41 42 33 03",
    "8": "23 13 04 05 16 36 45 44 33 23, 13 02 01 10 30 41 42 33",
}
GLYPH_WIDTH, GLYPH_HEIGHT = 4, 6
# From one glyph to the next, and a stroke's width, both in the grid's units.
ADVANCE, WEIGHT = 6.0, 1.0
# How far a stroke rises along its length, so that where strokes cross they are not in one plane.
LAYER = 0.03


def text(words: str, height: float) -> Mesh:
    """Words that read along X and face +Z, centred on the origin."""
    strokes = []
    for place, letter in enumerate(words):
        for order, stroke in enumerate(filter(None, GLYPHS[letter].split(","))):
            line = vector([(int(x) + place * ADVANCE, int(y)) for x, y in map(tuple, stroke.split())])
            side = mitres(line, closed=False) * WEIGHT / 2
            # Square caps bring a stroke's ends level with the outer edges of its neighbours.
            line[[0, -1]] += side[[0, -1], ::-1] * [(1, -1), (-1, 1)]
            edges = np.stack([line - side, line + side])
            lift = LAYER * (order + np.linspace(0, 1, len(line)))
            strokes.append(sheet(points(edges[..., 0], edges[..., 1], lift), Z))
    middle = (((len(words) - 1) * ADVANCE + GLYPH_WIDTH) / 2, GLYPH_HEIGHT / 2, 0)
    return join(strokes).moved(-vector(middle)).scaled([height / GLYPH_HEIGHT] * 3)
