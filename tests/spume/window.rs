//! The real editor, in a real window on a virtual display.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::support::*;
use crate::watch::Running;

#[test]
fn the_editor_is_killed_recovers_its_edits_and_saves_them() {
    let xvfb = Command::new("Xvfb")
        .args(["-displayfd", "1", "-screen", "0", "1500x950x24"])
        .stdout(Stdio::piped())
        .spawn();
    let mut xvfb = Running(xvfb.expect("Xvfb is missing: scripts/test installs it"));
    let number = BufReader::new(xvfb.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let display = format!(":{number}");
    let xdotool = |arguments: &str| {
        Run::of(Command::new("xdotool").env("DISPLAY", &display).args(arguments.split(' '))).out
    };

    let folder = Folder::new();
    let graph = folder.graph("", r#""sum": (kind: "add")"#);
    let press_until = |keys: &str, what: &str, has_happened: &dyn Fn() -> bool| {
        eventually(what, || {
            let window = xdotool("search --onlyvisible --name Spume");
            xdotool(&format!("windowfocus {} key {keys}", window.trim()));
            has_happened()
        });
    };
    let start = || {
        let mut editor = folder.command("graph.ron");
        Running(
            editor
                .env("DISPLAY", &display)
                .env("XDG_DATA_HOME", folder.path("data"))
                .env_remove("WAYLAND_DISPLAY")
                .spawn()
                .unwrap(),
        )
    };
    let is_kept = || {
        let mut folders = folder.path("data/spume/recovery").read_dir().into_iter().flatten().flatten();
        folders.any(|it| it.path().join("work.ron").exists())
    };
    let editor = start();
    press_until("ctrl+a ctrl+d", "the duplicate has been autosaved", &is_kept);
    drop(editor);

    let _editor = start();
    let has_title = |title: &str| !xdotool(&format!("search --onlyvisible --name {title}")).is_empty();
    press_until("Return", "the edits are back", &|| has_title(r"graph\*.-.Spume"));
    press_until("ctrl+s", "they are saved", &|| std::fs::read_to_string(&graph).unwrap().contains("sum_2"));
    folder.run("check graph.ron").succeeds();
}
