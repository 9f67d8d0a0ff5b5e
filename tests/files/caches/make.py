"""Has VTK and meshio write the same particles in each of their ways, among arrays that Spume has no use for.

    pip install vtk meshio && python make.py

Each file is read back by the program that wrote it, and must give the particles below, which the tests hold too.
"""

import os
from pathlib import Path

import meshio
import numpy
import vtk
from vtk.util.numpy_support import numpy_to_vtk, vtk_to_numpy

POSITIONS = numpy.array([[1, 2, 3], [-1, 0.5, 0], [0.25, -4, 8], [6, 7, -2.5], [0, 0, 1]], "f8")
VELOCITIES = numpy.array([[4, 5, 6], [7, 8, 9], [-1, -2, -3], [0.5, 0, 0], [0, 0, 10]], "f4")
IDS = numpy.array([3, 10, 13, 32, 700], "i8")
SIZES = numpy.array([0.5, 0.25, 0.125, 1, 2], "f4")
COUNT = len(POSITIONS)

NUMBER_ARRAYS = (
    "Char SignedChar UnsignedChar Short UnsignedShort Int UnsignedInt Long UnsignedLong LongLong UnsignedLongLong "
    "IdType Float Double"
).split()


def named(array: vtk.vtkAbstractArray, name: str) -> vtk.vtkAbstractArray:
    array.SetName(name)
    return array


def filled(kind: str, name: str, components: int = 1, rows: int = COUNT) -> vtk.vtkDataArray:
    array = named(getattr(vtk, f"vtk{kind}Array")(), name)
    array.SetNumberOfComponents(components)
    array.SetNumberOfTuples(rows)
    # As a byte, 10 is the end of a line.
    array.Fill(1 if kind == "Bit" else 10)
    return array


def strings(name: str, texts: list[str]) -> vtk.vtkStringArray:
    array = named(vtk.vtkStringArray(), name)
    for text in texts:
        array.InsertNextValue(text)
    return array


def particles(data: vtk.vtkPointSet) -> vtk.vtkPointSet:
    points = vtk.vtkPoints()
    points.SetData(numpy_to_vtk(POSITIONS, deep=True))
    data.SetPoints(points)
    data.Allocate()
    for index in range(COUNT):
        data.InsertNextCell(vtk.VTK_VERTEX, 1, [index])
    data.GetFieldData().AddArray(strings("case", ["dam break"]))
    data.GetCellData().AddArray(filled("Float", "velocity", 3))
    attributes = data.GetPointData()
    attributes.AddArray(strings("label", ["", "POINTS 9 float", "two\nlines", "é", "x" * 70]))
    attributes.AddArray(filled("Bit", "is wet"))
    velocities = named(numpy_to_vtk(VELOCITIES, deep=True), "Velocity")
    velocities.SetComponentName(1, "up")
    velocities.GetRange(-1)
    attributes.AddArray(velocities)
    attributes.AddArray(named(numpy_to_vtk(IDS, deep=True), "id"))
    attributes.AddArray(named(numpy_to_vtk(SIZES, deep=True), "radius"))
    return data


def with_every_array(data: vtk.vtkPointSet) -> vtk.vtkPointSet:
    data.InsertNextCell(vtk.VTK_LINE, 2, [0, 1])
    data.InsertNextCell(vtk.VTK_TRIANGLE, 3, [0, 1, 2])
    data.InsertNextCell(vtk.VTK_TRIANGLE_STRIP, 4, [0, 1, 2, 3])
    if data.IsA("vtkUnstructuredGrid"):
        faces = vtk.vtkIdList()
        for number in (4, 3, 0, 1, 2, 3, 0, 1, 3, 3, 0, 2, 3, 3, 1, 2, 3):
            faces.InsertNextId(number)
        data.InsertNextCell(vtk.VTK_POLYHEDRON, faces)
    cells = data.GetNumberOfCells()
    data.GetCellData().AddArray(filled("Float", "velocity", 3, cells))
    data.GetCellData().SetScalars(filled("UnsignedChar", "paint", 3, cells))
    data.GetCellData().SetTensors(filled("Char", "strain", 6, cells))
    data.GetFieldData().AddArray(filled("Char", "wide", 70, 1))
    attributes = data.GetPointData()
    table = vtk.vtkLookupTable()
    table.SetNumberOfTableValues(2)
    table.Build()
    pressure = filled("Float", "pressure")
    pressure.SetLookupTable(table)
    attributes.SetScalars(pressure)
    attributes.SetVectors(filled("Float", "position", 3))
    attributes.SetNormals(filled("Float", "normals", 3))
    attributes.SetTCoords(filled("Float", "uv", 2))
    attributes.SetTensors(filled("Short", "stress", 9))
    attributes.SetPedigreeIds(strings("origin", list("abcde")))
    attributes.SetAttribute(filled("UnsignedChar", "edges"), vtk.vtkDataSetAttributes.EDGEFLAG)
    attributes.AddArray(filled("Bit", "flags", 3))
    for kind in NUMBER_ARRAYS:
        attributes.AddArray(filled(kind, kind))
    variants = named(vtk.vtkVariantArray(), "anything")
    for value in (1, 2.5, "a b", "", 7):
        variants.InsertNextValue(vtk.vtkVariant(value))
    attributes.AddArray(variants)
    return data


def write_legacy(name: str, data: vtk.vtkPointSet, version: int, is_binary: bool) -> None:
    writer = vtk.vtkPolyDataWriter() if data.IsA("vtkPolyData") else vtk.vtkUnstructuredGridWriter()
    writer.SetInputData(data)
    writer.SetFileName(name)
    writer.SetFileVersion(version)
    writer.SetFileType(vtk.VTK_BINARY if is_binary else vtk.VTK_ASCII)
    writer.Write()


def write_xml(name: str, *settings: str) -> None:
    is_poly_data = name.endswith(".vtp")
    writer = vtk.vtkXMLPolyDataWriter() if is_poly_data else vtk.vtkXMLUnstructuredGridWriter()
    writer.SetInputData(particles(vtk.vtkPolyData() if is_poly_data else vtk.vtkUnstructuredGrid()))
    writer.SetFileName(name)
    # The positions fill three blocks exactly, and the velocities one and a half.
    writer.SetBlockSize(40)
    for setting in settings:
        getattr(writer, setting)()
    writer.Write()


def write_all() -> None:
    write_legacy("vtk_42_text.vtk", with_every_array(particles(vtk.vtkPolyData())), 42, False)
    write_legacy("vtk_42_binary.vtk", with_every_array(particles(vtk.vtkUnstructuredGrid())), 42, True)
    write_legacy("vtk_51_text.vtk", with_every_array(particles(vtk.vtkUnstructuredGrid())), 51, False)
    write_legacy("vtk_51_binary.vtk", with_every_array(particles(vtk.vtkPolyData())), 51, True)

    raw = "EncodeAppendedDataOff"
    plain = "SetCompressorTypeToNone"
    wide = "SetHeaderTypeToUInt64"
    write_xml("vtk_text.vtp", "SetDataModeToAscii")
    write_xml("vtk_inline.vtu", "SetDataModeToBinary", plain)
    write_xml("vtk_inline_lz4.vtu", "SetDataModeToBinary", "SetCompressorTypeToLZ4", wide)
    write_xml("vtk_appended.vtu", plain, wide)
    write_xml("vtk_appended_zlib.vtp")
    write_xml("vtk_raw_big_endian.vtu", raw, plain, "SetByteOrderToBigEndian")
    write_xml("vtk_raw_zlib.vtu", raw, wide, "SetByteOrderToBigEndian")
    write_xml("vtk_raw_lzma.vtu", raw, "SetCompressorTypeToLZMA")

    attributes = {"flag": numpy.ones(COUNT, "u1"), "velocity": VELOCITIES, "id": IDS, "radius": SIZES}
    mesh = meshio.Mesh(POSITIONS, [("vertex", numpy.arange(COUNT)[:, None])], attributes)
    meshio.write("meshio_42_binary.vtk", mesh, "vtk42")
    meshio.write("meshio_51_binary.vtk", mesh, "vtk")
    meshio.write("meshio_51_text.vtk", mesh, "vtk", binary=False)
    meshio.write("meshio_text.vtu", mesh, binary=False)
    for compression in (None, "zlib", "lzma"):
        meshio.write(f"meshio_{compression or 'inline'}.vtu", mesh, compression=compression)


def read_back(file: Path) -> list[numpy.ndarray]:
    if file.name.startswith("meshio"):
        mesh = meshio.read(file)
        return [mesh.points, *(mesh.point_data[name] for name in ("velocity", "id", "radius"))]
    reader = vtk.vtkDataSetReader() if file.suffix == ".vtk" else vtk.vtkXMLGenericDataObjectReader()
    reader.SetFileName(str(file))
    reader.Update()
    data = reader.GetOutput()
    attributes = [data.GetPointData().GetArray(name) for name in ("Velocity", "id", "radius")]
    return [vtk_to_numpy(array) for array in (data.GetPoints().GetData(), *attributes)]


if __name__ == "__main__":
    os.chdir(Path(__file__).parent)
    write_all()
    for written in sorted(Path().glob("*.vt?")):
        for read, expected in zip(read_back(written), (POSITIONS, VELOCITIES, IDS, SIZES)):
            assert (read.flatten() == expected.flatten()).all(), written
