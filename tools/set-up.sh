# shellcheck shell=bash
# Finds or installs the tools that ./dev needs, and puts them on PATH. Installed tools live outside
# the checkout, in folders named by version, so that a fresh clone reuses them.

readonly TOOL_CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/quadrinity
readonly RUST_VERSION=1.96.0 TRUNK_VERSION=0.21.14 BINARYEN_VERSION=121 NODE_VERSION=20 MDBOOK_VERSION=0.5.2
readonly MKDOCS_VERSION=1.6.1

announce() { printf '\n==> %s\n' "$*" >&2; }

fail() {
    printf 'dev: %s\n' "$*" >&2
    exit 1
}

has() { command -v "$1" >/dev/null; }

# Whether the first version number that `COMMAND --version` prints is MINIMUM or later.
has_version() {
    local command=$1 minimum=$2 printed
    printed=$("$command" --version 2>/dev/null) && [[ $printed =~ [0-9]+(\.[0-9]+)* ]] &&
        printf '%s\n' "$minimum" "${BASH_REMATCH[0]}" | sort -V -C
}

# Exactly this version, since the site is built with flags that a later one may change.
has_rust() {
    [[ $(rustc --version 2>/dev/null) == "rustc $RUST_VERSION "* ]] &&
        [[ -d $(rustc --print sysroot)/lib/rustlib/src/rust/library ]] &&
        [[ -d $(rustc --print target-libdir --target wasm32-unknown-unknown) ]] &&
        cargo clippy --version &>/dev/null && cargo fmt --version &>/dev/null
}

has_toolchain() { has_rust && has_version trunk $TRUNK_VERSION && has_version wasm-opt $BINARYEN_VERSION; }

# Puts the conda environment NAME on PATH, making it from PACKAGES unless it has COMMAND already.
use_conda_environment() {
    local prefix=$TOOL_CACHE/$1 command=$2
    if [[ ! -x $prefix/bin/$command ]]; then
        has micromamba || return 1
        announce "Installing ${*:3} into $prefix"
        micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "${@:3}" || return 1
    fi
    PATH=$prefix/bin:$PATH
}

# Puts the programs of CRATE on PATH, building it into the cache folder NAME unless it is there.
use_crate() {
    local root=$TOOL_CACHE/$1 crate=$2
    PATH=$root/bin:$PATH
    [[ -d $root/bin ]] && return
    announce "Building $crate into $root, which takes a few minutes, once"
    cargo install "$crate" --root "$root" --debug "${@:3}"
}

use_rustup() {
    if ! has_rust; then
        has rustup || fail "Rust is needed: install rustup (https://rustup.rs) or micromamba, then try again"
        announce "Installing Rust $RUST_VERSION with rustup"
        rustup toolchain install $RUST_VERSION --profile minimal --no-self-update \
            --component clippy,rustfmt,rust-src --target wasm32-unknown-unknown
        PATH=$(dirname "$(rustup which --toolchain $RUST_VERSION cargo)"):$PATH
    fi
    has_version trunk $TRUNK_VERSION || use_crate trunk-$TRUNK_VERSION trunk@$TRUNK_VERSION --locked
    if ! has_version wasm-opt $BINARYEN_VERSION; then
        # The crate of wasm-opt is years behind, and needs a C++ compiler.
        local root=$TOOL_CACHE/binaryen-$BINARYEN_VERSION
        [[ -x $root/node_modules/.bin/wasm-opt ]] || npm install --prefix "$root" binaryen@$BINARYEN_VERSION
        PATH=$root/node_modules/.bin:$PATH
    fi
}

set_up_build_tools() {
    has_version node $NODE_VERSION || use_conda_environment conda-node-$NODE_VERSION node nodejs=$NODE_VERSION ||
        fail "Node.js $NODE_VERSION or later is needed: install it (https://nodejs.org) or micromamba, then try again"

    has_toolchain ||
        use_conda_environment conda-toolchain-$RUST_VERSION-$TRUNK_VERSION trunk rust=$RUST_VERSION \
            rust-src=$RUST_VERSION rust-std-wasm32-unknown-unknown=$RUST_VERSION trunk=$TRUNK_VERSION binaryen ||
        use_rustup

    # The wasm-bindgen program must be the very version of the wasm-bindgen crate.
    local bindgen
    bindgen=$(sed -n '/^name = "wasm-bindgen"$/{n;s/^version = "\(.*\)"/\1/p;}' Cargo.lock)
    if [[ $(wasm-bindgen --version 2>/dev/null) != "wasm-bindgen $bindgen" ]] || ! has wasm-bindgen-test-runner; then
        use_crate "wasm-bindgen-$bindgen" "wasm-bindgen-cli@$bindgen" --no-default-features
    fi

    [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --ignore-scripts
}

set_up_mdbook() {
    has_version mdbook $MDBOOK_VERSION ||
        use_conda_environment conda-mdbook-$MDBOOK_VERSION mdbook mdbook=$MDBOOK_VERSION ||
        use_crate mdbook-$MDBOOK_VERSION mdbook@$MDBOOK_VERSION --no-default-features --features search
}

set_up_mkdocs() {
    local root=$TOOL_CACHE/mkdocs-$MKDOCS_VERSION
    has_version mkdocs $MKDOCS_VERSION && return
    if [[ ! -x $root/bin/mkdocs ]]; then
        announce "Installing MkDocs into $root"
        python3 -m venv "$root"
        "$root/bin/pip" install --quiet mkdocs==$MKDOCS_VERSION
    fi
    PATH=$root/bin:$PATH
}

set_up_test_tools() {
    has ruff || use_conda_environment conda-ruff ruff ruff ||
        fail "the tests need ruff: install it (https://docs.astral.sh/ruff) or micromamba, then try again"

    local missing=()
    has "${CHROMIUM:-chromium}" || missing+=(chromium)
    has "${CHROMEDRIVER:-chromedriver}" || missing+=(chromium-driver)
    has dot || missing+=(graphviz)
    has shellcheck || missing+=(shellcheck)
    ((${#missing[@]})) || return 0
    install_packages "CHROMIUM and CHROMEDRIVER can name a browser and a driver that you already have." "${missing[@]}"
}

# Browsers come from the system's packages, which only root can install. Anyone else is told HINT.
install_packages() {
    local hint=$1 packages=("${@:2}")
    if ((EUID != 0)) || ! has apt-get; then
        fail "the tests need ${packages[*]}. On Debian: sudo apt-get install ${packages[*]}
$hint"
    fi
    announce "Installing ${packages[*]}"
    apt-get update --quiet
    DEBIAN_FRONTEND=noninteractive apt-get install --yes --quiet --no-install-recommends "${packages[@]}"
}

set_up_webkit() {
    has WebKitWebDriver && has xvfb-run && has xauth && return
    install_packages "Only the part called browsers needs them." webkit2gtk-driver xvfb xauth
}

set_up_firefox() {
    has firefox && has geckodriver && return
    use_conda_environment conda-firefox geckodriver firefox geckodriver ||
        fail "the tests need Firefox and geckodriver: install them or micromamba, then try again"
}

# Prints a PATH that has npm 12, and the later Node.js that it needs.
path_with_npm_12() (
    local root=$TOOL_CACHE/npm-12
    {
        has_version node 24.15 || use_conda_environment conda-node-24 node nodejs=24 ||
            fail "npm 12 needs Node.js 24.15 or later: install it or micromamba, then try again"
        [[ -x $root/node_modules/.bin/npm ]] || npm install --prefix "$root" npm@12 || exit
    } >&2
    echo "$root/node_modules/.bin:$PATH"
)

readonly RIVALS=$TOOL_CACHE/rakulang

# The implementations that the benchmark compares with.
set_up_rivals() {
    has raku || fail "the benchmark needs Rakudo. On Debian: sudo apt-get install rakudo"
    [[ -x /usr/bin/time ]] || fail "the benchmark needs GNU time. On Debian: sudo apt-get install time"
    if ! "$RIVALS/bin/python" -c 'import rakulang' &>/dev/null; then
        announce "Installing Raku++ into $RIVALS"
        python3 -m venv "$RIVALS"
        "$RIVALS/bin/pip" install --quiet rakulang
    fi
}
