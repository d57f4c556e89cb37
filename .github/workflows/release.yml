# A tag such as v0.2.0 drafts a release. Started by hand on a branch, this only builds and tries the files.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    container: debian:12 # its glibc is the oldest that the files run on
    timeout-minutes: 90
    steps:
      - run: apt-get update -qq && apt-get install -qq --no-install-recommends ca-certificates git
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: ./dev build
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test "$(build/bin/devsc --version)" = "devsc ${GITHUB_REF_NAME#v}"
      - name: Name the Debian package's maintainer
        if: vars.PACKAGE_CONTACT != ''
        env:
          CONTACT: ${{ vars.PACKAGE_CONTACT }}
        run: cmake build -DCPACK_PACKAGE_CONTACT="$CONTACT"
      - run: ./dev package
      - run: ./dev vsix
      - name: Collect the files
        run: |
          mkdir release
          cp build/package/*.deb build/package/*.tar.gz build/package/*.whl build/devs.vsix release
          cd release
          sha256sum -- *.* > SHA256SUMS
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: release

  try:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: release
      - name: The archive
        run: |
          mkdir prefix
          tar xf devsc-*.tar.gz --strip-components=1 --directory prefix
          prefix/bin/devsc test prefix/share/doc/devsc/examples
      - name: The wheel
        run: |
          python3 -m venv venv
          venv/bin/pip install devsc-*.whl
          venv/bin/python venv/share/doc/devsc/examples/embed/staffing.py

  draft:
    if: github.ref_type == 'tag'
    needs: try
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: release
          path: release
      - name: Draft the release, with its section of the changelog
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          awk -v version="${GITHUB_REF_NAME#v}" '/^## / { wanted = $2 == version; next } wanted' CHANGELOG.md |
            sed "s,](docs/,]($GITHUB_SERVER_URL/$GITHUB_REPOSITORY/blob/$GITHUB_REF_NAME/docs/,g" > notes.md
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes-file notes.md release/*
