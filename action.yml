name: warplint
description: Check CUDA launch configurations from the source, with no GPU or toolkit
branding:
  icon: cpu
  color: green

inputs:
  paths:
    description: Files or folders to check, one to a line
    default: .
  args:
    description: More options for warplint check, with spaces between and quotes as in a shell
    default: ''
  since:
    description: >-
      Report only what is new against this revision. The default is the base of a pull request or
      merge queue. Empty reports everything
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
  sarif:
    description: A file to write the findings to as SARIF, for code scanning
    default: ''
  archive:
    description: >-
      The URL or absolute path of warplint's .tar.gz. With it, nothing is installed or built
    default: ''

runs:
  using: composite
  steps:
    # A pull request can read its own caches and those of its base branch, which a push fills.
    - name: Restore the program and its cache
      id: restore
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/warplint-cache
        key: warplint-${{ runner.os }}-${{ runner.arch }}-${{ github.job }}-${{ github.sha }}
        restore-keys: |
          warplint-${{ runner.os }}-${{ runner.arch }}-${{ github.job }}-
          warplint-${{ runner.os }}-${{ runner.arch }}-
    - name: Check
      shell: bash
      # Inputs travel in the environment, so that no text of theirs is read as shell code.
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_SARIF: ${{ inputs.sarif }}
        INPUT_ARCHIVE: ${{ inputs.archive }}
        PULL_REQUEST_BASE: ${{ github.event.pull_request.base.sha }}
        PULL_REQUEST_HEAD: ${{ github.event.pull_request.head.sha }}
      run: XDG_CACHE_HOME="$RUNNER_TEMP/warplint-cache" "$GITHUB_ACTION_PATH/scripts/action"
    # A run with findings fails, and the next one needs the cache all the more.
    - name: Save the program and its cache
      if: ${{ !cancelled() && steps.restore.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/warplint-cache
        key: ${{ steps.restore.outputs.cache-primary-key }}
