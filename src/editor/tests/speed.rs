//! A benchmark, which `scripts/bench-editor` runs.

use std::time::Instant;

use super::*;
use crate::engine::median;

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
    editor.work.save_as(&folder.path("graph.ron")).unwrap();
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
            editor.work.document_mut().graph.set_value("n7", "a", Value::Number(step.into()));
            editor.work.document_mut().graph.nodes.get_mut("n7").unwrap().at = Some([step as f32, 0.0]);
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
