# shellcheck shell=bash
# shellcheck disable=SC2034 # The scripts that source this file use its variables.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Every package that the project needs, by its name in Debian and Ubuntu. g++ brings the C++
# library's headers, which warplint reads when it runs.
build_packages=(gcc g++ binutils meson ninja-build pkg-config python3 git scdoc
    libclang-19-dev libclang-common-19-dev
    libglib2.0-dev libjansson-dev libyaml-dev libxxhash-dev libpcre2-dev)
# With LLVM's static libraries, the build makes a libLLVM that loads sooner. It also works without.
optional_packages=(llvm-19-dev)
deb_packages=(dpkg-dev jq)
test_packages=("${deb_packages[@]}" check clang-format-19 clang-tidy-19 shellcheck flake8 mypy
    cmake make pre-commit vim neovim python3-jsonschema bash-completion zsh fish)
# The tests also run on the newest libclang, which not every release of a distribution has.
newest_llvm=22
newest_packages=("libclang-$newest_llvm-dev" "libclang-common-$newest_llvm-dev")

# Where scripts/dist works, and the oldest C library that its packages run on.
dist=$root/build-dist
oldest_glibc=2.28

# No LTO: it saves too little; see docs/performance.md.
release_options=(-Doptimization=2 -Ddebug=false)
sanitizer_options=('-Db_sanitize=address,undefined' -Doptimization=1 -Ddebug=true)
export UBSAN_OPTIONS=${UBSAN_OPTIONS:-halt_on_error=1:print_stacktrace=1}

say() {
    printf '%s\n' "$*" >&2
}

fail() {
    say "${0##*/}: $*"
    exit 2
}

have() {
    command -v "$1" >/dev/null
}

project_version() {
    sed -n "s/^ *version: '\(.*\)',$/\1/p" "$root/meson.build"
}

# Prints those of the packages that are not installed, one to a line.
missing_packages() {
    local package
    for package; do
        dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null |
            grep -qx installed || echo "$package"
    done
}

# Tells the user how to get the packages.
advise_packages() {
    local missing
    mapfile -t missing < <(missing_packages "$@")
    if ! have apt-get; then
        say "warplint needs your system's equivalents of these Debian packages: $*"
    elif ((${#missing[@]})); then
        say "Install what is missing with: sudo apt-get install ${missing[*]}"
    fi
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

apt_get() {
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120 "$@" >&2
}

# Without apt it only names the packages, and the build finds out whether they are there.
install_packages() {
    if ! have apt-get; then
        advise_packages "$@"
        return
    fi
    local missing
    mapfile -t missing < <(missing_packages "$@")
    ((${#missing[@]})) || return 0
    say "Installing ${missing[*]}"
    # One unreachable source fails the update, though the others may hold all that is needed.
    apt_get update || true
    apt_get install -y --no-install-recommends "${missing[@]}" || {
        advise_packages "${missing[@]}"
        return 1
    }
}

# Runs a command, and shows its output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || {
        say "$output"
        return 1
    }
}

# conda_environment FOLDER PACKAGE...
# Makes FOLDER hold those packages of conda-forge, unless it does already.
conda_environment() {
    local folder=$1 packages="${*:2}"
    [[ $(cat "$folder/.packages" 2>/dev/null) != "$packages" ]] || return 0
    have micromamba || fail "micromamba is needed, to install from conda-forge: $packages"
    say "Installing $packages"
    rm -rf "$folder"
    quietly micromamba create -y -p "$folder" --override-channels -c conda-forge "${@:2}" &&
        echo "$packages" >"$folder/.packages"
}

# Brings editors/vscode/node_modules up to date with the lock file.
install_extension_modules() {
    local folder=$root/editors/vscode
    cmp -s "$folder/package-lock.json" "$folder/node_modules/.installed" || {
        quietly npm ci --prefix "$folder" --ignore-scripts &&
            cp "$folder/package-lock.json" "$folder/node_modules/.installed"
    }
}

# configure FOLDER [MESON_OPTION...]
configure() {
    local again=()
    [[ ! -f $1/build.ninja ]] || again=(--reconfigure)
    quietly meson setup "${again[@]}" "${@:2}" "$1" "$root"
}

# Prints the path of an optimised program, which it brings up to date in build/.
build_release() {
    install_packages "${build_packages[@]}" || return
    if [[ ! -f $root/build/build.ninja ]]; then
        install_packages "${optional_packages[@]}" || true
        configure "$root/build" "${release_options[@]}" || return
    fi
    ninja -C "$root/build" >&2 && echo "$root/build/warplint"
}
