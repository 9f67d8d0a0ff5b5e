# Sourced by the other scripts: installs the Debian or Ubuntu packages that are missing.

# A C linker, the Vulkan loader, and the libraries that the window opens at run time.
RUN_PACKAGES=(gcc libc6-dev libvulkan1 libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1)

# Mesa drives AMD and Intel cards, and has the software driver for a machine with none.
if ! compgen -G '/usr/share/vulkan/icd.d/*.json' >/dev/null && ! compgen -G '/etc/vulkan/icd.d/*.json' >/dev/null; then
    RUN_PACKAGES+=(mesa-vulkan-drivers)
fi

# What scripts/test-hosts adds: Wine and a C compiler for it, to call DXC and FXC, and clang, to read MSL.
HOST_PACKAGES=(wine wine64 gcc-mingw-w64-x86-64-win32 clang)

install_missing() {
    command -v apt-get >/dev/null || return 0
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f='<${db:Status-Status}>' "$package" 2>/dev/null) == *'<installed>'* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing what is missing: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}
