# Sourced by the scripts that build for another system.

CONDA_RUST=1.96.0

# Puts a Rust on the path that can build for a target. It sets $std_flags if cargo must build the standard library.
use_rust_for() {
    std_flags=
    if [[ -d $(rustc --print target-libdir --target "$1") ]] || rustup target add "$1" 2>/dev/null; then
        return
    fi
    # Where rustup can't, conda-forge has the standard library for macOS, and the source of the one for Windows.
    local prefix=$PWD/target/hosts/rust-$CONDA_RUST
    [[ -x $prefix/bin/cargo ]] || micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge \
        --no-deps "rust=$CONDA_RUST" "rust-src=$CONDA_RUST" rust-std-{x86_64-unknown-linux-gnu,aarch64-apple-darwin}"=$CONDA_RUST" >&2
    export PATH=$prefix/bin:$PATH
    if [[ ! -d $(rustc --print target-libdir --target "$1") ]]; then
        export RUSTC_BOOTSTRAP=1
        std_flags=-Zbuild-std=std,panic_unwind
    fi
}
