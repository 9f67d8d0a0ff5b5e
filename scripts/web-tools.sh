# Sourced by the scripts that run the browser's player: installs Chromium, and puts the player beside $tools' packages.

source scripts/packages.sh
install_missing "${RUN_PACKAGES[@]}" chromium
source scripts/node-tools.sh
use_spume
mkdir -p "$tools/engines" "$tools/examples/three"
cp -r engines/web "$tools/engines"
cp examples/three/*.js "$tools/examples/three"
