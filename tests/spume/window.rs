//! The real editor, in a real window on a virtual display.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::support::*;
use crate::watch::Running;

#[test]
fn the_editor_opens_a_window_and_saves_from_the_keyboard() {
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
    let mut editor = folder.command("graph.ron");
    let mut editor = Running(editor.env("DISPLAY", &display).env_remove("WAYLAND_DISPLAY").spawn().unwrap());
    let mut window = String::new();
    eventually("the window has its title", || {
        assert_eq!(editor.0.try_wait().unwrap(), None, "the editor has ended");
        window = xdotool("search --onlyvisible --name graph.-.Spume").trim().to_owned();
        !window.is_empty()
    });
    eventually("Ctrl+S has written every value", || {
        xdotool(&format!("windowfocus {window} key ctrl+s"));
        std::fs::read_to_string(&graph).unwrap().contains("\"b\": 0.0")
    });
    folder.run("check graph.ron").succeeds();
}
