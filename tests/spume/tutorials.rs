//! The manual's tutorials work as they are written, and its links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::*;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Writes each block that starts by naming its file, and runs each command that needs no window. Returns what those printed.
fn follow(page: &str, folder: &Folder) -> String {
    let mut printed = String::new();
    for block in fs::read_to_string(format!("{ROOT}/docs/{page}")).unwrap().split("```").skip(1).step_by(2) {
        let (language, text) = block.split_once('\n').unwrap();
        if language != "sh" {
            folder.write(text.lines().next().unwrap().strip_prefix("// ").unwrap(), text);
            continue;
        }
        for command in text.lines().filter_map(|line| line.strip_prefix("spume ")) {
            printed += &match command.split(' ').next().unwrap() {
                graph if graph.ends_with(".ron") => folder.run(&format!("check {graph}")),
                // A software driver would take minutes over the whole picture.
                "render" => folder.run(&format!("{command} --size 64x36 --set warm_up=0")),
                _ => folder.run(command),
            }
            .succeeds();
        }
    }
    printed
}

#[test]
fn your_first_foam_renders() {
    let folder = Folder::new();
    folder.write("first.ron", include_str!("../../examples/tutorials/first.ron"));
    follow("first-foam.md", &folder);
    let picture = image::open(folder.path("first.png")).unwrap().into_rgb8();
    assert!(
        picture.rows().skip(18).flatten().any(|pixel| pixel.0.iter().all(|&part| part > 150)),
        "it has no foam"
    );
}

#[test]
fn your_own_node_gives_the_values_that_the_page_promises() {
    let folder = Folder::new();
    let printed = follow("first-node.md", &folder);
    let rows = printed.lines().filter(|line| line.starts_with("0"));
    let values = Vec::from_iter(rows.map(|row| row.rsplit(',').next().unwrap().parse().unwrap()));
    assert_all_near(&values, &[1.0, 0.8], 1e-3, "the rings");
    assert!(folder.path("pond.png").exists());
}

#[test]
fn into_a_game_writes_a_project_and_a_bake() {
    let folder = Folder::new();
    follow("into-a-game.md", &folder);
    for file in
        ["my_game/project.godot", "my_game/main.tscn", "toon_sea/bake.json", "toon_sea/SpumeImport.cs"]
    {
        assert!(folder.path(file).exists(), "{file}");
    }
}

fn files_in(folder: &str, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(format!("{ROOT}/{folder}")).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|it| it == extension)).collect()
}

#[test]
fn every_recipe_plans_with_no_warning() {
    let graphs = [files_in("examples/recipes", "ron"), files_in("examples/tutorials", "ron")].concat();
    assert!(graphs.len() >= 7);
    for graph in graphs {
        let run = Run::of(Folder::new().command("plan").arg(&graph));
        assert!(run.status == Some(0) && run.errors.is_empty(), "{}: {}", graph.display(), run.errors);
    }
}

#[test]
fn every_link_in_the_manual_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let kept = heading
            .trim_start_matches(['#', ' '])
            .chars()
            .filter(|it| it.is_alphanumeric() || " _-".contains(*it));
        String::from_iter(kept).to_lowercase().replace(' ', "-")
    };
    let has_heading = |page: &Path, wanted: &str| {
        fs::read_to_string(page).unwrap().lines().any(|line| line.starts_with('#') && anchor(line) == wanted)
    };
    let mut broken = Vec::new();
    for page in [files_in("", "md"), files_in("docs", "md")].concat() {
        let text = fs::read_to_string(&page).unwrap();
        let prose = String::from_iter(text.split("```").step_by(2));
        for link in prose
            .split("](")
            .skip(1)
            .filter_map(|rest| Some(rest.split_once(')')?.0))
            .filter(|it| !it.contains("://"))
        {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            if !target.exists() || (!heading.is_empty() && !has_heading(&target, heading)) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}
