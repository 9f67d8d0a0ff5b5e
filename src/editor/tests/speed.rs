//! Benchmarks, which `scripts/bench-editor` runs.

use std::time::Instant;

use super::*;
use crate::engine::{median, memory_in_use};
use crate::text::megabytes;

#[test]
#[ignore = "it measures, and asserts no time"]
fn a_frame_with_500_nodes() {
    let folder = Folder::new();
    let node = |index: usize| {
        let (kind, at) =
            (["add", "mix", "multiply", "maximum"][index % 4], (index % 25 * 270, index / 25 * 190));
        let wires = [("a", 1), ("b", 26)].into_iter().filter_map(|(input, back)| {
            Some(format!(r#""{input}": "n{}.value","#, index.checked_sub(back)?))
        });
        format!(r#""n{index}": (kind: "{kind}", at: {at:?}, wires: {{{}}}),"#, String::from_iter(wires))
    };
    let (context, mut frame) = (egui::Context::default(), eframe::Frame::_new_kittest());
    let mut editor = Editor::new(
        &context,
        None,
        work_on(&folder, &folder.graph("", &String::from_iter((0..500).map(node)))),
    );
    editor.session.save_as(&folder.path("graph.ron")).unwrap();
    let mut run = |editor: &mut Editor, events| {
        let started = Instant::now();
        let input = egui::RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(2560.0, 1440.0))),
            events,
            ..Default::default()
        };
        let mut output = context.run_ui(input, |ui| eframe::App::ui(editor, ui, &mut frame));
        output.textures_delta.clear();
        context.tessellate(output.shapes, output.pixels_per_point);
        1e3 * started.elapsed().as_secs_f64()
    };
    let zoom_in = Event::MouseWheel {
        unit: egui::MouseWheelUnit::Line,
        delta: vec2(0.0, 2.0),
        modifiers: Modifiers::NONE,
        phase: egui::TouchPhase::Move,
    };
    run(&mut editor, vec![Event::PointerMoved(Pos2::new(960.0, 1100.0))]);
    for _ in 0..7 {
        let still = median((0..40).map(|_| run(&mut editor, Vec::new())).collect());
        let dragging = (0..40).map(|step| {
            editor.session.document_mut().graph.set_value("n7", "a", Value::Number(step.into()));
            editor.session.document_mut().graph.nodes.get_mut("n7").unwrap().at = Some([step as f32, 0.0]);
            run(&mut editor, Vec::new())
        });
        let dragging = median(dragging.collect());
        println!(
            "{:3} nodes in detail: {still:.2} ms still, {dragging:.2} ms while editing",
            editor.canvas.in_view.len()
        );
        run(&mut editor, vec![zoom_in.clone()]);
    }
}

/// Waits for a picture from a plan that `is_new` accepts, as the UI would, and gives the milliseconds that took.
fn until_shown(
    editor: &mut Editor,
    context: &egui::Context,
    started: Instant,
    is_new: impl Fn(&crate::compile::Plan) -> bool,
) -> f64 {
    loop {
        editor.take_input(context);
        editor.settle(context);
        if editor.preview.status().picture.take().is_some_and(|picture| is_new(&picture.plan)) {
            return 1e3 * started.elapsed().as_secs_f64();
        }
        assert!(started.elapsed().as_secs() < 120, "no picture has come");
        std::thread::sleep(std::time::Duration::from_micros(500));
    }
}

fn has_code(plan: &crate::compile::Plan, code: &str) -> bool {
    plan.passes
        .iter()
        .filter_map(|pass| pass.command.program())
        .any(|program| program.shader.text.contains(code))
}

fn headless(folder: &Folder, graph: &Path, size: [u32; 2]) -> (Editor, egui::Context) {
    let context = egui::Context::default();
    let mut editor = Editor::new(&context, None, work_on(folder, graph));
    editor.preview.settings.size = size;
    (editor, context)
}

/// Run it with the driver's shader cache off.
#[test]
#[ignore = "it measures, and asserts no time"]
fn from_an_edit_to_its_picture() {
    env_logger::init();
    let (folder, started) = (Folder::new(), Instant::now());
    let _awake = Gpu::new().unwrap();
    println!("the driver's start: {:.0} ms", 1e3 * started.elapsed().as_secs_f64());
    let (started, (mut editor, context)) =
        (Instant::now(), headless(&folder, Path::new("open_ocean"), [1280, 720]));
    println!("launch to the first frame: {:.0} ms", until_shown(&mut editor, &context, started, |_| true));

    for (node, name, function) in [
        ("sea", "spectrum/sea_state", "fn wind_speed"),
        ("sea", "spectrum/evolve", "fn across_lines"),
        ("whitecaps", "jacobian_foam/outputs", "fn filtered_foam"),
        ("sky", "sky/outputs", "fn air"),
        ("water", "material/water", "fn shade_water"),
        ("water", "material/lace", "fn lace_at"),
    ] {
        let kind = editor.session.own_kind(node).unwrap().kind.clone();
        let file = editor.session.folder().join(format!("shaders/{kind}/{name}.wgsl"));
        let text = fs::read_to_string(&file).unwrap();
        let body = text.find(function).and_then(|start| Some(start + text[start..].find('{')? + 1)).unwrap();
        let times = (0..6).map(|edit| {
            // A real change, or the driver would know the shader.
            let mark = format!(
                "if scene::sea_level() == {}{edit}.5 {{ return {}(); }}",
                9000 + body,
                text[..body - 2].rsplit(' ').next().unwrap()
            );
            std::thread::sleep(std::time::Duration::from_millis(600));
            let started = Instant::now();
            fs::write(&file, [&text[..body], &mark, &text[body..]].concat()).unwrap();
            until_shown(&mut editor, &context, started, |plan| {
                has_code(plan, &format!("{}{edit}.5", 9000 + body))
            })
        });
        println!("saving {name}.wgsl: {:.0} ms", median(times.skip(1).collect()));
    }
    let inputs = ["whitecaps", "shore_foam", "flow_foam", "interaction_foam", "particle_foam", "custom_foam"];
    let times = inputs.windows(2).map(|pair| {
        let (started, before) = (Instant::now(), editor.preview.status().plan.clone());
        let graph = &mut editor.session.document_mut().graph;
        graph.disconnect("water", pair[0]);
        graph.connect(&"whitecaps.foam".into(), "water", pair[1]);
        until_shown(&mut editor, &context, started, |plan| !std::ptr::eq(plan, &*before))
    });
    println!("moving a wire: {:.0} ms", median(times.collect()));
}

#[test]
#[ignore = "it measures, and needs a fast GPU"]
fn memory_over_a_thousand_edits_and_reloads_and_an_hour() {
    let folder = Folder::new();
    let nodes = r#""sea": (kind: "spectrum"), "caps": (kind: "jacobian_foam", wires: {"waves": "sea.waves"}),
        "n": (kind: "counter", wires: {"blue": "caps.foam"})"#;
    write_counter(&folder, "0.0");
    let (mut editor, context) = headless(&folder, &graph_showing(&folder, "n", nodes), [640, 360]);
    let report = |editor: &Editor, when: String| {
        let device = editor.preview.status().device.clone().unwrap();
        let [resident, on_gpu] = memory_in_use(&device).map(megabytes);
        println!("{when}: {resident} resident, {on_gpu} on the GPU");
    };
    for reload in 1..=1000 {
        // One edit is made in place, and the other needs new textures.
        let graph = &mut editor.session.document_mut().graph;
        graph.set_value("sea", "wind_speed", Value::Number(5.0 + f64::from(reload) / 100.0));
        graph.set_value("caps", "levels", Value::Number(f64::from(2 + reload % 2)));
        write_counter(&folder, &format!("0.{reload}7"));
        editor.session.reload(std::sync::Arc::new(editor.session.files.fresh()));
        until_shown(&mut editor, &context, Instant::now(), |plan| has_code(plan, &format!("0.{reload}7")));
        if reload % 250 == 0 {
            report(&editor, format!("{reload} edits and reloads"));
        }
    }
    for minutes in [15, 30, 45, 60] {
        editor.preview.seek(minutes * 3600);
        while editor.preview.status().tick < minutes * 3600 {
            until_shown(&mut editor, &context, Instant::now(), |_| true);
        }
        report(&editor, format!("{minutes} minutes"));
    }
}

#[test]
#[ignore = "it measures, and needs a fast GPU"]
fn scrubbing_back_through_the_first_minute_of_coast() {
    const MINUTE: i64 = 3600;
    let folder = Folder::new();
    let (mut editor, context) = headless(&folder, Path::new("coast"), [1280, 720]);
    editor.preview.settings.is_playing = false;
    let seek = |editor: &mut Editor, tick| {
        let started = Instant::now();
        editor.preview.seek(tick);
        editor.settle(&context);
        // The runner gives the tick once it has given that tick's picture.
        let is_shown = |status: &crate::editor::runner::Status| status.tick == tick && !status.is_seeking;
        while !is_shown(&editor.preview.status()) {
            assert!(started.elapsed().as_secs() < 120, "no picture has come");
            std::thread::sleep(std::time::Duration::from_micros(500));
        }
        editor.preview.status().picture = None;
        1e3 * started.elapsed().as_secs_f64()
    };
    until_shown(&mut editor, &context, Instant::now(), |_| true);
    for tick in (0..=MINUTE).step_by(10) {
        seek(&mut editor, tick);
    }
    let times: Vec<_> = (0..MINUTE).rev().step_by(37).map(|tick| seek(&mut editor, tick)).collect();
    let worst = times.iter().copied().fold(0.0, f64::max);
    println!("scrubbing back: {:.0} ms as a rule, and {worst:.0} ms at worst", median(times));

    let times = (0..60).map(|step| {
        let started = Instant::now();
        editor.session.document_mut().graph.set_value(
            "water",
            "foam_opacity",
            Value::Number(0.5 + f64::from(step) / 200.0),
        );
        until_shown(&mut editor, &context, started, |_| true)
    });
    println!("a slider: {:.1} ms", median(times.collect()));
}
