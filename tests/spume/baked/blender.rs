//! Baked pictures in the real Blender.

use super::*;
use crate::engines::tool;

fn assert_blender_shows(scene: &Scene) {
    let (folder, [width, height]) = (Folder::new(), SIZE);
    let script = format!(
        r#"
import bpy
scene = bpy.context.scene
scene.render.fps = 10
scene.frame_set(round(10 * {SECONDS}))
scene.render.resolution_x, scene.render.resolution_y = {width}, {height}
scene.cycles.samples, scene.cycles.use_denoising = 8, False
scene.render.filepath = "blender.png"
bpy.ops.render.render(write_still=True)
"#
    );
    folder.write("shoot.py", script);
    copy_into(&folder, "sea", &scene.baked("blender"));
    let arguments = "-b --factory-startup --python-exit-code 1 -P sea/spume_import.py -P shoot.py";
    tool(&folder, "blender", &Vec::from_iter(arguments.split(' ')));
    scene.assert_shown(&[("blender", image::open(folder.path("blender.png")).unwrap().into_rgb8())]);
}

#[test]
#[ignore = "scripts/test-bakes runs it"]
fn hosts_blender_shows_a_storm() {
    assert_blender_shows(&STORM);
}

#[test]
#[ignore = "scripts/test-bakes runs it"]
fn hosts_blender_shows_a_beach() {
    assert_blender_shows(&BEACH);
}

#[test]
#[ignore = "scripts/test-bakes runs it"]
fn hosts_blender_shows_a_toon_shore() {
    assert_blender_shows(&TOON_SHORE);
}
