//! The text of `spume.usda`.

use std::fmt::Display;
use std::io::{self, Write};

use glam::{Affine3A, Mat3};

use super::bodies::Shape;
use super::{Contents, Names};
use crate::engine::Stage;
use crate::formats::usda::{Quoted, matrix};

/// The film back: 36 mm wide, and 16:9. Only its ratio to the focal length matters.
const APERTURES: [f32; 2] = [36.0, 20.25];
/// In metres.
const CLIPPING_RANGE: &str = "(0.1, 100000)";

/// `stages` has the poses at each time. There is at least one.
pub(super) fn write(
    sink: &mut dyn Write,
    contents: &Contents,
    stages: &[(f64, Stage)],
    shapes: &[Shape],
) -> io::Result<()> {
    let (start, end, rate) = (stages[0].0, stages[stages.len() - 1].0, contents.rate);
    writeln!(sink, "#usda 1.0\n(\n    defaultPrim = \"Spume\"\n    upAxis = \"Y\"\n    metersPerUnit = 1")?;
    writeln!(sink, "    startTimeCode = {start}\n    endTimeCode = {end}")?;
    writeln!(sink, "    timeCodesPerSecond = {rate}\n    framesPerSecond = {rate}\n)")?;
    writeln!(sink, "\ndef Xform \"Spume\" (\n    kind = \"component\"\n)\n{{")?;
    write_camera(sink, stages)?;
    contents.clipped.iter().try_for_each(|clipped| clipped.write_prim(sink))?;
    write_bodies(sink, stages, shapes)?;
    writeln!(sink, "}}")
}

fn write_samples<T: Display>(
    sink: &mut dyn Write,
    indent: usize,
    attribute: &str,
    stages: &[(f64, Stage)],
    value: impl Fn(&Stage) -> Option<T>,
) -> io::Result<()> {
    writeln!(sink, "{:indent$}{attribute}.timeSamples = {{", "")?;
    for (time, value) in stages.iter().filter_map(|(time, stage)| Some((time, value(stage)?))) {
        writeln!(sink, "{:indent$}    {time}: {value},", "")?;
    }
    writeln!(sink, "{:indent$}}}", "")
}

fn write_transforms(
    sink: &mut dyn Write,
    indent: usize,
    stages: &[(f64, Stage)],
    transform: impl Fn(&Stage) -> Option<Affine3A>,
) -> io::Result<()> {
    write_samples(sink, indent, "matrix4d xformOp:transform", stages, |stage| transform(stage).map(matrix))?;
    writeln!(sink, "{:indent$}uniform token[] xformOpOrder = [\"xformOp:transform\"]", "")
}

/// USD's looks along its own -Z.
fn write_camera(sink: &mut dyn Write, stages: &[(f64, Stage)]) -> io::Result<()> {
    let [width, height] = APERTURES;
    writeln!(sink, "    def Camera \"camera\"\n    {{\n        float2 clippingRange = {CLIPPING_RANGE}")?;
    writeln!(sink, "        float horizontalAperture = {width}\n        float verticalAperture = {height}")?;
    write_samples(sink, 8, "float focalLength", stages, |stage| Some(height / 2.0 / stage.camera.reach))?;
    write_transforms(sink, 8, stages, |Stage { camera, .. }| {
        Some(Affine3A::from_mat3_translation(
            Mat3::from_cols(camera.right, camera.up, -camera.forward),
            camera.eye,
        ))
    })?;
    writeln!(sink, "    }}")
}

fn write_bodies(sink: &mut dyn Write, stages: &[(f64, Stage)], shapes: &[Shape]) -> io::Result<()> {
    let mut names = Names::default();
    writeln!(sink, "\n    def Scope \"bodies\"\n    {{")?;
    for (index, (body, shape)) in stages[0].1.bodies.iter().zip(shapes).enumerate() {
        let label = body.node.as_deref().unwrap_or("body");
        let (schema, name) = (shape.schema(), names.take(label));
        writeln!(
            sink,
            "        def {schema} \"{name}\" (\n            displayName = {}\n        )\n        {{",
            Quoted(label)
        )?;
        shape.write_attributes(sink, body)?;
        if stages.iter().filter_map(|(_, stage)| stage.bodies.get(index)).any(|body| !body.is_visible) {
            let word = |stage: &Stage| {
                Some(Quoted(if stage.bodies.get(index)?.is_visible { "inherited" } else { "invisible" }))
            };
            write_samples(sink, 12, "token visibility", stages, word)?;
        }
        write_transforms(sink, 12, stages, |stage| Some(shape.transform(stage.bodies.get(index)?)))?;
        writeln!(sink, "        }}")?;
    }
    writeln!(sink, "    }}")
}
