"""Prints as JSON what OpenUSD finds in a stage. Usage: read_usd.py STAGE SECONDS"""

import json
import sys

from pxr import Usd, UsdGeom, UsdValidation


def described(prim: Usd.Prim, time: Usd.TimeCode) -> dict[str, object]:
    found: dict[str, object] = {"type": prim.GetTypeName(), "label": prim.GetMetadata("displayName")}
    if prim.IsA(UsdGeom.PointBased):
        to_world = UsdGeom.Xformable(prim).ComputeLocalToWorldTransform(time)
        found["points"] = [list(to_world.Transform(point)) for point in prim.GetAttribute("points").Get(time)]
        for name in ("primvars:foam", "widths", "ids", "faceVertexIndices"):
            if prim.HasAttribute(name):
                found[name] = list(prim.GetAttribute(name).Get(time))
    if prim.IsA(UsdGeom.Gprim):
        box = UsdGeom.Imageable(prim).ComputeWorldBound(time, "default").ComputeAlignedBox()
        found["box"] = [*box.GetMin(), *box.GetMax()]
    if prim.IsA(UsdGeom.Camera):
        frustum = UsdGeom.Camera(prim).GetCamera(time).frustum
        found["view"] = [*frustum.position, *frustum.ComputeViewDirection(), frustum.GetPerspective(True)[0]]
    return found


stage = Usd.Stage.Open(sys.argv[1])
validators = UsdValidation.ValidationRegistry().GetOrLoadAllValidators()
faults = [fault.GetErrorAsString() for fault in UsdValidation.ValidationContext(validators).Validate(stage)]
time = Usd.TimeCode(float(sys.argv[2]) * stage.GetTimeCodesPerSecond())
prims = {prim.GetName(): described(prim, time) for prim in stage.Traverse()}
json.dump({"validators": len(validators), "faults": faults, "end": stage.GetEndTimeCode(), "prims": prims}, sys.stdout)
