# Pushing a tag such as v1.2.0 makes a release. See docs/building.md.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]
  workflow_dispatch: # A run that is started by hand builds and checks, and publishes nothing.

permissions:
  contents: read

jobs:
  wheel:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install build
      - run: python -m build
      - name: Check that the tag names the version that was built
        if: github.event_name == 'push'
        run: ls "dist/highfive_rpg-${GITHUB_REF_NAME#v}-py3-none-any.whl"
      - uses: actions/upload-artifact@v4
        with:
          name: wheel
          path: dist/
          if-no-files-found: error

  program:
    strategy:
      fail-fast: false
      matrix:
        # A Linux build needs a C library at least as new as that of the machine that built it.
        system: [windows-latest, macos-latest, macos-15-intel, ubuntu-22.04]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install --editable ".[app]"
      - run: python -m app.build
      - run: python -m app.evening
      - uses: actions/upload-artifact@v4
        with:
          name: program-${{ matrix.system }}
          path: dist/*.zip
          if-no-files-found: error

  release:
    if: github.event_name == 'push'
    needs: [wheel, program]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: program-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./*.zip --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  publish:
    needs: release
    runs-on: ubuntu-latest
    environment: pypi
    permissions:
      id-token: write # Trusted publishing needs this, and no stored password.
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: wheel
          path: dist/
      - uses: pypa/gh-action-pypi-publish@release/v1
