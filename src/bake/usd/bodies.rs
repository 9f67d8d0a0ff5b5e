//! The shape of each body that the picture draws, as a prim.

use std::io::{self, Write};

use glam::{Affine3A, Vec3, Vec4};

use super::Contents;
use crate::compile::{Drawn, DrawnModel, Request};
use crate::diagnostic::{Diagnostic, Result};
use crate::engine::{BodyPose, BodyShape, Stage};
use crate::formats::surface_nets::surface_net;
use crate::formats::usda::{Array, extent, vectors};
use crate::ocean::{Ocean, Question};

/// A plane has no end, so it is written as a square that reaches this far, in metres.
const PLANE_REACH: f32 = 1000.0;

pub(super) struct Mesh {
    points: Vec<Vec3>,
    /// It is empty, or has one for each point.
    normals: Vec<Vec3>,
    corners_a_face: usize,
    corners: Vec<u32>,
    /// With USD's word for what each belongs to.
    colors: (Vec<Vec3>, &'static str),
}

pub(super) enum Shape {
    /// USD's own, two units across.
    Solid(&'static str),
    Plane(Mesh),
    /// It fills a box two units across.
    Net(Mesh),
    /// With the radius that it has before it is scaled.
    Model(Mesh, f32),
}

fn model_shape(DrawnModel { model, to_body }: &DrawnModel, paint: Vec3) -> Shape {
    let model = model.unpack();
    let turned = |vectors: Vec<Vec3>| vectors.into_iter().map(|vector| *to_body * vector).collect();
    let mesh = Mesh {
        points: turned(model.points),
        normals: turned(model.normals),
        corners_a_face: 3,
        corners: model.triangles.into_flattened(),
        colors: (model.colors.into_iter().map(|color| color.unwrap_or(paint)).collect(), "uniform"),
    };
    Shape::Model(mesh, model.radius)
}

/// `samples` is as `probes/skin.wgsl` writes it.
fn net_shape(samples: &[f32]) -> Shape {
    let samples: Vec<_> = samples.chunks(4).map(Vec4::from_slice).collect();
    let side = (samples.len() as f64).cbrt().round() as u32;
    let net = surface_net(&samples, side);
    Shape::Net(Mesh {
        points: net.points.into_iter().map(|cells| 2.0 * (cells - 1.0) / (side - 3) as f32 - 1.0).collect(),
        normals: Vec::new(),
        corners_a_face: 4,
        corners: net.quads.into_flattened(),
        colors: (net.colors, "vertex"),
    })
}

/// One for each of the stage's bodies.
pub(super) fn shapes(
    ocean: &mut Ocean,
    stage: &Stage,
    drawn: &Drawn,
    contents: &Contents,
    notes: &mut Vec<Diagnostic>,
) -> Result<Vec<Shape>> {
    if !drawn.models.is_empty() {
        notes.push(Diagnostic::note(
            "a model has its materials' colours in the stage, but not their textures",
        ));
    }
    // The simulations have nothing more to give.
    ocean.restart(0.0);
    let shape = |(index, body): (usize, &BodyPose)| {
        let model = drawn.models.iter().find(|(node, _)| Some(node) == body.node.as_ref());
        Ok(match (body.shape, model) {
            (BodyShape::Sphere, _) => Shape::Solid("Sphere"),
            (BodyShape::Box, _) => Shape::Solid("Cube"),
            (BodyShape::Plane, _) => Shape::Plane(Mesh {
                points: [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]]
                    .map(|[x, z]| Vec3::new(x, 0.0, z))
                    .into(),
                normals: Vec::new(),
                corners_a_face: 4,
                corners: vec![0, 1, 2, 3],
                colors: (vec![body.color], "constant"),
            }),
            (BodyShape::Field, Some((_, model))) => model_shape(model, body.color),
            (BodyShape::Field, None) => {
                let question = Question::at(contents.center, [Request::Skin(index)]);
                let bytes = ocean.run_to(&question, 0.0, &mut |_, _| {})?.read(&Request::Skin(index), 0.0)?;
                net_shape(&bytemuck::pod_collect_to_vec(&bytes))
            }
        })
    };
    stage.bodies.iter().enumerate().map(shape).collect()
}

impl Shape {
    pub fn schema(&self) -> &'static str {
        if let Self::Solid(schema) = self { schema } else { "Mesh" }
    }

    pub fn transform(&self, body: &BodyPose) -> Affine3A {
        let scale = match self {
            Self::Solid(_) | Self::Net(_) => body.half_size,
            Self::Plane(_) => Vec3::splat(PLANE_REACH),
            Self::Model(_, radius) => Vec3::splat(body.drawn_radius / radius),
        };
        body.to_world * Affine3A::from_scale(scale)
    }

    pub fn write_attributes(&self, sink: &mut dyn Write, body: &BodyPose) -> io::Result<()> {
        let mut line = |text: std::fmt::Arguments| writeln!(sink, "            {text}");
        let (Self::Plane(mesh) | Self::Net(mesh) | Self::Model(mesh, _)) = self else {
            line(format_args!("float3[] extent = [(-1, -1, -1), (1, 1, 1)]"))?;
            return line(format_args!("color3f[] primvars:displayColor = {}", vectors(&[body.color])));
        };
        let (colors, interpolation) = &mesh.colors;
        let counts = Array(mesh.corners.chunks(mesh.corners_a_face).map(<[_]>::len));
        line(format_args!("float3[] extent = {}", extent(&mesh.points, 0.0)))?;
        line(format_args!("point3f[] points = {}", vectors(&mesh.points)))?;
        if !mesh.normals.is_empty() {
            line(format_args!(
                "normal3f[] normals = {:.3} (interpolation = \"vertex\")",
                vectors(&mesh.normals)
            ))?;
        }
        line(format_args!("int[] faceVertexCounts = {counts}"))?;
        line(format_args!("int[] faceVertexIndices = {}", Array(mesh.corners.iter())))?;
        line(format_args!(
            "color3f[] primvars:displayColor = {:.3} (interpolation = \"{interpolation}\")",
            vectors(colors)
        ))?;
        line(format_args!("uniform bool doubleSided = true"))?;
        line(format_args!("uniform token subdivisionScheme = \"none\""))
    }
}
