#!/usr/bin/python3
"""Writes the images in this folder with GDAL, OpenImageIO and NVIDIA's texture tools, and records what they read back.

On Debian it needs python3-gdal, openimageio-tools and libnvtt-bin. `heights.txt` and `colours.txt` get a line for each
file: its name, width and height, then its values row by row from the top. Heights are in metres, with north at the top
and `nan` at a hole. Colours are RGBA.
"""

import os
import random
import re
import struct
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from osgeo import gdal, gdal_array, osr

UTM = "EPSG:32633"
NORTH_UP = (500000, 2, 0, 4000000, 0, -3)
METRES_PER_UNIT = {"": 1, "m": 1, "metre": 1, "cm": 0.01, "ft": 0.3048, "foot": 0.3048, "US survey foot": 1200 / 3937}

heights: dict[str, Any] = {}
colours: dict[str, Any] = {}


def ground(width: int = 5, height: int = 3) -> Any:
    """Whole numbers that no flip or turn leaves the same."""
    rows, columns = np.mgrid[:height, :width]
    return 3.0 + columns + 7 * rows + columns * rows % 3


def holed(values: Any, mark: float) -> Any:
    values = values.copy()
    values[0, 1] = values[-1, -2] = mark
    return values


def survey(
    name: str,
    bands: list[Any],
    options: str = "",
    *,
    driver: str = "GTiff",
    crs: str = UTM,
    transform: tuple[float, ...] = NORTH_UP,
    mask: Any = None,
    is_read: bool = True,
    **first_band: Any,
) -> None:
    """Writes a raster. Each keyword in `first_band` calls a setter: `Scale=2` is `SetScale(2)`."""
    height, width = bands[0].shape
    source = gdal.GetDriverByName("MEM").Create("", width, height, 0)
    for index, values in enumerate(bands):
        source.AddBand(gdal_array.NumericTypeCodeToGDALTypeCode(values.dtype))
        source.GetRasterBand(index + 1).WriteArray(values)
    system = osr.SpatialReference()
    system.SetFromUserInput(crs)
    source.SetSpatialRef(system)
    source.SetGeoTransform(transform)
    for setter, value in first_band.items():
        getattr(source.GetRasterBand(1), f"Set{setter}")(value)
    if mask is not None:
        source.CreateMaskBand(gdal.GMF_PER_DATASET)
        source.GetRasterBand(1).GetMaskBand().WriteArray(mask)
    gdal.GetDriverByName(driver).CreateCopy(name, source, options=options.split()).FlushCache()
    if is_read:
        heights[name] = read_heights(name)


def read_heights(name: str) -> Any:
    dataset = gdal.Open(name)
    band = dataset.GetRasterBand(1)
    metres = (band.ReadAsArray().astype(float) * (band.GetScale() or 1) + (band.GetOffset() or 0)) * METRES_PER_UNIT[
        band.GetUnitType()
    ]
    metres[band.GetMaskBand().ReadAsArray() == 0] = np.nan
    system = dataset.GetSpatialRef()
    if system and system.IsCompound() and system.GetAxisOrientation("VERT_CS", 0) == osr.OAO_Down:
        metres = -metres
    # Sorts the pixels by where GDAL puts them: north to south, then west to east.
    rows, columns = np.mgrid[: band.YSize, : band.XSize]
    to_map = dataset.GetGeoTransform()
    east = to_map[1] * columns + to_map[2] * rows
    north = to_map[4] * columns + to_map[5] * rows
    return metres.ravel()[np.lexsort((east.ravel(), -north.ravel()))].reshape(len(np.unique(north)), -1)


def write_surveys() -> None:
    f32, i16, u16, u8 = (ground().astype(number) for number in ("f4", "i2", "u2", "u1"))
    wide = ground(18, 17)
    opaque = holed(np.full_like(u8, 255), 0)
    gdal.SetConfigOption("GDAL_TIFF_INTERNAL_MASK", "YES")

    for method in ("LZW", "DEFLATE", "PACKBITS", "ZSTD", "LERC", "LERC_ZSTD"):
        survey(f"{method.lower()}.tif", [holed(f32 / 4 - 2, np.nan)], f"COMPRESS={method}", NoDataValue=np.nan)
    survey("predictor_2.tif", [i16 - 9], "COMPRESS=LZW PREDICTOR=2 ENDIANNESS=BIG")
    survey("predictor_3.tif", [f32 / 8, -f32], "COMPRESS=DEFLATE PREDICTOR=3 BIGTIFF=YES")
    survey("cog.tif", [holed(wide, -5).astype("f4")], "OVERVIEW_COUNT=2", driver="COG", NoDataValue=-5)
    sparse = wide.astype("i2")
    sparse[:16, 16:] = -77
    survey("sparse.tif", [sparse], "TILED=YES BLOCKXSIZE=16 BLOCKYSIZE=16 SPARSE_OK=YES COMPRESS=LZW", NoDataValue=-77)
    survey("planar.tif", [f32 - 5, -f32], "INTERLEAVE=BAND BLOCKYSIZE=2")
    survey("six_bands.tif", [i16 + band for band in range(6)])

    survey("no_data.tif", [holed(f32, -9999)], NoDataValue=-9999)
    survey("no_data_inexact.tif", [holed(f32, -999.9)], NoDataValue=-999.9)
    survey("no_data_f64.tif", [holed(ground(), -1.7e308)], NoDataValue=-1.7e308)
    survey("no_data_u16.tif", [holed(u16, 65535)], NoDataValue=65535)
    survey("alpha.tif", [u16, opaque.astype("u2") * 257], "ALPHA=YES")
    survey("mask.tif", [f32], mask=opaque)

    survey("u16.tif", [u16])
    survey("u32.tif", [u16.astype("u4")])
    survey("i64.tif", [i16.astype("i8") - 9])
    survey("twelve_bits.tif", [u16 * 100], "NBITS=12")
    survey("half.tif", [f32 / 4], "NBITS=16")
    survey("half_planar.tif", [f32 / 4, -f32], "NBITS=16 INTERLEAVE=BAND")
    survey("white_is_zero.tif", [u16], "PHOTOMETRIC=MINISWHITE")
    palette = gdal.ColorTable()
    palette.CreateColorRamp(0, (0, 90, 0), 31, (250, 250, 250))
    survey("palette.tif", [u8], "NBITS=5", ColorTable=palette)

    survey("scaled.tif", [holed(u16 * 2000, 0)], Scale=0.01, Offset=-100, NoDataValue=0)
    survey("centimetres.tif", [i16 * 100], UnitType="cm")
    survey("feet.tif", [f32 * 100], UnitType="ft")
    survey("survey_feet.tif", [f32 * 300], crs="EPSG:2263+6360")
    survey("survey_feet_1_0.tif", [f32 * 300], "GEOTIFF_VERSION=1.0", crs="EPSG:2263+6360")
    survey("z_scale.tif", [i16], crs=f"{UTM}+5773", Scale=0.5, Offset=20)
    survey("depths.tif", [f32], crs=f"{UTM}+5715")

    survey("south_up.tif", [f32], transform=(500000, 2, 0, 4000000, 0, 3))
    survey("mirrored.tif", [f32], transform=(500000, -2, 0, 4000000, 0, -3))
    survey("transposed.tif", [f32], transform=(500000, 0, 2, 4000000, 3, 0))
    survey("degrees.tif", [f32], crs="EPSG:4326", transform=(10, 0.001, 0, 60.0015, 0, -0.001))
    survey("mercator.tif", [f32], crs="EPSG:3857", transform=(0, 100, 0, 8399887.89, 0, -100))

    gdal.SetConfigOption("GDAL_TIFF_INTERNAL_MASK", "NO")
    survey("mask_beside.tif", [f32], mask=opaque)
    survey("baseline.tif", [holed(i16, 99)], "PROFILE=BASELINE", NoDataValue=99, Scale=2, UnitType="ft")
    survey("survey.png", [holed(u16, 0)], "WORLDFILE=YES", driver="PNG", NoDataValue=0)
    survey("esri.asc", [holed(f32 / 4, -1)], driver="AAIGrid", crs="EPSG:2263+6360", NoDataValue=-1)
    # GDAL finds the feet in the .prj, but does not make them the band's unit.
    heights["esri.asc"] *= METRES_PER_UNIT["US survey foot"]
    survey("points.xyz", [f32 / 4], driver="XYZ")

    # The tests say what these should give.
    survey("turned.tif", [f32], transform=(500000, 3**0.5, -1, 4000000, -1, -(3**0.5)), is_read=False)
    survey("map_in_feet.tif", [f32], crs="EPSG:2263", is_read=False)
    survey("stretched.tif", [u16 * 2000], is_read=False)
    survey("half_holed.tif", [holed(f32, -9999)], "NBITS=16", NoDataValue=-9999, is_read=False)
    survey("lzma.tif", [f32], "COMPRESS=LZMA", is_read=False)


def oiiotool(arguments: str) -> str:
    return subprocess.run(["oiiotool", *arguments.split()], check=True, capture_output=True, text=True).stdout


def read_colours(name: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        oiiotool(f"--no-autopremult {name} --reorient -d float -o {folder}/read.exr")
        dump = oiiotool(f"--dumpdata {folder}/read.exr")
    pixels = re.findall(r"Pixel \((\d+), (\d+)\): (.*)", dump)
    values = np.array([[float(number) for number in pixel[2].split()] for pixel in pixels])
    channels = {1: [0, 0, 0], 3: [0, 1, 2], 4: [0, 1, 2, 3]}[values.shape[1]]
    rgba = np.ones((len(values), 4))
    rgba[:, : len(channels)] = values[:, channels]
    colours[name] = rgba.reshape(int(pixels[-1][1]) + 1, -1, 4)


def corners(size: str, channels: int = 3) -> str:
    """A picture with another colour at each corner."""
    shades = {"topleft": "1,0,0.2,1", "topright": "0,0.9,0,0.6", "bottomleft": "0,0.3,1,0.8", "bottomright": "0.7,0.7,0,1"}
    fills = ":".join(f"{corner}={','.join(shade.split(',')[:channels])}" for corner, shade in shades.items())
    return f"--nosoftwareattrib --no-autopremult --pattern fill:{fills} {size} {channels}"


def write_pictures(scratch: str) -> None:
    for name, channels, options in [
        ("plain.bmp", 3, "-d uint8"),
        ("plain.tga", 3, "-d uint8"),
        ("lossy.webp", 3, "-d uint8"),
        ("baseline.jpg", 3, "-d uint8 --attrib jpeg:subsampling 4:4:4"),
        ("progressive.jpg", 3, "-d uint8 --attrib jpeg:subsampling 4:4:4 --attrib jpeg:progressive 1"),
        ("turned.jpg", 1, "-d uint8 --orientation 6"),
        ("radiance.hdr", 3, "--mulc 40"),
        ("planar_rgb.tif", 3, "-d uint16 --planarconfig separate"),
        ("twelve_bit_rgb.tif", 3, "-d uint12 --compression none"),
        ("tiled.exr", 4, "-d half --tile 2 2 --compression piz"),
        *[(f"orientation_{code}.tif", 1, f"-d uint8 --orientation {code}") for code in (2, 3, 4, 6, 8)],
    ]:
        oiiotool(f"{corners('4x3', channels)} {options} -o {name}")
        read_colours(name)

    oiiotool(f"{corners('4x4', 4)} -d uint8 -o {scratch}/source.png")
    for method in ("rgb", "bc1", "bc3"):
        subprocess.run(
            ["nvcompress", "-nomips", f"-{method}", f"{scratch}/source.png", f"{method}.dds"], check=True, capture_output=True
        )
    # Nothing here writes BC7, but any bits make a block.
    header = bytearray(Path("bc3.dds").read_bytes()[:128])
    header[84:88] = b"DX10"
    Path("bc7.dds").write_bytes(header + struct.pack("<5I", 98, 3, 0, 1, 0) + b"\x40" + random.Random(1).randbytes(15))
    for method in ("rgb", "bc1", "bc3", "bc7"):
        read_colours(f"{method}.dds")

    gdal.Translate("lossless.webp", f"{scratch}/source.png", creationOptions=["LOSSLESS=YES"])
    colours["lossless.webp"] = np.moveaxis(gdal.Open("lossless.webp").ReadAsArray(), 0, 2) / 255
    expanded = gdal.Translate("", "palette.tif", format="MEM", rgbExpand="rgba")
    colours["palette.tif"] = np.moveaxis(expanded.ReadAsArray(), 0, 2) / 255
    gdal.GetDriverByName("PNM").CreateCopy("sixteen.pgm", gdal_array.OpenArray(ground().astype("u2") * 2001))
    grey = gdal.Open("sixteen.pgm").ReadAsArray() / 65535
    colours["sixteen.pgm"] = np.dstack([grey, grey, grey, np.ones_like(grey)])


def write_layers() -> None:
    def layer(names: str, values: str, size: str = "4x3") -> str:
        return f"--nosoftwareattrib --pattern constant:color={values} {size} {names.count(',') + 1} --chnames {names}"

    oiiotool(f"{layer('R,G,B,AO.R,AO.G,AO.B,N.X,N.Y,N.Z', '2,2,2,7,7,7,3,4,5')} -d float -o layers.exr")
    blender = "View.AO.R,View.AO.G,View.Combined.R,View.Combined.G,View.Combined.B,View.Depth.Z"
    oiiotool(f"{layer(blender, '7,7,2,2,2,9')} -d float -o no_unnamed_layer.exr")
    parts = f"{layer('Y', '7')} --attrib name mask {layer('Y', '2')} --attrib name height --siappend"
    oiiotool(f"{parts} -d float -o parts.exr")
    oiiotool(f"{layer('Y', '2', '2x2+1+1')} --fullsize 4x3+0+0 -d float -o cropped.exr")
    oiiotool(f"{layer('Y', '7', '6x5-1-1')} --fill:color=2 4x3+0+0 --fullsize 4x3+0+0 -d float -o overscan.exr")


def record(name: str, readings: dict[str, Any], digits: int) -> None:
    with open(name, "w") as file:
        for image, values in readings.items():
            print(image, values.shape[1], values.shape[0], *(f"{value:.{digits}g}" for value in values.ravel()), file=file)


if __name__ == "__main__":
    os.chdir(Path(__file__).parent)
    gdal.UseExceptions()
    write_surveys()
    with tempfile.TemporaryDirectory() as scratch:
        write_pictures(scratch)
    write_layers()
    record("heights.txt", heights, 9)
    record("colours.txt", colours, 5)
