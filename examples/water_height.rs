//! Embeds Spume and asks how high the water stands under a buoy: `cargo run --example water_height`.

use std::error::Error;

/// A wave moves water sideways too, so the height above a fixed point takes the `water_height` node.
const GRAPH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/water_height.ron");

fn main() -> Result<(), Box<dyn Error>> {
    let mut ocean = spume::Ocean::open(GRAPH, &[])?;
    ocean.set("sea.wind_speed", "12")?;
    for seconds in [0.0, 0.5, 1.0, 1.5, 2.0] {
        let heights = ocean.sample("buoy.height", seconds, &[[10.0, -4.0]])?.column("value");
        println!("{seconds:.1} s: {:+.2} m", heights.ok_or("a Float has a `value` column")?[0]);
    }
    Ok(())
}
