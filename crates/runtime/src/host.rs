//! What a game tells the water of its own world: its camera, its sun, its scene and its bodies.

use crate::Error;
use crate::error::require_finite;

/// The most bodies that a host may feed at once.
pub const MAX_BODIES: usize = 64;

/// The rows of four words that one body takes, as `spume/host.wgsl` reads them.
pub(crate) const ROWS_A_BODY: usize = 5;

/// A perspective camera whose axis goes through the middle of the viewport.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Where the eye is.
    pub position: [f32; 3],
    /// A point that it looks at. Windows of foam and ripples centre on it, unless a focus is set.
    pub target: [f32; 3],
    /// The way that the top of the picture lies.
    pub up: [f32; 3],
    /// The vertical field of view, in degrees.
    pub fov: f32,
}

/// How the host's depth buffer holds distances ahead of the eye. Depth runs from 0 to 1, as in wgpu.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DepthRange {
    /// The distance of the near plane.
    pub near: f32,
    /// The distance of the far plane, which may be infinite.
    pub far: f32,
    /// Whether the near plane is at depth 1, and not at 0.
    pub is_reversed: bool,
}

impl Default for DepthRange {
    /// Reversed and infinite, from 5 cm.
    fn default() -> Self {
        Self { near: 0.05, far: f32::INFINITY, is_reversed: true }
    }
}

impl DepthRange {
    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.near > 0.0 && self.near.is_finite() && self.far > self.near {
            return Ok(());
        }
        Err(Error::invalid(
            "the depth range",
            format!("expected 0 < near < far, found {} and {}", self.near, self.far),
        ))
    }

    /// A perspective projection gives depth = offset + scale / distance. These are the offset, the scale, and the
    /// depth of the far plane.
    pub(crate) fn mapping(&self) -> [f32; 4] {
        let (near, far) = (f64::from(self.near), f64::from(self.far));
        let scale = near / (1.0 - near / far);
        let offset = -scale / far;
        let mapping =
            if self.is_reversed { [offset, scale, 0.0, 0.0] } else { [1.0 - offset, -scale, 1.0, 0.0] };
        mapping.map(|number| number as f32)
    }
}

/// The host's sun, in place of the graph's own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sun {
    /// The way towards it.
    pub direction: [f32; 3],
    /// The linear light on a surface that faces it. With `None`, the graph's sky works that out from its height.
    pub irradiance: Option<[f32; 3]>,
}

/// The host's opaque scene, as its camera sees it. It hides the water, shows through it and is reflected in it.
///
/// Both textures need `TEXTURE_BINDING` and one sample a pixel. They may have any size.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// Linear light, before exposure.
    pub color: wgpu::TextureView,
    /// Depth as the [`DepthRange`] says, and at the far plane where nothing was drawn.
    pub depth: wgpu::TextureView,
}

/// The shape of a [`Body`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum BodyShape {
    /// A ball.
    Sphere {
        /// Half its width.
        radius: f32,
    },
    /// A box round its origin.
    Box {
        /// Its length, height and width.
        size: [f32; 3],
    },
    /// One of the hulls that the graph names, by its place in [`Player::hulls`](crate::Player::hulls).
    Hull(usize),
}

/// Something of the host's that moves through the water. The graph's Host Bodies node hands it on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// Its shape and size.
    pub shape: BodyShape,
    /// Where its origin is.
    pub position: [f32; 3],
    /// A quaternion, as X, Y, Z and W. A hull's bow is its own +X.
    pub rotation: [f32; 4],
    /// In m/s.
    pub velocity: [f32; 3],
    /// In radians a second, about the world's axes.
    pub angular_velocity: [f32; 3],
    /// Whether the water's picture shows it. Leave this off for a body that is in your own scene.
    pub is_drawn: bool,
}

impl Body {
    /// A body at rest and unturned, which the host draws itself.
    pub fn new(shape: BodyShape, position: [f32; 3]) -> Self {
        let rotation = [0.0, 0.0, 0.0, 1.0];
        Self { shape, position, rotation, velocity: [0.0; 3], angular_velocity: [0.0; 3], is_drawn: false }
    }

    /// Its rows: position and shape; rotation; velocity and hull; angular velocity and whether it is drawn; half size.
    pub(crate) fn rows(&self, hull_count: usize) -> Result<[[u32; 4]; ROWS_A_BODY], Error> {
        // The numbers of `spume::bodies` and `spume::host`.
        const SPHERE: u32 = 1;
        const BOX: u32 = 2;
        const HULL: u32 = 3;
        let (shape, hull, half_size) = match self.shape {
            BodyShape::Sphere { radius } => (SPHERE, 0, [radius; 3]),
            BodyShape::Box { size } => (BOX, 0, size.map(|side| 0.5 * side)),
            BodyShape::Hull(hull) if hull < hull_count => (HULL, hull as u32, [0.0; 3]),
            BodyShape::Hull(hull) => {
                return Err(Error::invalid(
                    "a body",
                    format!("there is no hull {hull}: the graph names {hull_count}"),
                ));
            }
        };
        require_finite("a body's position", &self.position)?;
        require_finite("a body's velocity", &self.velocity)?;
        require_finite("a body's angular velocity", &self.angular_velocity)?;
        require_finite("a body's size", &half_size)?;
        if shape != HULL && half_size.iter().any(|&side| side <= 0.0) {
            return Err(Error::invalid("a body's size", "it must be above 0"));
        }
        let rotation = unit("a body's rotation", self.rotation)?;
        let row = |[x, y, z]: [f32; 3], last: u32| [x.to_bits(), y.to_bits(), z.to_bits(), last];
        Ok([
            row(self.position, shape),
            rotation.map(f32::to_bits),
            row(self.velocity, hull),
            row(self.angular_velocity, self.is_drawn.into()),
            row(half_size, 0),
        ])
    }
}

/// The vector at length 1.
pub(crate) fn unit<const N: usize>(subject: &str, vector: [f32; N]) -> Result<[f32; N], Error> {
    require_finite(subject, &vector)?;
    let length = vector.iter().map(|&part| f64::from(part).powi(2)).sum::<f64>().sqrt();
    if length == 0.0 {
        return Err(Error::invalid(subject, "it has no length"));
    }
    Ok(vector.map(|part| (f64::from(part) / length) as f32))
}
