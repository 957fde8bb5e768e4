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

cd "$(dirname "${BASH_SOURCE[0]}")/.."
need cc gcc libc6-dev
need c++ g++

# Recorded tracks and the reference header, which the tests use when they are there.
if [ -z "${PRESENCE_SHARED:-}" ] && [ -d ../shared ]; then
    PRESENCE_SHARED=$(realpath ../shared)
    export PRESENCE_SHARED
fi
