# Sourced by the scripts that test in other programs: sets $tools to a copy of tests/hosts, with its packages.

# Debian 12's own Node.js is too old, so that is left to you.
if ! node -e 'process.exit(parseInt(process.versions.node) >= 20 ? 0 : 1)'; then
    echo "$0 needs Node.js 20 or newer, with npm" >&2
    exit 1
fi

# Node finds packages only beside a script or above it, so the scripts are copied to where their packages are.
tools=$PWD/target/hosts/tools
mkdir -p "$tools"
find "$tools" -mindepth 1 -maxdepth 1 ! -name node_modules -exec rm -rf {} +
cp -r tests/hosts/. "$tools"
if ! cmp -s "$tools/package-lock.json" "$tools/node_modules/installed-lock.json"; then
    (cd "$tools" && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error)
    cp "$tools/package-lock.json" "$tools/node_modules/installed-lock.json"
fi

# Sets $SPUME to the program to export with, which is this checkout's unless it is set already.
use_spume() {
    if [[ -z ${SPUME:-} ]]; then
        # With a test, so that it shares the dependencies that scripts/test has built.
        cargo test --locked --quiet --no-run --test spume
        SPUME=${CARGO_TARGET_DIR:-$PWD/target}/debug/spume
    fi
    # XDG_DATA_HOME keeps your own node library out of the tests.
    export SPUME SPUME_ROOT=$PWD XDG_DATA_HOME=$tools XDG_RUNTIME_DIR=${XDG_RUNTIME_DIR:-$tools}
}
