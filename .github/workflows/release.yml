name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  libraries:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An old Linux, whose C library the newer ones can stand in for.
          - { runner: ubuntu-22.04, platform: linux-x64 }
          - { runner: windows-latest, platform: win-x64 }
          - { runner: macos-latest, platform: osx }
    runs-on: ${{ matrix.runner }}
    env:
      CARGO_TARGET_DIR: ${{ github.workspace }}/target
      # MSBuild would take a variable named PLATFORM for its own.
      RUNTIME: ${{ matrix.platform }}
    steps:
      - run: git config --global core.symlinks true
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      - run: cargo run --manifest-path xtask/Cargo.toml -- licenses && cp LICENSE-THIRD-PARTY crates/navcircle-py

      - name: C and C++
        run: |
          cmake -S crates/navcircle-c -B build -DCMAKE_INSTALL_LIBDIR=lib
          cmake --build build --config Release
          ctest --test-dir build -C Release --output-on-failure
          cmake --install build --config Release --prefix navcircle
      - name: Add Intel's processors to Apple's
        if: matrix.platform == 'osx'
        run: |
          rustup target add x86_64-apple-darwin
          cargo build --locked --release --package navcircle-c --target x86_64-apple-darwin
          for library in libnavcircle_c.{a,dylib}; do
            lipo -create target/{,x86_64-apple-darwin/}release/"$library" -output "navcircle/lib/$library"
          done
          echo "MATURIN_TARGET=--target=universal2-apple-darwin" >>"$GITHUB_ENV"
      - name: Gather
        run: |
          mkdir -p dist "Plugins/$RUNTIME"
          cp LICENSE-THIRD-PARTY navcircle/share/doc/navcircle
          tar czf "dist/navcircle-c-$RUNTIME.tar.gz" navcircle
          find navcircle \( -name '*.so' -o -name '*.dll' -o -name '*.dylib' \) -exec cp {} "Plugins/$RUNTIME" \;
      - name: Python
        run: |
          pip install -r crates/navcircle-py/requirements-dev.txt
          maturin build --locked --release --manifest-path crates/navcircle-py/Cargo.toml -o dist ${MATURIN_TARGET:+"$MATURIN_TARGET"}
          pip install dist/*.whl
          pytest crates/navcircle-py/tests

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: |
            dist
            Plugins
            LICENSE-THIRD-PARTY

  packages:
    needs: libraries
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 8.0.x
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: NuGet and Unity
        run: |
          mv Plugins bindings/csharp
          dotnet pack bindings/csharp -o dist
          mkdir org.navcircle.navcircle
          cp -r bindings/csharp/{package.json,README.md,Runtime,Plugins} LICENSE-* org.navcircle.navcircle
          zip -r dist/navcircle-unity.zip org.navcircle.navcircle
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: dist
      - if: github.ref_type == 'tag'
        run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes dist/*
        env:
          GH_TOKEN: ${{ github.token }}
