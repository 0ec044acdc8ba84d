name: ssalint
description: Finds defects in C, annotates the changed lines and writes SARIF. Needs Ubuntu 24.04 or later.
branding:
  icon: search
  color: blue

inputs:
  arguments:
    description: Options, files and folders for ssalint. Quotes group words; nothing is expanded.
    default: ""
  sarif-file:
    description: Where to write the SARIF log, from the working directory.
    default: ssalint.sarif
  working-directory:
    description: The folder to run in, for a project that is not at the top of its repository.
    default: .

runs:
  using: composite
  steps:
    - name: Install packages
      id: packages
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        scripts/packages build
        key=$({
          cat /etc/os-release
          dpkg-query --show 'libclang*-dev'
          find CMakeLists.txt cmake analyzer checks ir reports -type f -print0 | sort -z | xargs -0 cat
        } | sha256sum | cut -c 1-16)
        echo "key=ssalint-$RUNNER_ARCH-$key" >> "$GITHUB_OUTPUT"

    - name: Restore the program and its cache
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/ssalint
        key: ${{ steps.packages.outputs.key }}-${{ github.job }}-${{ github.sha }}
        restore-keys: |
          ${{ steps.packages.outputs.key }}-${{ github.job }}-
          ${{ steps.packages.outputs.key }}-

    - name: Build
      id: build
      shell: bash
      run: |
        if [ ! -x "$RUNNER_TEMP/ssalint/bin/ssalint" ]; then
          BUILD="$RUNNER_TEMP/ssalint-build" "$GITHUB_ACTION_PATH/scripts/build"
          cmake --install "$RUNNER_TEMP/ssalint-build" --prefix "$RUNNER_TEMP/ssalint"
        fi

    - name: Lint
      id: lint
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        ARGUMENTS: ${{ inputs.arguments }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        xargs --no-run-if-empty printf '%s\0' <<< "$ARGUMENTS" > "$RUNNER_TEMP/ssalint-arguments"
        mapfile -d '' arguments < "$RUNNER_TEMP/ssalint-arguments"
        "$RUNNER_TEMP/ssalint/bin/ssalint" --cache-dir "$RUNNER_TEMP/ssalint/cache" \
          --format github --report "sarif=$SARIF_FILE" "${arguments[@]}"

    # Findings fail the step above, and the cache is wanted most when they do.
    - name: Save the program and its cache
      if: ${{ !cancelled() && steps.build.outcome == 'success' }}
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/ssalint
        key: ${{ steps.packages.outputs.key }}-${{ github.job }}-${{ github.sha }}
