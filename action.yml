name: metrix
description: Fail a pull request that makes Java code clearly worse. Check out with fetch-depth 0.
branding:
  icon: activity
  color: orange

inputs:
  base:
    description: The revision that the change is to be merged into.
    default: origin/${{ github.base_ref || github.event.repository.default_branch }}
  rev:
    description: The revision to judge.
    default: ${{ github.event.pull_request.head.sha || 'HEAD' }}
  path:
    description: The repository, or a folder in it.
    default: .
  exit-zero:
    description: With "true", findings only advise.
    default: "false"

runs:
  using: composite
  steps:
    - uses: actions/setup-python@v6
      id: python
      with:
        python-version: "3.12"
        update-environment: false
    - name: Install metrix
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/metrix"
        PATH="$RUNNER_TEMP/metrix/bin:$RUNNER_TEMP/metrix/Scripts:$PATH"
        pip install --quiet "$GITHUB_ACTION_PATH"
    - uses: actions/cache/restore@v4
      id: cache
      with:
        path: ${{ runner.temp }}/metrix-cache
        key: metrix-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: metrix-
    - name: Judge the change
      shell: bash
      env:
        METRIX_CACHE_DIR: ${{ runner.temp }}/metrix-cache
        BASE: ${{ inputs.base }}
        REV: ${{ inputs.rev }}
        TARGET: ${{ inputs.path }}
        EXIT_ZERO: ${{ inputs.exit-zero == 'true' && '--exit-zero' || '' }}
      run: |
        PATH="$RUNNER_TEMP/metrix/bin:$RUNNER_TEMP/metrix/Scripts:$PATH"
        metrix check --base "$BASE" --rev "$REV" --format github \
          --summary "$GITHUB_STEP_SUMMARY" ${EXIT_ZERO:+"$EXIT_ZERO"} -- "$TARGET"
    - uses: actions/cache/save@v4
      if: ${{ !cancelled() }}
      with:
        path: ${{ runner.temp }}/metrix-cache
        key: ${{ steps.cache.outputs.cache-primary-key }}
