name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    # The tests install their browsers from Debian's packages, as root.
    container: node:20-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: apt-get update && apt-get install --yes --no-install-recommends python3-venv
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      # ./dev installs the rest into this folder.
      - uses: actions/cache@v4
        with:
          path: ~/.cache/quadrinity
          key: tools-bookworm-${{ hashFiles('tools/set-up.sh', 'Cargo.lock') }}
          restore-keys: tools-bookworm-
      # This builds dist/ too, so what is deployed is what was tested.
      - run: .ci/run
        env:
          # Firefox will not run as root in a home folder that is another user's.
          HOME: /root
          XDG_CACHE_HOME: /github/home/.cache
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
