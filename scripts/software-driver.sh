# Sourced by scripts/test. With no GPU, it takes Mesa's software driver from conda-forge if micromamba is there.
# That runs the tests in far less time than Debian 12's, which is four years older.

LAVAPIPE=26.2.3
lavapipe=$PWD/target/hosts/lavapipe-$LAVAPIPE
if [[ $(uname) == Linux && ! -e /dev/dri && ! -e /dev/nvidiactl && -z ${VK_DRIVER_FILES:-} ]] && command -v micromamba >/dev/null; then
    [[ -d $lavapipe/share/vulkan ]] ||
        micromamba create --quiet --yes --prefix "$lavapipe" --override-channels --channel conda-forge "mesa-lavapipe=$LAVAPIPE" >&2
    VK_DRIVER_FILES=$(echo "$lavapipe"/share/vulkan/icd.d/lvp_icd*.json)
    export VK_DRIVER_FILES
fi
