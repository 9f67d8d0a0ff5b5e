"""Reads the maps of a baked picture. Places are Spume's X and Z, in metres."""

from pathlib import Path
from typing import Any

import bpy
import numpy as np

# As in the engines' shaders.
DRIFT, BLEND_SHARE = 0.06, 0.15
DRIFT_ALONG = np.array([[1.3, -0.53, 0.61, 1.57], [0.71, 1.87, -1.39, 0.83]])


def ease(start: float, end: float, value: Any) -> Any:
    t = np.clip((value - start) / (end - start), 0, 1)
    return t * t * (3 - 2 * t)


class Sheet:
    def __init__(self, folder: Path, entry: dict[str, Any]) -> None:
        self.entry = entry
        stored = bpy.data.images.load(str(folder / entry["file"]))
        stored.colorspace_settings.name, stored.alpha_mode = "Non-Color", "CHANNEL_PACKED"
        pixels = np.empty(len(stored.pixels), np.float32)
        stored.pixels.foreach_get(pixels)
        bpy.data.images.remove(stored)
        (width, height), (columns, rows) = entry["cell"], entry["grid"]
        grid = np.rint(255 * pixels).astype(np.uint8).reshape(rows * height, -1, 4)[::-1].reshape(rows, height, columns, width, 4)
        self.frames = grid.swapaxes(1, 2).reshape(-1, height, width, 4)
        self.size = np.array(entry["size"])
        self.shown: Any = None
        self.seek(0.0)

    def seek(self, seconds: float) -> None:
        frame, share = divmod(seconds / self.entry["seconds"] % 1 * len(self.frames), 1)
        now, later = (self.frames[(int(frame) + step) % len(self.frames)] / np.float32(255) for step in (0, 1))
        low, high = np.array([self.entry["low"], self.entry["high"]], np.float32)
        self.values = low + (high - low) * (now + np.float32(share) * (later - now))
        if self.shown:
            self.show()

    def content(self) -> Any:
        gutter = self.entry["gutter"]
        return self.values[gutter : -gutter or None, gutter : -gutter or None]

    def show(self) -> None:
        self.shown.pixels.foreach_set(self.content().ravel())
        self.shown.update()

    def image(self) -> Any:
        """Its present frame without the gutter, which `uv` reads."""
        if not self.shown:
            height, width, _ = self.content().shape
            self.shown = bpy.data.images.new(
                "Spume " + self.entry["name"], width, height, alpha=True, float_buffer=True, is_data=True
            )
            self.shown.alpha_mode = "CHANNEL_PACKED"
            self.show()
        return self.shown

    def uv(self, places: Any) -> Any:
        at = (places - self.entry["center"]) / self.size
        if self.entry["drifts"]:
            at = at + (DRIFT * (1 - np.cos(at @ DRIFT_ALONG))).reshape(-1, 2, 2).sum(axis=2)
        return at + 0.5

    def weight(self, places: Any) -> Any:
        """1 well inside its area, and 0 from its edge on."""
        return ease(0, BLEND_SHARE * self.size.min(), self.size / 2 - abs(places - self.entry["center"])).prod(axis=1)

    def read(self, places: Any) -> Any:
        uv = self.uv(places) % 1 if self.entry["repeats"] else np.clip(self.uv(places), 0, 1)
        gutter = self.entry["gutter"]
        first, share = np.divmod((np.array(self.entry["cell"]) - 2 * gutter) * uv + gutter - 0.5, 1)
        (x, y), (across, down) = first.astype(int).T, share.T[..., None]
        upper, lower = (self.values[row, x] * (1 - across) + self.values[row, x + 1] * across for row in (y, y + 1))
        return upper * (1 - down) + lower * down
