"""Writes a model as binary glTF 2.0, with one primitive for each material and its textures as embedded PNGs."""

import json
import struct
import zlib
from collections import defaultdict
from typing import Any

import numpy as np
from model import Material, Model, Part
from shapes import Array, join

COMPONENT_TYPES = {"uint8": 5121, "uint16": 5123, "uint32": 5125, "float32": 5126}
ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER = 34962, 34963
LINEAR, LINEAR_MIPMAP_LINEAR, CLAMP_TO_EDGE, REPEAT = 9729, 9987, 33071, 10497


def png(pixels: Array) -> bytes:
    """Encodes rows of RGB or RGBA bytes, with whichever of the filters None and Up packs smaller."""

    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    height, width, channels = pixels.shape
    rows = pixels.reshape(height, -1)
    filtered = {0: rows, 2: np.diff(rows, axis=0, prepend=np.zeros_like(rows[:1]))}
    data = min((zlib.compress(np.insert(lines, 0, kind, axis=1).tobytes(), 9) for kind, lines in filtered.items()), key=len)
    header = struct.pack(">IIBBBBB", width, height, 8, 6 if channels == 4 else 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", data) + chunk(b"IEND", b"")


class Document:
    """glTF's lists and its one buffer. Each method that adds an item returns the item's index."""

    def __init__(self) -> None:
        self.lists: dict[str, list[dict[str, Any]]] = defaultdict(list)
        self.buffer = b""

    def add(self, kind: str, **item: object) -> int:
        self.lists[kind].append(item)
        return len(self.lists[kind]) - 1

    def view(self, data: bytes, **more: object) -> int:
        start = len(self.buffer)
        self.buffer += data + bytes(-len(data) % 4)
        return self.add("bufferViews", buffer=0, byteOffset=start, byteLength=len(data), **more)

    def accessor(self, values: Array, **more: object) -> int:
        """A flat array is taken for indices, and a table for a vertex attribute."""
        kind, target = ("SCALAR", ELEMENT_ARRAY_BUFFER) if values.ndim == 1 else (f"VEC{values.shape[1]}", ARRAY_BUFFER)
        view = self.view(values.astype(values.dtype.newbyteorder("<")).tobytes(), target=target)
        component = COMPONENT_TYPES[values.dtype.name]
        return self.add("accessors", bufferView=view, componentType=component, count=len(values), type=kind, **more)

    def material(self, material: Material) -> int:
        surface: dict[str, Any] = {
            "baseColorFactor": [*material.color, 1.0],
            "roughnessFactor": material.roughness,
            "metallicFactor": material.metallic,
        }
        if material.texture is not None:
            wrap = REPEAT if material.repeats else CLAMP_TO_EDGE
            sampler = self.add("samplers", magFilter=LINEAR, minFilter=LINEAR_MIPMAP_LINEAR, wrapS=wrap, wrapT=wrap)
            image = self.add("images", name=material.name, bufferView=self.view(png(material.texture)), mimeType="image/png")
            surface["baseColorTexture"] = {"index": self.add("textures", sampler=sampler, source=image)}
        cut_out = {"alphaMode": "MASK", "alphaCutoff": 0.5, "doubleSided": True} if material.is_cut_out else {}
        return self.add("materials", name=material.name, pbrMetallicRoughness=surface, **cut_out)

    def primitive(self, material: Material, parts: list[Part]) -> dict[str, Any]:
        mesh = join([part.mesh for part in parts])
        # Vertices that agree to a tenth of a millimetre, in everything but their colour, are stored once.
        keys = np.round(np.hstack([mesh.positions, mesh.normals / 100, mesh.uvs]) * 1e4).astype(int)
        corners = mesh.triangles.ravel()
        _, first, indices = np.unique(keys[corners], axis=0, return_index=True, return_inverse=True)
        kept = corners[first]
        positions = mesh.positions[kept].astype(np.float32)
        colors = np.insert(np.concatenate([part.colors for part in parts])[kept], 3, 1, axis=1)
        attributes = {
            "POSITION": self.accessor(positions, min=positions.min(0).tolist(), max=positions.max(0).tolist()),
            "NORMAL": self.accessor(mesh.normals[kept].astype(np.float32)),
            "COLOR_0": self.accessor(np.round(colors.clip(0, 1) * 255).astype(np.uint8), normalized=True),
        }
        if material.texture is not None:
            attributes["TEXCOORD_0"] = self.accessor(mesh.uvs[kept].astype(np.float32))
        indices = indices.ravel().astype(np.uint16 if len(kept) < 0xFFFF else np.uint32)
        return {"attributes": attributes, "indices": self.accessor(indices), "material": self.material(material)}


def glb(model: Model) -> bytes:
    groups: dict[Material, list[Part]] = defaultdict(list)
    for part in model.parts:
        groups[part.material].append(part)
    document = Document()
    mesh = document.add("meshes", name=model.name, primitives=[document.primitive(*group) for group in groups.items()])
    scene = document.add("scenes", nodes=[document.add("nodes", name=model.name, mesh=mesh)])
    document.add("buffers", byteLength=len(document.buffer))
    root = {"asset": {"version": "2.0", "generator": "Spume"}, "scene": scene, **document.lists}
    text = json.dumps(root, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(document.buffer), b"BIN") + document.buffer
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
