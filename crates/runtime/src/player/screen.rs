//! Resizing: all that follows the viewport is worked out again, and only what has changed is made again.

use super::Player;
use super::resources::Stored;
use crate::Error;
use crate::plan::{Command, MAX_WORKGROUPS, Plan, Screen, Shape};

/// How much a pass does on one screen.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Extent {
    pub is_skipped: bool,
    /// A dispatch's workgroups, or a draw's vertices and instances.
    pub counts: [u32; 3],
}

/// How many workgroups of a program cover some threads.
pub(super) fn workgroups(plan: &Plan, program: usize, threads: [u32; 3]) -> [u32; 3] {
    let size = plan.shaders[plan.programs[program].shader].workgroup_size;
    std::array::from_fn(|axis| threads[axis].div_ceil(size[axis].max(1)))
}

pub(super) fn extents(plan: &Plan, screen: Screen) -> Result<Vec<Extent>, Error> {
    if let Some(broken) = plan.assumptions.iter().find(|it| it.condition.evaluate(screen) == 0.0) {
        let [width, height] = screen.size;
        return Err(Error::NeedsExport(format!("at {width} × {height}, {}", broken.otherwise)));
    }
    let mut extents = Vec::with_capacity(plan.passes.len());
    for pass in &plan.passes {
        let is_skipped = pass.condition.as_ref().is_some_and(|condition| condition.evaluate(screen) == 0.0);
        let counts = match &pass.command {
            Command::Dispatch { program, threads } if !is_skipped => {
                let groups = workgroups(plan, *program, threads.each_ref().map(|side| side.whole(screen)));
                if groups.iter().any(|&count| count > MAX_WORKGROUPS) {
                    let cause = format!(
                        "it needs {groups:?} workgroups, over the limit of {MAX_WORKGROUPS} along an axis"
                    );
                    return Err(Error::gpu(pass.label(), cause));
                }
                groups
            }
            Command::Draw { vertices, instances, .. } => [vertices.whole(screen), instances.whole(screen), 1],
            _ => [0; 3],
        };
        extents.push(Extent { is_skipped, counts });
    }
    Ok(extents)
}

pub(super) fn shapes(plan: &Plan, screen: Screen, limits: &wgpu::Limits) -> Result<Vec<Shape>, Error> {
    let mut shapes = Vec::with_capacity(plan.resources.len());
    for resource in &plan.resources {
        let shape = resource.storage.shape(screen);
        let (side, bytes) = (limits.max_texture_dimension_2d, limits.max_storage_buffer_binding_size);
        let cause = match shape {
            Shape::Texture(texture) if texture.size.iter().any(|&own| own > side) => {
                format!("it is {} × {}, over the limit of {side} a side", texture.size[0], texture.size[1])
            }
            Shape::Buffer { bytes: own } if own > bytes => {
                format!("it is {} MiB, over the limit of {} MiB a buffer", own.div_ceil(1 << 20), bytes >> 20)
            }
            _ => {
                shapes.push(shape);
                continue;
            }
        };
        return Err(Error::TooLarge { resource: resource.to_string(), cause });
    }
    Ok(shapes)
}

impl Player {
    /// Sets the size of the picture, in pixels. It builds no shader, and simulations run on.
    pub fn set_viewport(&mut self, width: u32, height: u32) -> Result<(), Error> {
        if width == 0 || height == 0 {
            return Err(Error::invalid("the viewport", format!("{width} × {height} has no pixels")));
        }
        self.set_screen(Screen { size: [width, height], ..self.world.screen })
    }

    pub(super) fn set_screen(&mut self, screen: Screen) -> Result<(), Error> {
        if screen == self.world.screen {
            return Ok(());
        }
        let shapes = shapes(&self.plan, screen, &self.gpu.device.limits())?;
        let extents = extents(&self.plan, screen)?;
        for (resource, shape) in shapes.into_iter().enumerate() {
            let stored = &mut self.resources[resource];
            if stored.shape != shape {
                *stored = Stored::new(shape, stored.is_drawn);
                self.forget_resource(resource);
            }
        }
        for (pass, extent) in extents.iter().enumerate() {
            if *extent != self.extents[pass] {
                self.schedule.invalidate(pass);
            }
        }
        self.extents = extents;
        self.world_mut().screen = screen;
        Ok(())
    }
}
