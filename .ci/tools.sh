# Sourced by the scripts beside it. Uses a tool that is on PATH, and installs it only when it is missing.

step() { printf '\n== %s\n' "$*"; "$@"; }

# need COMMAND DEBIAN_PACKAGE...
need() {
    command -v "$1" >/dev/null && return
    shift
    apt-get update -qq
    apt-get install -y -qq --no-install-recommends "$@"
}

# need_cargo SUBCOMMAND RUSTUP_COMPONENT
need_cargo() { cargo "$1" --version >/dev/null 2>&1 || rustup component add "$2"; }

# need_rust_targets TARGET...
# If any is missing, it puts conda-forge's build of our oldest Rust on PATH, or without micromamba asks rustup.
need_rust_targets() {
    local target missing=() packages=() version=1.93.1 folder=$PWD/target/rust
    for target in "$@"; do
        [ -d "$(rustc --print target-libdir --target "$target")" ] || missing+=("$target")
        packages+=("rust-std-$target=$version")
    done
    if [ ${#missing[@]} = 0 ]; then
        return
    elif command -v micromamba >/dev/null; then
        micromamba "$([ -d "$folder" ] && echo install || echo create)" -y -q -p "$folder" -c conda-forge \
            "rust=$version" "${packages[@]}"
        export PATH=$folder/bin:$PATH
    else
        rustup target add "${missing[@]}"
    fi
}

cd "$(dirname "${BASH_SOURCE[0]}")/.."
need cc gcc libc6-dev
need c++ g++

# Recorded tracks and the reference header, which the tests use when they are there.
if [ -z "${PRESENCE_SHARED:-}" ] && [ -d ../shared ]; then
    PRESENCE_SHARED=$(realpath ../shared)
    export PRESENCE_SHARED
fi
