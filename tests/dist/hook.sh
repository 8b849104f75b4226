# shellcheck shell=bash disable=SC2154 # scripts/test-dist sets the variables.
# The hook, the action and the GitLab job, set up as docs/integrations.md says.

# Configures the hook from a git repository of the checkout as it is now.
use_hook_from_git() {
    mkdir ../warplint
    git -C "$root" ls-files -z --cached --others --exclude-standard |
        tar -C "$root" --null --ignore-failed-read -cT - | tar -C ../warplint -x
    (cd ../warplint && git init -q && commit release && git tag v1)
    snippet 'rev: ' | sed "s|https://github.com/OWNER|file://$(realpath ..)|; s|REVISION|v1|" \
        >.pre-commit-config.yaml
}

# use_hook_from_wheel LOCATION
use_hook_from_wheel() {
    snippet additional_dependencies | sed "s|https://.*whl|$1|" >.pre-commit-config.yaml
    export PIP_NO_INDEX=1
}

expect_guarded_commits() {
    git init -q
    pre-commit install
    write_launch 2048
    expect 1 'block has 2048 threads' commit bad
    write_launch 256
    expect 0 Passed commit good
}

test_hook_from_git_uses_the_installed_wheel() {
    use_hook_from_git
    activate_wheel ../venv
    expect_guarded_commits
    [[ ! -e $XDG_CACHE_HOME/warplint-builds ]]
}

test_hook_from_git_builds_against_the_clang_of_conda_forge() {
    local tools=$dist/toolchain
    use_hook_from_git
    # As `micromamba activate` would, but for the optimisation, which takes time.
    export CONDA_PREFIX=$tools PATH=$tools/bin:$PATH CC=x86_64-conda-linux-gnu-gcc CFLAGS=-O0
    expect_guarded_commits
    write_launch '__GLIBC_MINOR__ * 100'
    expect 1 "block has ${oldest_glibc#*.}00 threads" "$XDG_CACHE_HOME"/warplint-builds/*/warplint
}

test_hook_from_the_path_of_the_wheel() {
    use_hook_from_wheel "$wheel"
    expect_guarded_commits
}

test_hook_from_the_url_of_the_wheel() {
    serve_packages
    use_hook_from_wheel "$address/${wheel##*/}"
    expect_guarded_commits
}

# run_action ARCHIVE
run_action() {
    INPUT_ARCHIVE=$1 INPUT_PATHS=. INPUT_ARGS='' INPUT_SINCE='' INPUT_SARIF='' \
        GITHUB_STEP_SUMMARY=../summary.md RUNNER_TEMP=$(mktemp -d -p "$HOME") "$root/scripts/action"
}

test_action_with_the_archive() {
    serve_packages
    write_launch 2048
    expect 1 '::error file=fill.cu,line=4,' run_action "$archive"
    expect 1 '::error file=fill.cu,line=4,' run_action "$address/${archive##*/}"
    expect 2 'could not unpack' run_action "$address/absent.tar.gz"
    cp "$archive" own.tar.gz
    expect 2 'a URL or an absolute path' run_action own.tar.gz
    [[ ! -e $XDG_CACHE_HOME/warplint-builds ]]
}

test_gitlab_job_with_the_archive() {
    serve_packages
    {
        snippet 'curl ' | sed "s|https://example.com|$address|; s|/tmp|$HOME|"
        snippet codequality | sed -n '/^  script:/,/^  [a-z]*:/p'
    } | sed -n 's/^    - //p' >../job.sh
    git init -q
    write_launch 256
    commit good
    write_launch 2048
    commit bad
    CI_MERGE_REQUEST_DIFF_BASE_SHA=HEAD~ expect 1 'block has 2048 threads' bash -e ../job.sh
    grep block-limit warplint.json
}
