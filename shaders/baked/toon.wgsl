// The Toon Material in one function, as an engine's pixel shader runs it.
import package::drawing::ground::{bed_at, ground_normal};
import package::toon::foam::layers_in;
import package::toon::lighting::lighting;
import package::toon::shallows::{shore_foam, shown_at, under_light_foam};
import spume::view::display;

// The engine's own scene gets the same shallows and the same line of foam as the bed does.
fn surface_color(on_mesh: Point, scene_depth: f32) -> vec4f {
    let in = inputs(on_mesh);
    var p = on_mesh;
    p.world.y = scene::sea_level() + in.baked_shape.w;
    let offset = on_mesh.world - scene::camera_position();
    let bed = bed_at(p.world.xz, p.footprint);
    let over_bed = p.world.y - bed;
    let depth = min(over_bed, scene_depth);

    let along = normalize(offset.xz + vec2f(1e-6, 0.0));
    let elongation = 1.0 + length(p.stretch);
    let axes = p.footprint * mat2x2f(along * elongation, vec2f(-along.y, along.x) / elongation);
    let layers = layers_in(p, axes, shore_foam(depth, in), shown_at(p, depth, in), in);
    let unlit = mix(under_light_foam(layers, depth, in), in.light_foam_color.rgb, layers.light * in.light_foam_color.a);
    var color = unlit * lighting(normalize(vec3f(-in.baked_shape.x, 1.0, -in.baked_shape.y)), in.shading);

    var water_share = 1.0;
    if over_bed < p.footprint {
        let normal = ground_normal(p.world.xz, p.footprint, bed);
        water_share = saturate(0.5 + over_bed / max(p.footprint * length(normal.xz), 1e-4));
        color = mix(in.land_color.rgb * lighting(normal, in.shading), color, water_share);
    }
    let fog = input::sky::fog(normalize(offset), length(offset));
    return vec4f(mix(color, display(fog.rgb), fog.a), water_share);
}
