// Paint: reads the painting, which lies still in the world with its first row at its least Z.
import package::patterns::lattice::from_nearest_repeat;
import package::patterns::mip::level_for;
import spume::math::turning;

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let from_middle = turning(-in.rotation) * from_nearest_repeat(p, p.world.xz - in.center) / in.size;
    let level = level_for(textureDimensions(read::painting), in.size, p.footprint);
    let texel = textureSampleLevel(read::painting, engine::clamp_sampler, from_middle + 0.5, level);
    // Antialiases the canvas's edge over one footprint.
    let inside = saturate(0.5 + (0.5 - abs(from_middle)) * in.size / max(p.footprint, 1e-9));
    let painted = inside.x * inside.y * vec3f(2.0 * texel.rg - 1.0, texel.b);
    return Outputs(painted.z, in.speed * turning(in.rotation) * painted.xy);
}
