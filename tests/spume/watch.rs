//! Hot reload, through `--watch`.

use std::fs::{self, File};
use std::process::Child;

use crate::support::*;

/// Ends a process when its test does, pass or fail.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

fn manifest(inputs: &str) -> String {
    format!(
        r#"(version: 1, inputs: [{inputs}], outputs: [(name: "value", type: "Float")], body: Function("own.wgsl"))"#
    )
}

fn shader(value: &str) -> String {
    format!(
        "import package::lib::outer::OUTER;\nfn evaluate(p: Point, in: Inputs) -> Outputs {{\n    return Outputs({value});\n}}"
    )
}

#[test]
fn reload_survives_every_way_of_saving() {
    let folder = Folder::new();
    folder.write("nodes/own.ron", manifest(""));
    folder.write("shaders/own.wgsl", shader("OUTER"));
    folder.write("shaders/lib/outer.wgsl", "const OUTER = package::lib::deep::inner::INNER;");
    let inner = folder.write("shaders/lib/deep/inner.wgsl", "const INNER = 1.0;");
    folder.graph("", r#""n": (kind: "own")"#);
    let mut command = folder.command("sample graph.ron n.value --watch -o out.csv");
    let _running = Running(command.stderr(File::create(folder.path("log")).unwrap()).spawn().unwrap());

    let read = |name: &str| fs::read_to_string(folder.path(name)).unwrap_or_default();
    let shows = |value: u32| read("out.csv") == format!("time,x,z,value\n0,0,0,{value}\n");
    let becomes = |value: u32| eventually(&format!("the value is {value}"), || shows(value));
    let complains = |phrase: &str, keeping: u32| {
        eventually(&format!("it says `{phrase}`"), || read("log").contains(phrase));
        assert!(shows(keeping));
    };
    becomes(1);

    for value in [2, 3] {
        let draft = folder.write("shaders/own.wgsl.tmp", shader(&format!("OUTER * {value}.0")));
        fs::rename(draft, folder.path("shaders/own.wgsl")).unwrap();
        becomes(value);
    }

    let whole = shader("OUTER * 4.0");
    folder.write("shaders/own.wgsl", &whole[..whole.len() - 6]);
    complains("own.wgsl:3:19", 3);
    folder.write("shaders/own.wgsl", whole);
    becomes(4);

    fs::write(&inner, "const INNER = 2.0;").unwrap();
    becomes(8);
    fs::remove_dir_all(folder.path("shaders/lib/deep")).unwrap();
    complains("cannot read", 8);
    folder.write("shaders/lib/deep/inner.wgsl", "const INNER = 3.0;");
    becomes(12);

    folder.write("shaders/own.wgsl", shader("in.extra"));
    complains("extra", 12);
    folder.write(
        "nodes/own.ron",
        manifest(r#"(name: "first", type: "Vec3"), (name: "extra", type: "Float", default: 5)"#),
    );
    becomes(5);
    folder.graph("", r#""n": (kind: "own", values: {"extra": 6})"#);
    becomes(6);
}
