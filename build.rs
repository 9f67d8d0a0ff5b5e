fn main() {
    // `include_dir!` would not notice a new file by itself.
    for folder in ["nodes", "shaders", "graphs", "engines"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
