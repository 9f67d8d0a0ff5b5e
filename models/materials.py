"""What the models are made of. Colours here are linear."""

import paint
from model import Material

HULL = Material("hull", roughness=0.38, texture=paint.hull(), repeats=False)
DECK = Material("deck", roughness=0.7, texture=paint.deck())
TIMBER = Material("timber", roughness=0.85, texture=paint.timber())
NETTING = Material("netting", (0.03, 0.26, 0.17), 0.9, texture=paint.netting())
WOUND_NET = Material("wound net", roughness=0.9, texture=paint.wound_net())
FLAG = Material("flag", roughness=0.9, texture=paint.flag(), repeats=False)
# White, for a tint to colour.
WORN = Material("worn paint", roughness=0.45, texture=paint.wear())

WHITE = Material("white paint", (0.78, 0.77, 0.71), 0.4)
BLUE = Material("blue paint", (0.005, 0.048, 0.22), 0.38)
OCHRE = Material("ochre paint", (0.76, 0.38, 0.035), 0.45)
GREY = Material("grey paint", (0.3, 0.33, 0.34), 0.5)
GREEN = Material("deck paint", (0.055, 0.15, 0.105), 0.65)
RED = Material("antifouling", (0.24, 0.02, 0.012), 0.6)
BLACK = Material("black", (0.016, 0.017, 0.02), 0.6)
ORANGE = Material("orange plastic", (0.9, 0.13, 0.015), 0.45)
RUSTY = Material("rusty steel", (0.15, 0.06, 0.028), 0.8)
STEEL = Material("wire rope", (0.16, 0.155, 0.15), 0.5, metallic=0.6)
BRONZE = Material("bronze", (0.7, 0.45, 0.18), 0.35, metallic=1.0)
ROPE = Material("rope", (0.48, 0.36, 0.19), 0.9)
GLASS = Material("glass", (0.008, 0.016, 0.022), 0.05)
# White, for a tint to colour.
LENS = Material("lens", roughness=0.15)
