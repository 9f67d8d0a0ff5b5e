//! The graph's picture in its several forms, and the jitter that anti-aliases it.

use std::sync::LazyLock;

use super::resources::Object;
use super::{Player, Recorder};
use crate::Error;
use crate::jitter::jitter_offsets;
use crate::plan::OutputKind;

/// The offsets repeat after this many frames.
const JITTER_FRAMES: u32 = 8;
static FRAME_JITTERS: LazyLock<Vec<[f32; 2]>> = LazyLock::new(|| jitter_offsets(JITTER_FRAMES));

/// The forms in which the graph's picture can be had. Each is a texture of the viewport's size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Picture {
    /// `Rgba8Unorm`: exposed, tone-mapped and encoded as sRGB, as `spume render` writes a PNG.
    Display,
    /// `Rgba32Float`: linear light, for the host's own exposure and tone mapping. Read it with `textureLoad`.
    Linear,
    /// `R32Float`: the depth of what each pixel shows, in the host's [`DepthRange`](crate::DepthRange).
    Depth,
    /// `Rgba16Float`: in red and green, the pixels that what each shows has moved, right and down, since this was last
    /// asked for. The host's own scene is taken to stand still.
    Motion,
}

impl Player {
    /// Draws the graph's picture at the player's present time, and returns the texture that will hold it.
    ///
    /// The texture is the player's own, and stays the same until the viewport changes. It can be bound or copied.
    /// Asking for a second form of the same frame costs one small pass.
    pub fn encode_picture(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        picture: Picture,
    ) -> Result<wgpu::Texture, Error> {
        let (plain, steady) = match picture {
            Picture::Display => (OutputKind::Display, OutputKind::SteadyDisplay),
            Picture::Linear => (OutputKind::Linear, OutputKind::SteadyLinear),
            Picture::Depth => (OutputKind::Depth, OutputKind::Depth),
            Picture::Motion => (OutputKind::Motion, OutputKind::Motion),
        };
        let plan = self.plan.clone();
        let is_steady = self.is_antialiasing() && plan.outputs.iter().any(|it| it.kind == steady);
        let output = &plan.outputs[self.find_output(if is_steady { steady } else { plain }, None)?];
        self.derive(&mut Recorder::new(encoder, None), &output.prerequisites)?;
        match self.object(output.resource) {
            Some(Object::Texture(texture)) => Ok(texture.clone()),
            _ => Err(Error::damaged(crate::export::INDEX_FILE, "no pass draws its picture")),
        }
    }

    /// Turns temporal anti-aliasing on or off. It is off at first.
    ///
    /// While it is on, each call of [`encode`](Self::encode) moves the camera by under a pixel, and the picture is
    /// blended with those before it. Outlines are then smooth, and far water does not shimmer. Your own scene's pixels
    /// come back unfiltered. If your renderer has such a filter already, leave this off and give it [`Picture::Motion`].
    pub fn set_antialiasing(&mut self, is_on: bool) {
        if is_on != self.is_antialiasing() {
            self.world.jittered_frames = is_on.then_some(0);
            self.set_jitter([0.0; 2]);
        }
    }

    /// Whether temporal anti-aliasing is on.
    pub fn is_antialiasing(&self) -> bool {
        self.world.jittered_frames.is_some()
    }

    /// Even if nothing has moved, the last frame is now another, so what compares with it must run again.
    #[doc(hidden)]
    pub fn begin_frame(&mut self) {
        use OutputKind::{Motion, SteadyDisplay, SteadyLinear};
        let plan = &self.plan;
        for output in
            plan.outputs.iter().filter(|it| matches!(it.kind, SteadyDisplay | SteadyLinear | Motion))
        {
            let probe = &plan.resources[output.resource].node;
            if let Some(&first) = output.prerequisites.iter().find(|&&pass| plan.passes[pass].node == *probe)
            {
                self.schedule.invalidate(first);
            }
        }
        if let Some(frames) = self.world.jittered_frames {
            self.world.jittered_frames = Some((frames + 1) % JITTER_FRAMES as usize);
            self.set_jitter(FRAME_JITTERS[frames]);
        }
    }

    #[doc(hidden)]
    pub fn set_jitter(&mut self, pixels: [f32; 2]) {
        self.world_mut().jitter = pixels;
    }
}
