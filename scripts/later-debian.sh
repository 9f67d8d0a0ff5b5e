# Sourced by the scripts that need a newer program than this Debian has.

# Unpacks packages of a later suite, with all that they need, into HOME/root. The system is left as it is.
# Usage: unpack_from SUITE HOME PACKAGE...
unpack_from() {
    local suite=$1 home=$2 root=$2/root package
    local mirror
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m1 '/debian/$') || {
        echo "This system has no Debian mirror to install $3 from." >&2
        return 1
    }
    rm -rf "$home"
    mkdir -p "$home"/apt/{lists/partial,cache/archives/partial,parts} "$root"
    touch "$home/apt/status"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" >"$home/apt/sources.list"
    local apt=(apt-get -qq -o "Dir::Etc::sourcelist=$home/apt/sources.list" -o "Dir::Etc::sourceparts=$home/apt/parts"
        -o "Dir::State::lists=$home/apt/lists" -o "Dir::State::status=$home/apt/status" -o "Dir::Cache=$home/apt/cache"
        -o "APT::Sandbox::User=$(id -un)" -o Debug::NoLocking=true)
    "${apt[@]}" update || return
    "${apt[@]}" install -y --download-only --no-install-recommends "${@:3}" || return
    for package in "$home"/apt/cache/archives/*.deb; do
        dpkg-deb -x "$package" "$root"
    done
    rm -rf "$home/apt"
}
