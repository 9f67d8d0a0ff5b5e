//! An output over a region of the water, as a texture for the host's own shaders.

use super::gpu::checked;
use super::resources::{Object, create};
use super::{Player, Recorder};
use crate::Error;
use crate::error::require_finite;
use crate::plan::{Format, OutputKind, Shape, Texture};

/// The columns that one texel holds.
const CHANNELS: usize = 4;

/// A texture that [`Player::encode_map`] fills with an output's values.
#[derive(Clone, Debug)]
pub struct Map {
    output: String,
    columns: Vec<String>,
    texture: wgpu::Texture,
}

impl Map {
    /// An array of `Rgba16Float`, which can be filtered. Its layers hold the columns in order, four to a layer.
    /// U runs along +X and V along +Z.
    pub fn texture(&self) -> &wgpu::Texture {
        &self.texture
    }

    /// The names of what its channels hold.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }
}

impl Player {
    /// Makes a map of an exported output, of a size in texels. A host that draws the water itself needs only these,
    /// and then pays nothing for the picture.
    ///
    /// ```no_run
    /// # fn run(player: &mut spume_runtime::Player, encoder: &mut wgpu::CommandEncoder) -> Result<(), spume_runtime::Error> {
    /// let waves = player.create_map("sea.waves", 512, 512)?;
    /// // In each frame: 200 m of water round the origin.
    /// player.encode_map(encoder, &waves, [0.0, 0.0], [200.0, 200.0])?;
    /// # Ok(()) }
    /// ```
    pub fn create_map(&self, output: &str, width: u32, height: u32) -> Result<Map, Error> {
        let columns = self.plan.outputs[self.find_output(OutputKind::Map, Some(output))?].columns.clone();
        let layers = Some(columns.len().div_ceil(CHANNELS) as u32);
        let shape =
            Shape::Texture(Texture { format: Format::Rgba16Float, size: [width, height], layers, levels: 1 });
        let label = format!("spume: map of {output}");
        match checked(&self.gpu.device, || create(&self.gpu, &label, shape, false)) {
            Ok(Object::Texture(texture)) => Ok(Map { output: output.to_owned(), columns, texture }),
            Ok(Object::Buffer(_)) => unreachable!("a texture's shape makes a texture"),
            Err(cause) => Err(Error::gpu(label, cause)),
        }
    }

    /// Fills a map at the player's present time, over a region given by its centre and its size in X and Z.
    /// Each texel is the water that rests at its centre, with detail finer than the texel averaged away.
    pub fn encode_map(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        map: &Map,
        center: [f32; 2],
        size: [f32; 2],
    ) -> Result<(), Error> {
        let region = [center, size];
        require_finite("a map's region", region.as_flattened())?;
        if size.iter().any(|&side| side <= 0.0) {
            return Err(Error::invalid("a map's region", "its size must be above 0"));
        }
        let output = self.find_output(OutputKind::Map, Some(&map.output))?;
        let resource = self.plan.outputs[output].resource;
        if !matches!(&self.resources[resource].copies[..], [Object::Texture(last)] if *last == map.texture) {
            self.resources[resource].copies = vec![Object::Texture(map.texture.clone())];
            self.forget_resource(resource);
        }
        let threads = [map.texture.width(), map.texture.height(), 1];
        self.run_with_arguments(
            &mut Recorder::new(encoder, None),
            output,
            bytemuck::bytes_of(&region),
            Some(threads),
        )
    }
}
