//! The real editor, in a real window on a virtual display.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::support::*;
use crate::watch::Running;

struct Desktop {
    display: String,
    folder: Folder,
    _xvfb: Running,
}

impl Desktop {
    fn new() -> Self {
        // An X server starts afresh whenever its last client leaves, as each xdotool does, and meanwhile turns new
        // ones away. `-noreset` keeps it from doing that to an editor that is starting.
        let xvfb = Command::new("Xvfb")
            .args(["-displayfd", "1", "-noreset", "-screen", "0", "1500x950x24"])
            .stdout(Stdio::piped())
            .spawn();
        let mut xvfb = Running(xvfb.expect("Xvfb is missing: scripts/test installs it"));
        let number = BufReader::new(xvfb.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { display: format!(":{number}"), folder: Folder::new(), _xvfb: xvfb }
    }

    fn xdotool(&self, arguments: &str) -> String {
        Run::of(Command::new("xdotool").env("DISPLAY", &self.display).args(arguments.split(' '))).out
    }

    /// The editor on `graph.ron`, with its messages in `said.txt`.
    fn editor(&self) -> Command {
        let mut editor = self.folder.command("graph.ron");
        editor.env("DISPLAY", &self.display).env("XDG_DATA_HOME", self.folder.path("data"));
        editor.env_remove("WAYLAND_DISPLAY").stderr(File::create(self.folder.path("said.txt")).unwrap());
        editor
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path(name)).unwrap()
    }

    #[track_caller]
    fn waits(&self, editor: &mut Running, what: &str, mut has_happened: impl FnMut() -> bool) {
        eventually(what, || {
            assert!(
                editor.0.try_wait().unwrap().is_none(),
                "the editor has ended: {}",
                self.read("said.txt")
            );
            has_happened()
        });
    }

    /// The editor sets its title at the end of a frame, so by then it takes keys.
    #[track_caller]
    fn waits_for_title(&self, editor: &mut Running, title: &str) {
        let mut window = String::new();
        self.waits(editor, &format!("the title is {title}"), || {
            window = self.xdotool(&format!("search --onlyvisible --name ^{title}.-.Spume"));
            !window.is_empty()
        });
        self.xdotool(&format!("windowfocus --sync {}", window.trim()));
    }

    /// Duplicates every node, once.
    fn edits(&self, editor: &mut Running) {
        self.waits_for_title(editor, "graph");
        self.xdotool("key ctrl+a ctrl+d");
        self.waits_for_title(editor, r"graph\*");
    }

    fn recovers_and_saves(&self) {
        let mut editor = Running(self.editor().spawn().unwrap());
        self.waits_for_title(&mut editor, "graph");
        self.xdotool("key Return");
        self.waits_for_title(&mut editor, r"graph\*");
        self.xdotool("key ctrl+s");
        self.waits(&mut editor, "the edits are saved", || self.read("graph.ron").contains("sum_2"));
        self.folder.run("check graph.ron").succeeds();
    }
}

#[track_caller]
fn assert_ends_well(editor: &mut Running) {
    eventually("the editor has ended", || editor.0.try_wait().unwrap().is_some());
    assert_eq!(editor.0.wait().unwrap().code(), Some(0));
}

#[test]
fn the_editor_is_killed_recovers_its_edits_and_saves_them() {
    let desktop = Desktop::new();
    desktop.folder.graph("", r#""sum": (kind: "add")"#);
    let mut editor = Running(desktop.editor().spawn().unwrap());
    desktop.edits(&mut editor);
    desktop.waits(&mut editor, "the duplicate has been autosaved", || {
        let mut folders =
            desktop.folder.path("data/spume/recovery").read_dir().into_iter().flatten().flatten();
        folders.any(|it| it.path().join("work.ron").exists())
    });
    drop(editor);
    desktop.recovers_and_saves();
}

#[test]
fn a_signal_ends_the_editor_and_the_next_start_asks_about_its_edits() {
    let desktop = Desktop::new();
    desktop.folder.graph("", r#""sum": (kind: "add")"#);
    let mut editor = Running(desktop.editor().spawn().unwrap());
    desktop.edits(&mut editor);
    Run::of(Command::new("sh").args(["-c", &format!("kill -TERM {}", editor.0.id())])).succeeds();
    assert_ends_well(&mut editor);
    desktop.recovers_and_saves();
}

#[test]
fn a_pass_that_never_ends_is_named_and_the_editor_still_saves_and_quits() {
    let desktop = Desktop::new();
    desktop.folder.node(
        "spin",
        r#"inputs: [(name: "step", type: "Float")], outputs: [(name: "value", type: "Float")], body: Function("spin.wgsl")"#,
        "fn evaluate(p: Point, in: Inputs) -> Outputs {
            var sum = 0.0;
            for (var x = 0.0; x < 1.0; x += in.step) {
                for (var y = 0.0; y < 1.0; y += in.step) { sum += sin(p.rest.x + x + y + sum); }
            }
            return Outputs(sum);
        }",
    );
    // Mesa breaks out of a shader's loops after 65,535 turns. It takes this many texels to keep a fast processor busy
    // for longer than the watchdog's patience.
    let nodes = r#""n": (kind: "spin"), "kept": (kind: "cache", values: {"resolution": 4096}, wires: {"value": "n.value"})"#;
    desktop.folder.write("graph.ron", format!(r#"(version: 1, output: "kept", nodes: {{{nodes}}})"#));
    // This must never reach a real GPU.
    let mut editor = Running(on_software_driver(&mut desktop.editor()).spawn().unwrap());

    desktop.waits(&mut editor, "the pass is reported", || desktop.read("said.txt").contains("spin.wgsl:3:"));
    let said = desktop.read("said.txt");
    assert!(
        said.contains("node `kept`, pass `") && said.contains("node `n`: it has a loop in the pass"),
        "{said}"
    );
    desktop.waits_for_title(&mut editor, "graph");
    desktop.xdotool("key ctrl+s");
    desktop.waits(&mut editor, "it is saved", || desktop.read("graph.ron").contains("sea_level"));
    desktop.xdotool("key ctrl+q");
    assert_ends_well(&mut editor);
}
