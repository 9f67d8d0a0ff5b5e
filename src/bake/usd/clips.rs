//! Surfaces and points: the prim of each in the stage, and the files that hold its frames.

use std::io::{self, Write};
use std::sync::Arc;

use glam::{Vec2, Vec3};

use crate::compile::Request;
use crate::compile::plan::ResourceId;
use crate::diagnostic::Result;
use crate::formats::usda::{Array, Number, Quoted, Tuple, extent, vectors};
use crate::graph::PortRef;
use crate::ocean::{Ocean, Samples};

/// The one prim in a frame's file.
const CLIP_PRIM: &str = "Frame";
/// About what a point of a surface takes as text.
const BYTES_A_POINT: u64 = 80;
/// Foam is the third of the four channels of a `surface` map.
const FOAM_CHANNEL: usize = 2;
const WATER_COLOR: &str = "(0.01, 0.06, 0.1)";
const SPRAY_COLOR: &str = "(0.85, 0.88, 0.9)";

/// What changes from frame to frame: its type and its name.
const SURFACE_ATTRIBUTES: [&str; 5] = [
    "float3[] extent",
    "point3f[] points",
    "normal3f[] normals",
    "vector3f[] velocities",
    "float[] primvars:foam",
];
const POINTS_ATTRIBUTES: [&str; 7] = [
    "float3[] extent",
    "point3f[] points",
    "vector3f[] velocities",
    "float[] widths",
    "int64[] ids",
    "int[] primvars:tier",
    "float[] primvars:age",
];

/// Its points are the centres of so many cells a side, X fastest, as `spume sample --region` has them.
pub(super) struct Grid {
    pub center: Vec2,
    pub size: Vec2,
    pub side: u32,
}

pub(super) enum Foam {
    Output(PortRef),
    /// A bake node, and its texture.
    Map(Arc<str>, String),
}

pub(super) enum Source {
    Surface { waves: PortRef, foam: Option<Foam>, grid: Grid },
    Points(PortRef),
}

pub(super) struct Clipped {
    /// Its prim's.
    pub name: String,
    /// Its node's, as the artist wrote it.
    pub label: String,
    pub source: Source,
    pub times: Vec<f64>,
}

pub(super) struct Values {
    samples: Samples,
    foam: Vec<f32>,
}

impl Grid {
    /// From 0 to 1 along X and Z.
    fn shares(&self) -> impl Iterator<Item = Vec2> + Clone {
        let side = self.side;
        (0..side * side)
            .map(move |cell| (Vec2::new((cell % side) as f32, (cell / side) as f32) + 0.5) / side as f32)
    }

    fn points(&self) -> Vec<[f32; 2]> {
        self.shares().map(|share| (self.center + (share - 0.5) * self.size).into()).collect()
    }
}

impl Values {
    fn column(&self, name: &str) -> Vec<f32> {
        self.samples.column(name).unwrap_or_default()
    }

    fn vectors(&self, prefix: &str) -> Vec<Vec3> {
        let [x, y, z] = ["x", "y", "z"].map(|axis| self.column(&format!("{prefix}{axis}")));
        x.into_iter().zip(y).zip(z).map(|((x, y), z)| Vec3::new(x, y, z)).collect()
    }
}

impl Clipped {
    pub fn file(&self, frame: usize) -> String {
        format!("{}.{frame:04}.usda", self.name)
    }

    pub fn manifest_file(&self) -> String {
        format!("{}.manifest.usda", self.name)
    }

    pub fn files(&self) -> impl Iterator<Item = String> {
        (0..self.times.len()).map(|frame| self.file(frame)).chain([self.manifest_file()])
    }

    /// How many particles there will be is not known.
    pub fn least_bytes(&self) -> u64 {
        let Source::Surface { grid, .. } = &self.source else { return 0 };
        self.times.len() as u64 * u64::from(grid.side).pow(2) * BYTES_A_POINT
    }

    pub fn requests(&self) -> Vec<Request> {
        let (output, foam) = match &self.source {
            Source::Surface { waves, foam, .. } => (waves, foam.as_ref()),
            Source::Points(output) => (output, None),
        };
        let foam = foam.map(|foam| match foam {
            Foam::Output(output) => Request::Samples(output.clone()),
            Foam::Map(node, texture) => {
                Request::Resource(ResourceId { node: node.clone(), name: texture.as_str().into() })
            }
        });
        [Request::Samples(output.clone())].into_iter().chain(foam).collect()
    }

    pub fn read(&self, ocean: &mut Ocean, center: [f32; 2], seconds: f64) -> Result<Values> {
        let (waves, foam, points) = match &self.source {
            Source::Points(output) => {
                return Ok(Values {
                    samples: ocean.sample(output.as_str(), seconds, &[])?,
                    foam: Vec::new(),
                });
            }
            Source::Surface { waves, foam, grid } => (waves.as_str(), foam, grid.points()),
        };
        let foam = match foam {
            Some(Foam::Output(output)) => {
                ocean.sample_on(output.as_str(), Some(waves), seconds, &points, &mut |_, _| {})?.values
            }
            Some(Foam::Map(node, texture)) => {
                let texels = super::super::read(ocean, node, &[texture], center, seconds)?.concat();
                texels.chunks(4).map(|texel| texel[FOAM_CHANNEL]).collect()
            }
            None => vec![0.0; points.len()],
        };
        Ok(Values { samples: ocean.sample(waves, seconds, &points)?, foam })
    }

    fn attributes(&self) -> &'static [&'static str] {
        if matches!(self.source, Source::Points(_)) { &POINTS_ATTRIBUTES } else { &SURFACE_ATTRIBUTES }
    }

    /// In the order of its attributes.
    fn texts(&self, values: &Values, sea_level: f32) -> Vec<String> {
        let numbers = |numbers: &[f32]| format!("{:.4}", Array(numbers.iter().copied().map(Number)));
        let whole = |name| Array(values.column(name).into_iter().map(|number| number as i64)).to_string();
        let velocities = format!("{:.3}", vectors(&values.vectors("v")));
        match &self.source {
            Source::Surface { grid, .. } => {
                let moved = grid.points().into_iter().zip(values.vectors("d"));
                let points: Vec<_> =
                    moved.map(|([x, z], displacement)| Vec3::new(x, sea_level, z) + displacement).collect();
                let normals = format!("{:.3}", vectors(&values.vectors("n")));
                vec![
                    extent(&points, 0.0).to_string(),
                    vectors(&points).to_string(),
                    normals,
                    velocities,
                    numbers(&values.foam),
                ]
            }
            Source::Points(_) => {
                let (points, widths) = (
                    values.vectors(""),
                    Vec::from_iter(values.column("size").iter().map(|radius| 2.0 * radius)),
                );
                let bounds = extent(&points, widths.iter().copied().fold(0.0, f32::max) / 2.0).to_string();
                let (ids, tiers, ages) = (whole("id"), whole("tier"), numbers(&values.column("age")));
                vec![bounds, vectors(&points).to_string(), velocities, numbers(&widths), ids, tiers, ages]
            }
        }
    }

    pub fn write_clip(
        &self,
        sink: &mut dyn Write,
        frame: usize,
        values: &Values,
        sea_level: f32,
    ) -> io::Result<()> {
        writeln!(sink, "#usda 1.0\n\nover \"{CLIP_PRIM}\"\n{{")?;
        for (attribute, text) in self.attributes().iter().zip(self.texts(values, sea_level)) {
            writeln!(
                sink,
                "    {attribute}.timeSamples = {{\n        {}: {text},\n    }}",
                self.times[frame]
            )?;
        }
        writeln!(sink, "}}")
    }

    /// It tells USD which attributes to look for in the clips.
    pub fn write_manifest(&self, sink: &mut dyn Write) -> io::Result<()> {
        writeln!(sink, "#usda 1.0\n\nover \"{CLIP_PRIM}\"\n{{")?;
        self.attributes().iter().try_for_each(|attribute| writeln!(sink, "    {attribute}"))?;
        writeln!(sink, "}}")
    }

    pub fn write_prim(&self, sink: &mut dyn Write) -> io::Result<()> {
        let (schema, color) = if matches!(self.source, Source::Points(_)) {
            ("Points", SPRAY_COLOR)
        } else {
            ("Mesh", WATER_COLOR)
        };
        let frames = self.times.iter().enumerate();
        writeln!(
            sink,
            "\n    def {schema} \"{}\" (\n        displayName = {}",
            self.name,
            Quoted(&self.label)
        )?;
        writeln!(sink, "        clips = {{\n            dictionary default = {{")?;
        for line in [
            format!(
                "asset[] assetPaths = {}",
                Array((0..self.times.len()).map(|frame| format!("@./{}@", self.file(frame))))
            ),
            format!("asset manifestAssetPath = @./{}@", self.manifest_file()),
            format!("string primPath = \"/{CLIP_PRIM}\""),
            format!("double2[] active = {}", Array(frames.map(|(frame, time)| format!("({time}, {frame})")))),
            format!("double2[] times = {}", Array(self.times.iter().map(|time| format!("({time}, {time})")))),
        ] {
            writeln!(sink, "                {line}")?;
        }
        writeln!(sink, "            }}\n        }}\n    )\n    {{")?;
        // They are given no value here, since that would hide the clips'.
        for attribute in self.attributes() {
            let has_one_a_point =
                ["primvars:", "normals", "widths"].iter().any(|name| attribute.contains(name));
            writeln!(
                sink,
                "        {attribute}{}",
                if has_one_a_point { " (interpolation = \"vertex\")" } else { "" }
            )?;
        }
        writeln!(sink, "        color3f[] primvars:displayColor = [{color}]")?;
        if let Source::Surface { grid, .. } = &self.source {
            let (side, quads) = (grid.side, (grid.side - 1).pow(2));
            let corners = (0..quads).flat_map(move |quad| {
                let first = quad / (side - 1) * side + quad % (side - 1);
                [first, first + side, first + side + 1, first + 1]
            });
            let coordinates = Array(grid.shares().map(|share| Tuple([share.x, 1.0 - share.y])));
            writeln!(sink, "        int[] faceVertexCounts = {}", Array((0..quads).map(|_| 4)))?;
            writeln!(sink, "        int[] faceVertexIndices = {}", Array(corners))?;
            writeln!(sink, "        texCoord2f[] primvars:st = {coordinates} (interpolation = \"vertex\")")?;
            writeln!(sink, "        uniform token subdivisionScheme = \"none\"")?;
        }
        writeln!(sink, "    }}")
    }
}
