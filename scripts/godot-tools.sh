# Sourced by the scripts that run Godot: sets $tools, $SPUME and $GODOT, and installs what is missing.

source scripts/packages.sh
install_missing "${RUN_PACKAGES[@]}" xvfb xauth python3-venv
source scripts/node-tools.sh
use_spume
GODOT=$(scripts/install-godot)
# Godot keeps its editor's settings and its caches out of your own.
export GODOT XDG_CONFIG_HOME=$PWD/target/hosts/godot_config XDG_CACHE_HOME=$PWD/target/hosts/godot_cache
export XDG_DATA_HOME=$PWD/target/hosts/godot_data

# Godot has no RenderingDevice without a window.
in_a_window() {
    xvfb-run --auto-servernum --server-args="-screen 0 1024x640x24" "$@"
}
