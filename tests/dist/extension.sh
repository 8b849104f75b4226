# shellcheck shell=bash disable=SC2154 # scripts/test-dist sets the variables.

# The screenshot that it leaves in build-dist/ is the one for docs/editors.md.
test_extension_in_vscode() {
    local source=$root/editors/vscode chromium
    chromium=$(command -v "${WL_CHROMIUM:-chromium}")
    PATH=$dist/vscode/bin:$PATH
    "$source/node_modules/.bin/tsc" --project "$source"
    WL_SOURCE_ROOT=$root WL_VSIX=$extension WL_PROGRAM=$reference WL_CHROMIUM=$chromium \
        WL_SCREENSHOT=$dist/vscode.png \
        node --test --test-reporter=spec "$source/out/test/extension.test.js"
}
