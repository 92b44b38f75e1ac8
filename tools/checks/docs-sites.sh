#!/usr/bin/env bash
# Builds a site with each generator in docs/docs-sites.md, and tries it in Chromium. Needs a built dist/.
# Usage: tools/checks/docs-sites.sh [material|sphinx|hugo|docusaurus|mdbook]...
set -euo pipefail
cd "$(dirname "$0")/../.."
source tools/set-up.sh

readonly MATERIAL_VERSION=9.8.3 SPHINX_VERSION=9.0.4 FURO_VERSION=2025.12.19 COPYBUTTON_VERSION=0.5.2
readonly HUGO_VERSION=0.162.1 DOCUSAURUS_VERSION=3.10.2 REACT_VERSION=19.2.0

# Puts the virtual environment NAME on PATH, making it from PACKAGES unless it has COMMAND already.
use_python_environment() {
    local root=$TOOL_CACHE/$1 command=$2
    if [[ ! -x $root/bin/$command ]]; then
        announce "Installing ${*:3} into $root"
        python3 -m venv "$root"
        "$root/bin/pip" install --quiet "${@:3}"
    fi
    PATH=$root/bin:$PATH
}

set_up_material() {
    use_python_environment material-$MATERIAL_VERSION-$MKDOCS_VERSION mkdocs \
        mkdocs==$MKDOCS_VERSION mkdocs-material==$MATERIAL_VERSION
}

set_up_sphinx() {
    use_python_environment sphinx-$SPHINX_VERSION-$FURO_VERSION-$COPYBUTTON_VERSION sphinx-build \
        sphinx==$SPHINX_VERSION furo==$FURO_VERSION sphinx-copybutton==$COPYBUTTON_VERSION
}

set_up_hugo() {
    [[ $(hugo version 2>/dev/null) == "hugo v$HUGO_VERSION"* ]] ||
        use_conda_environment conda-hugo-$HUGO_VERSION hugo hugo=$HUGO_VERSION ||
        fail "this check needs Hugo $HUGO_VERSION: install it (https://gohugo.io) or micromamba, then try again"
}

set_up_docusaurus() {
    local root=$TOOL_CACHE/docusaurus-$DOCUSAURUS_VERSION-$REACT_VERSION
    if [[ ! -x $root/node_modules/.bin/docusaurus ]]; then
        announce "Installing Docusaurus into $root"
        npm install --prefix "$root" --ignore-scripts --no-audit --no-fund --save-exact \
            @docusaurus/{core,preset-classic}@$DOCUSAURUS_VERSION {react,react-dom}@$REACT_VERSION
    fi
    export DOCUSAURUS_MODULES=$root/node_modules
}

(($#)) || set -- material sphinx hugo docusaurus mdbook
files=()
for generator; do
    files+=("tests/docs-sites/$generator.test.js")
    [[ -f ${files[-1]} ]] || fail "there is no site called '$generator'; try material, sphinx, hugo, docusaurus or mdbook"
    "set_up_$generator"
done
announce "Building and trying the sites"
node --test --test-concurrency=2 --test-reporter=spec "${files[@]}"
