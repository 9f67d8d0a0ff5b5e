//! Ripples against linear wave theory, and their foam.

use std::f64::consts::TAU;

use crate::support::*;

/// With the code of one input.
fn ripples((input, code): (&str, &str), values: &str) -> Sea {
    let node = format!(
        r#""ripples": (kind: "interaction", wires: {{"{input}": "given.value"}}, values: {{"size": 32, "resolution": 64, {values}}})"#
    );
    Sea::new("", &(formula("given", code) + &node))
}

fn towed_ball(values: &str) -> Sea {
    let nodes = format!(
        r#""ball": (kind: "sphere", values: {{"radius": 0.6, "position": (0, 0.3, 0)}}),
        "ripples": (kind: "interaction", wires: {{"bodies": "ball.bodies"}}, values: {{"resolution": 128, "size": 48, {values}}})"#
    );
    Sea::new("", &nodes)
}

#[test]
fn a_wake_has_kelvins_wavelength_and_angle_at_two_speeds() {
    let mut sea = towed_ball(r#""follow": "body""#);
    for speed in [2.0, 3.0f32] {
        sea.set("ball.velocity", format!("{speed},0,0")).ocean.restart(0.0);
        let behind = sea.values("ripples.height", 14.0, &line(14.0 * speed - 16.0, 0.02, 700));
        let crossings: Vec<_> = (1..700).filter(|&at| (behind[at] > 0.0) != (behind[at - 1] > 0.0)).collect();
        let wavelength =
            0.04 * (crossings[crossings.len() - 1] - crossings[0]) as f64 / (crossings.len() - 1) as f64;
        assert_within(
            wavelength,
            TAU * f64::from(speed * speed) / GRAVITY,
            0.05,
            "the transverse wavelength",
        );

        let mut along_ray = |degrees: f32| {
            let ray = (0..100u8).map(|step| 8.0 + 0.08 * f32::from(step));
            let points: Vec<_> =
                ray.map(|back| [14.0 * speed - back, back * degrees.to_radians().tan()]).collect();
            rms(&sea.values("ripples.height", 14.0, &points))
        };
        assert!(along_ray(35.0) < 0.2 * along_ray(17.0), "the wake keeps within its wedge");
    }
}

#[test]
fn a_wake_stays_put_as_the_window_moves() {
    let points = square([0.0; 2], 12.0, 40);
    let [fixed, following] = ["camera", "body"].map(|follow| {
        let mut sea = towed_ball(&format!(r#""follow": "{follow}""#));
        sea.set("ball.position", "-4,0.3,-2").set("ball.velocity", "3,0,1.3");
        ["ripples.height", "ripples.foam"].map(|output| sea.values(output, 3.0, &points))
    });
    assert!(rms(&fixed[0]) > 0.01 && mean(&fixed[1]) > 0.002);
    assert!(
        relative_error(&following[0], &fixed[0]) < 0.02 && relative_error(&following[1], &fixed[1]) < 0.02
    );
}

#[test]
fn a_body_presses_wherever_the_swell_has_put_the_water() {
    let mut sea = Sea::new(
        "",
        r#""sea": (kind: "height_waves"), "box": (kind: "box", values: {"size": (8, 2, 8), "position": (0, 0.6, 0)}),
        "ripples": (kind: "interaction", wires: {"waves": "sea.waves", "bodies": "box.bodies"}, values: {"resolution": 64, "size": 32})"#,
    );
    for (level, draft) in [(0.0, 0.4), (0.5, 0.9), (-1.0, 0.0)] {
        sea.set("sea.height", level).ocean.restart(0.0);
        assert_all_near(
            &sea.values("ripples.waves", 1.0, ORIGIN),
            &[level - draft],
            0.01,
            "the surface under it",
        );
    }
}

const PUFF: &str = "select(0.0, 0.2, seconds() == 0.0) * exp(-dot(p.rest, p.rest) / 1.5)";

/// The puff's dent on endless water at each time (Cauchy and Poisson), blurred and damped as half-metre texels are.
fn endless(radius: f64, times: &[f64]) -> Vec<f64> {
    const STEP: f64 = 0.005;
    let bessel = |x: f64| {
        mean(&Vec::from_iter((0..64).map(|at| (x * (TAU / 256.0 * (f64::from(at) + 0.5)).sin()).cos())))
    };
    let mut heights = vec![0.0; times.len()];
    for k in (0..900).map(|at| STEP * (f64::from(at) + 0.5)) {
        let amplitude = -0.15 * (-(0.375 + 0.125) * k * k).exp() * bessel(k * radius) * k * STEP;
        let (omega, damping) = ((GRAVITY * k).sqrt(), 12.0 * (k / TAU).powi(4));
        for (height, time) in heights.iter_mut().zip(times) {
            *height += amplitude * (omega * time).cos() * (-damping * time).exp();
        }
    }
    heights
}

/// A splash 2 m across in the default window. An eighth of the square stands for it all.
#[test]
fn under_five_percent_comes_back_from_the_edge() {
    let points = Vec::from_iter(square([-0.25; 2], 40.0, 40).into_iter().filter(|&[x, z]| z > 0.0 && x >= z));
    let times = Vec::from_iter((2..=48).map(|step| 0.5 * f64::from(step)));
    let expected = Vec::from_iter(points.iter().map(|&[x, z]| endless(x.hypot(z).into(), &times)));
    let leaving = greatest(&Vec::from_iter(endless(19.5, &times).into_iter().map(f64::abs)));
    let mut sea = ripples(("pressure", PUFF), r#""damping": 0"#);
    sea.set("ripples.size", 64).set("ripples.resolution", 128);
    // The window centres on the points asked for.
    let centred = [&points[..], &[[-19.25; 2]]].concat();
    let echoes = times.iter().enumerate().map(|(at, &time)| {
        let heights = sea.values("ripples.height", time, &centred);
        rms(&Vec::from_iter(heights.iter().zip(&expected).map(|(height, exact)| height - exact[at])))
    });
    let echo = greatest(&echoes.collect::<Vec<_>>());
    eprintln!("{echo} comes back, of {leaving}");
    assert!(leaving > 1e-3 && echo < 0.05 * leaving);
}

#[test]
fn ripples_stop_at_land() {
    let nodes = formula("puff", PUFF)
        + &formula("bed", "1.0 - abs(p.world.x - 6.0) / 2.0")
        + r#""ripples": (kind: "interaction", wires: {"pressure": "puff.value", "bed": "bed.value"}, values: {"size": 64, "resolution": 128})"#;
    let mut sea = Sea::new("", &nodes);
    let frames: Vec<_> = (1..16)
        .map(|step| {
            sea.values("ripples.height", 0.5 * f64::from(step), &[[-10.0, 0.0], [6.0, 0.0], [10.0, 0.0]])
        })
        .collect();
    let [open, land, lee] =
        [0, 1, 2].map(|point| rms(&frames.iter().map(|frame| frame[point]).collect::<Vec<_>>()));
    assert!(land == 0.0 && lee < 0.15 * open, "{open} {land} {lee}");
}

#[test]
fn foam_halves_in_its_half_life_and_goes_with_the_flow() {
    let mut sea = ripples(
        ("foam_source", "48.0 * f32(abs(seconds() - 0.0167) < 0.005 && length(p.rest) < 4.0)"),
        r#""foam_half_life": 1.5"#,
    );
    let kept = [1, 91, 181].map(|number| sea.values("ripples.foam", tick(number), ORIGIN)[0]);
    assert_all_near(&kept, &[0.8, 0.4, 0.2], 1e-3, "foam");
    let points = square([0.0; 2], 22.0, 44);
    let foam = sea.set("ripples.flow", "0,2").values("ripples.foam", tick(121), &points);
    assert_within(
        mean(&combine(&foam, &exact(&points, |_, z| z), |foam, z| foam * z)) / mean(&foam),
        4.0,
        0.01,
        "its centre",
    );
}

#[test]
fn slope_curvature_and_impacts_each_make_foam() {
    let made = |values: &str, velocity: &str| {
        let mut sea = towed_ball(
            &r#""slope_gain": 0, "curvature_gain": 0, "impact_gain": 0, "full_speed": 1.2"#
                .replace(values, ""),
        );
        mean(
            &sea.set("ripples.size", 24)
                .set("ball.position", "0,0.8,0")
                .set("ball.velocity", velocity)
                .values("ripples.foam", 0.5, &square([0.0; 2], 4.0, 20)),
        )
    };
    assert_eq!(made(r#", "full_speed": 1.2"#, "0,-2,0"), 0.0);
    for cause in [r#""slope_gain": 0,"#, r#""curvature_gain": 0,"#, r#""impact_gain": 0,"#] {
        assert!(made(cause, "0,-2,0") > 0.003, "{cause}");
        assert_eq!(made(cause, "3,0,0"), 0.0, "in the air");
    }
}
