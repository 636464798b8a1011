# Finds or installs the programs that the other scripts here need. They source it.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/raysteps
oldest_rust=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)

has() { command -v "$1" >/dev/null; }

# Puts a package of conda-forge on the PATH.
from_conda() {
    local prefix=$cache/${1/=/-}
    [ -x "$prefix/bin/${1%=*}" ] || micromamba create -y -p "$prefix" -c conda-forge "$1"
    export PATH=$prefix/bin:$PATH
}

# Puts a crate's command on the PATH. It runs for a second, so it is not worth optimising.
from_cargo() {
    local crate=$1 version=$2 command=$3 prefix=$cache/$3-$2
    [ -x "$prefix/bin/$command" ] ||
        cargo install --locked --debug "$crate" --version "$version" --bin "$command" --root "$prefix"
    export PATH=$prefix/bin:$PATH
}

# Switches to this version of Rust with these targets: from conda-forge if it is at hand, or rustup.
use_rust() {
    local version=$1 prefix=$cache/rust-$1
    shift
    if has micromamba; then
        [ -d "$prefix/lib/rustlib/$1" ] || micromamba create -y -p "$prefix" -c conda-forge \
            "rust=$version" $(printf "rust-std-%s=$version " "$@")
        export PATH=$prefix/bin:$PATH
    else
        rustup toolchain install "$version" --profile minimal $(printf -- "-t %s " "$@")
        export RUSTUP_TOOLCHAIN=$version
    fi
    rustc --version | grep -F " $version"
    export CARGO_TARGET_DIR=target/rust-$version
}
