import spume::liquid::Drop;
import spume::math::{TAU, pcg, unit_float};

fn out_liquid_count() -> u32 {
    return node::CAPACITY;
}

fn out_liquid_particle(index: u32) -> Drop {
    let site = vec3u(index % 60u, index / 60u % 20u, index / 1200u);
    let luck = vec3f(unit_float(pcg(index)), unit_float(pcg(~index)), unit_float(pcg(index + 48000u))) - 0.5;
    let position = 0.05 * (vec3f(site) + 0.3 * luck) - vec3f(1.5, 0.0, 1.0);
    if seconds() < 0.0 {
        return Drop(position, 3.0 * normalize(luck));
    }
    let is_gone = site.x >= 40u || (site.x >= 20u && (site.x + site.y + site.z) % 2u == 1u);
    let sway = 0.3 * vec3f(cos(TAU * cycle(1.0)), 0.0, sin(TAU * cycle(1.0)));
    return Drop(position - vec3f(0.0, 100.0 * f32(is_gone), 0.0), sway);
}
