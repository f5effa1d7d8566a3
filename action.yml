name: brokerlab audit
description: Audit the queues, topics and consumers that a repository declares, and annotate the lines to change.
branding:
  icon: inbox
  color: blue

inputs:
  paths:
    description: The files and folders to audit, one on each line or separated by spaces.
    default: .
  fail-on:
    description: The lowest severity that fails the step. It is serious, warning, note or none.
    default: serious
  baseline:
    description: An earlier report from brokerlab audit --json, whose findings are left out.
    default: ""
  sarif:
    description: A file to write the report to as SARIF, for code scanning.
    default: ""
  allow-empty:
    description: Whether to succeed if the paths have nothing to audit.
    default: "false"
  tests:
    description: Files and folders of scenarios for brokerlab test, written like paths.
    default: ""
  junit:
    description: A file to write the results of those tests to as JUnit.
    default: ""

runs:
  using: composite
  steps:
    - uses: actions/setup-go@v7
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false
    # The command is built from the same commit as the action, so one version pins both.
    - shell: bash
      run: go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -o "$RUNNER_TEMP/brokerlab" ./cmd/brokerlab
    - shell: bash
      run: bash "$GITHUB_ACTION_PATH/deploy/action.sh" "$RUNNER_TEMP/brokerlab"
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_SARIF: ${{ inputs.sarif }}
        INPUT_ALLOW_EMPTY: ${{ inputs.allow-empty }}
        INPUT_TESTS: ${{ inputs.tests }}
        INPUT_JUNIT: ${{ inputs.junit }}
