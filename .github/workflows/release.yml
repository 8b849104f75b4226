# Builds and tests the packages of a tag, and keeps them with the run. It publishes nothing.
name: release
on:
  push:
    tags: ['v*']
permissions:
  contents: read
jobs:
  packages:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - name: The tag must name this version
        run: |
          # shellcheck source=/dev/null
          source scripts/common.sh
          test "$GITHUB_REF_NAME" = "v$(project_version)"
      - uses: mamba-org/setup-micromamba@v2
      - run: scripts/test-dist
        env:
          # Ubuntu's chromium is a snap, and the runner has Chrome already.
          WL_CHROMIUM: google-chrome
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          if-no-files-found: error
          path: |
            build-dist/*.tar.gz
            build-dist/*.whl
            build-dist/*.vsix
