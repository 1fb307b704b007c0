# Builds the HarmonyOS and npm packages for a version's tag, and attaches them to its release.
# This workflow has never run, and nothing has yet been linked with the real SDK.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    env:
      RUSTUP_TOOLCHAIN: 1.96.0
      BINARYEN: version_121
    steps:
      - uses: actions/checkout@v6

      - name: Install Rust
        run: >
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target
          aarch64-unknown-linux-ohos,x86_64-unknown-linux-ohos,armv7-unknown-linux-ohos,wasm32-unknown-unknown

      - name: Check the tag against the workspace's version
        run: |
          version=$(cargo metadata --no-deps --format-version 1 | jq -r '.packages[] | select(.name == "emberloop").version')
          if [ "$GITHUB_REF_NAME" != "v$version" ]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but the workspace's version is $version"
            exit 1
          fi

      # Ubuntu's own is too old.
      - name: Install wasm-opt
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release download "$BINARYEN" --repo WebAssembly/binaryen --pattern '*-x86_64-linux.tar.gz' --output - |
            tar -xz -C "$RUNNER_TEMP"
          echo "$RUNNER_TEMP/binaryen-$BINARYEN/bin" >> "$GITHUB_PATH"

      - name: Install the OpenHarmony SDK
        id: sdk
        uses: openharmony-rs/setup-ohos-sdk@eb82b94ef522b07269679195c2512f22e922ef3b # v1.0.0
        with:
          # API 12, the oldest that the package runs on.
          version: 5.0.0
          components: native

      # With --sdk, a missing SDK is an error and not a build without one.
      - name: Build the packages
        env:
          SDK: ${{ steps.sdk.outputs.ohos_sdk_native }}
        run: |
          cargo xtask package har --out dist --sdk "$SDK"
          cargo xtask package npm --out dist

      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: dist
          if-no-files-found: error

  # Apart from the build, so that no dependency runs with the right to write.
  attach:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages

      - name: Attach them to the release, which is a draft if it is new
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1 ||
            gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes ""
          gh release upload "$GITHUB_REF_NAME" --clobber ./*.har ./*.tgz
