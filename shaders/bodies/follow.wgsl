// The X and Z that a node's window centres on. The node has the inputs `follow`, `bodies` and `center`.

@if(follow == follow::camera)
fn followed() -> vec2f {
    return engine::focus();
}

@if(follow == follow::body)
fn followed() -> vec2f {
    // A game's bodies may all be gone.
    if wired::bodies && input::bodies::count() == 0u {
        return engine::focus();
    }
    return input::bodies::body(max(input::bodies::count(), 1u) - 1u).position.xz;
}

@if(follow == follow::point)
fn followed() -> vec2f {
    return input::center();
}
