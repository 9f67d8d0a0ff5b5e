"""Renders the picture of each node in the reference: node_pictures.py SPUME FOLDER [KIND...]"""

import json
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
SIZE = "256x144"


def node(kind: str, **inputs: Any) -> str:
    """An input whose value starts with `<` is wired to that output."""
    wires = {name: value[1:] for name, value in inputs.items() if isinstance(value, str) and value.startswith("<")}
    values = {name: value for name, value in inputs.items() if name not in wires}
    return f'(kind: "{kind}", wires: {json.dumps(wires)}, values: {json.dumps(values)})'


def formula(code: str, result: str = "float") -> str:
    return node("expression", code=code, result=result)


# What the examples are made from. A graph runs only what its picture reads.
STOCK = {
    "clouds": node("noise", scale=9),
    "blobs": node("smoothstep", value="<clouds.value", start=0.52, end=0.54),
    "disc": node("shape", size=[15, 15], softness=3),
    "ramp": formula("saturate(0.5 + p.rest.x / 36.0)"),
    "checks": formula("f32((fract(p.rest.x / 8.0) < 0.5) != (fract(p.rest.y / 8.0) < 0.5))"),
    "signed": formula("sin(0.5 * p.rest.x) * cos(0.4 * p.rest.y)"),
    "hills": formula("3.0 * sin(0.4 * p.rest.x) * cos(0.4 * p.rest.y)"),
    "swirl": formula("vec2f(-p.rest.y, p.rest.x) / 6.0", "vec2"),
    "spot": formula("smoothstep(1.5, 1.0, distance(p.rest, 7.0 * vec2f(cos(2.0 * seconds()), sin(2.0 * seconds()))))"),
    "speck": node("shape", center=[0, -6], size=[3, 3], softness=1),
    "tinted": node("pack", x="<ramp.value", y="<clouds.value", z="<disc.mask"),
    "sea": node("spectrum", wind_speed=11),
    "calm": node("spectrum", wind_speed=3),
    "swell": node("gerstner", count=1, wavelength=18, amplitude=0.9),
    "ball": node("sphere", radius=3),
    "dinghy": node("boat", velocity=[4, 0, 0], position=[-2, 0, 0]),
    "shelf": formula("0.05 * p.world.x - 0.3"),
}
CLOUDS, BLOBS, DISC, RAMP, CHECKS, SWIRL = (
    f"<{name}" for name in ["clouds.value", "blobs.value", "disc.mask", "ramp.value", "checks.value", "swirl.value"]
)
# The input of the Material that takes each type.
ON_WATER = {"Waves": "waves", "Bodies": "bodies", "Sky": "sky", "Regions": "regions"}
FAR = {"camera_position": [110, 90, 140]}
NEAR = {"camera_position": [5, 3, 6]}


@dataclass
class Example:
    """The node is called `it`. `water` shows a Material; otherwise a map shows `shown`, which is code that reads `a`."""

    inputs: dict[str, Any] = field(default_factory=dict)
    output: str = ""
    shown: str = "a"
    water: dict[str, Any] | None = None
    scene: dict[str, Any] = field(default_factory=dict)


def given(**inputs: Any) -> Example:
    return Example(inputs)


def terrain(output: str = "bed", **inputs: Any) -> Example:
    return Example(inputs, water={"bed": f"<it.{output}"}, scene=FAR)


def wake(**inputs: Any) -> Example:
    water = {"waves": "<it.waves", "interaction_foam": "<it.foam", "bodies": "<dinghy.bodies"}
    return Example(inputs | {"waves": "<calm.waves", "bodies": "<dinghy.bodies"}, water=water, scene={"warm_up": 4})


ARROWS = "vec3f(0.5 + 0.25 * a, 0.5)"
EXAMPLES = {
    **{kind: given(a=CLOUDS, b=DISC) for kind in ["add", "subtract", "multiply", "maximum", "minimum", "merge_foam"]},
    **{kind: given(value=BLOBS, radius=1.0) for kind in ["blur", "dilate", "erode", "edge_detect"]},
    **{kind: given(value=CLOUDS) for kind in ["posterize", "threshold", "bake_map", "graph_output"]},
    **{kind: given(x=RAMP) for kind in ["color_ramp", "curve"]},
    "floor": given(a=RAMP, step=0.2),
    **{kind: Example(scene=NEAR) for kind in ["boat", "box", "sphere"]},
    **{kind: terrain() for kind in ["beach_bed", "harbour_bed", "island_bed", "reef_bed"]},
    "absolute": given(a="<signed.value"),
    "add_waves": given(a="<swell.waves", b="<calm.waves"),
    "advect": Example({"source": "<speck.mask", "velocity": SWIRL, "half_life": 12}, scene={"warm_up": 24}),
    "blend_waves": given(a="<calm.waves", b="<swell.waves", mask=RAMP),
    "body_distance": Example({"bodies": "<dinghy.bodies"}, shown="fract(0.4 * a)"),
    "cache": given(value=CLOUDS, resolution=32),
    "camera_distance": Example({"fade_start": 10, "fade_end": 40}, water={"custom_foam": "<it.fade"}),
    "clamp": given(value=RAMP, low=0.3, high=0.6),
    "compare": given(a=CLOUDS, b=RAMP),
    "constant": given(value=[0.05, 0.4, 0.6]),
    "curl_noise": Example(shown=ARROWS),
    "curvature": Example({"value": "<hills.value"}, shown="0.7 * a"),
    "directional_blur": given(value=BLOBS, offset=[4, 1.5]),
    "divide": given(a=0.15, b=RAMP),
    "dot": given(a=SWIRL, b=[0.3, 0.3]),
    "expression": given(code="0.5 + 0.5 * sin(length(p.rest) + 3.0 * atan2(p.rest.y, p.rest.x))"),
    "fade": given(foam=BLOBS, reach=16),
    "flipbook": given(file=str(ROOT / "tests/version_1/bake/bake.json")),
    "flow_map": given(value=CHECKS, flow=SWIRL),
    "flow_streaks": given(along=SWIRL, spacing=2, amount=1),
    "foam_look": given(foam=BLOBS, coverage=RAMP),
    "foam_region": Example({"size": [14, 14]}, water={"regions": "<it.regions", "custom_foam": 0.4}),
    "fraction": given(a=RAMP, step=0.2),
    "gradient": Example({"value": "<hills.value"}, shown=ARROWS),
    "graph_input": given(value=[0.6, 0.3, 0.05]),
    "height_flow": Example({"height": "<hills.value"}, shown=ARROWS),
    "height_waves": given(height="<signed.value"),
    "heightmap": Example(
        {"file": str(ROOT / "packaging/icon.png"), "low": -2, "high": 3, "size": [24, 24]}, water={"bed": "<it.height"}
    ),
    "image": given(file=str(ROOT / "packaging/icon.png"), size=[12, 12]),
    "interaction": wake(),
    "jacobian_foam": Example({"waves": "<sea.waves", "coverage": 0.08}, scene={"warm_up": 3}),
    "keyframes": Example({"points": [[0, 0], [1, 14]]}, shown="smoothstep(3.0, 2.5, distance(p.rest, vec2f(a - 7.0, 0.0)))"),
    "lead_vessel": Example({"bodies": "<dinghy.bodies"}, shown="fract(0.3 * distance(p.rest, a))"),
    "length": Example({"a": SWIRL}, shown="0.3 * a"),
    "level_of_detail": Example({"near": CHECKS, "far": 0.0, "size": 1.0}, water={"custom_foam": "<it.value"}),
    "levels": given(value=CLOUDS, black=0.4, white=0.7),
    "mask_distance": Example({"mask": BLOBS, "size": [48, 48]}, shown="0.5 + 0.2 * a"),
    "mesh": given(file=str(ROOT / "graphs/models/trawler.glb"), position=[0, 0, -14]),
    "mix": given(a=CLOUDS, b=CHECKS, mask=RAMP),
    "normalize": Example({"a": SWIRL}, shown=ARROWS),
    "orient": given(value=CHECKS, along=SWIRL),
    "pack": Example({"x": RAMP, "y": CLOUDS, "z": DISC}, output="xyz"),
    "paint": given(file=str(ROOT / "packaging/icon.png"), size=[20, 20]),
    "plane": given(position=[0, 0, 0], rotation=[0, 0, 8]),
    "position": Example(shown="vec3f(fract(a / 10.0), 0.3)"),
    "power": given(a=CLOUDS, exponent=3),
    "remap": given(value=RAMP, to_low=1, to_high=0),
    "river_bed": Example(water={"bed": "<it.bed"}),
    "rocks": Example({"bed": "<shelf.value"}, water={"bed": "<it.bed"}),
    "rotate": Example({"vector": SWIRL, "rotation": 90}, shown=ARROWS),
    "scale_waves": given(waves="<sea.waves", scale=RAMP),
    "scatter": Example({"value": DISC, "scale": 0.15, "extent": 20, "spacing": 3}),
    "scene": Example(output="camera_target", shown="fract(0.3 * distance(p.rest, a.xz))"),
    "sine": Example({"a": RAMP, "period": 0.2}, shown="0.5 + 0.5 * a"),
    "slope_blur": given(value=CHECKS, height="<hills.value", strength=2),
    "smoothstep": given(value=CLOUDS, start=0.4, end=0.6),
    "split": Example({"value": "<tinted.xyz"}, output="y"),
    "split_waves": Example({"waves": "<sea.waves"}, shown="0.5 + 0.5 * a"),
    "switch": given(a=CLOUDS, b=CHECKS, condition=DISC),
    "time": Example(output="cycle", shown="step(fract(atan2(p.rest.x, -p.rest.y) / 6.2832), a) * step(length(p.rest), 9.0)"),
    "trail": given(source="<spot.value", size=[48, 48]),
    "transform": given(value=CHECKS, rotation=25, scale=[1.5, 0.6]),
    "wake": wake(),
    "warp": given(value=CHECKS, offset="<clouds.vector", strength=2),
    "water_height": Example({"waves": "<sea.waves"}, shown="0.5 + 0.5 * a"),
    "waterline_foam": Example({"bodies": "<ball.bodies"}, water={"custom_foam": "<it.foam", "bodies": "<ball.bodies"}),
    "whirlpool": Example(shown=ARROWS),
    "wind_streaks": given(spacing=3, amount=1),
}
# These are best seen at work, in a shipped graph.
IN_GRAPHS = {
    "bake_particles": "storm",
    "bake_waves": "looping_tile",
    "breaker_profile": "beach",
    "camera": "harbour",
    "feedback": "custom_foam",
    "host_bodies": "game_sea",
    "liquid": "dam_break",
    "liquid_cache": "dam_break",
    "material": "open_ocean",
    "particle_cache": "storm",
    "path": "boat_wake",
    "sea_state": "reef",
    "shallow_water": "river",
    "ship_wake": "ship",
    "surf": "reef",
    "toon_material": "toon_ocean",
    "whitewater": "storm",
}


def graph_for(manifest: dict[str, Any]) -> str:
    kind, first = manifest["kind"], manifest["outputs"][0]
    is_look = manifest["inputs"] and manifest["inputs"][0]["name"] == "coverage"
    example = EXAMPLES.get(kind, given(coverage=RAMP) if is_look else given())
    output = f"<it.{example.output or first['name']}"
    water = example.water or ({ON_WATER[first["type"]]: output} if first["type"] in ON_WATER else None)
    if water:
        shown = node("material", **({"waves": "<calm.waves"} | water))
    elif example.shown == "a":
        shown = node("multiply", a=output, b=1)
    else:
        result = "vec3" if example.shown.startswith("vec3f") else "float"
        shown = node("expression", a=output, code=example.shown, result=result)
    nodes = STOCK | {"it": node(kind, **example.inputs), "shown": shown}
    listed = ", ".join(f'"{name}": {text}' for name, text in nodes.items())
    return f'(version: 1, output: "shown", scene: {json.dumps(example.scene)}, nodes: {{{listed}}})'


def main() -> None:
    spume, folder, kinds = sys.argv[1], Path(sys.argv[2]), sys.argv[3:]
    manifests = json.loads(subprocess.run([spume, "nodes", "--format", "json"], check=True, stdout=subprocess.PIPE).stdout)
    folder.mkdir(parents=True, exist_ok=True)

    def render(manifest: dict[str, Any]) -> int:
        kind = manifest["kind"]
        with tempfile.TemporaryDirectory() as scratch:
            graph = Path(scratch) / "project" / "example.ron"
            graph.parent.mkdir()
            if kind not in IN_GRAPHS:
                graph.write_text(graph_for(manifest), encoding="utf-8")
            flags = ["--time", "1.3", "--size", SIZE, "--samples", "8", "-o", str(folder / f"{kind}.jpg")]
            run = subprocess.run([spume, "render", IN_GRAPHS.get(kind, str(graph)), *flags], capture_output=True, text=True)
        if run.returncode:
            print(f"{kind}: {run.stderr}", file=sys.stderr)
        return run.returncode

    with ThreadPoolExecutor() as pool:
        sys.exit(max(pool.map(render, [it for it in manifests if not kinds or it["kind"] in kinds])))


if __name__ == "__main__":
    main()
