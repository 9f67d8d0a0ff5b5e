# Sourced by the scripts that run the browser's player: installs Chromium, and puts the player beside $tools' packages.

source scripts/packages.sh
install_missing "${RUN_PACKAGES[@]}" chromium
source scripts/node-tools.sh
use_spume

mkdir -p "$tools/engines" "$tools/examples/three"
cp -r engines/web "$tools/engines"
# See tests/hosts/players/web/declarations.ts.
for module in spume spume-three; do
    cp "engines/web/$module.js" "$tools/engines/web/$module.source.js"
done
# The example imports the player from the export beside it.
cp examples/three/*.js "$tools/examples/three"
ln -s ../../engines/web "$tools/examples/three/sea"
