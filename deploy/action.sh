#!/usr/bin/env bash
# The body of action.yml. Its argument is the brokerlab command, and its inputs come in the
# environment, so that none is ever read as shell code.
set -u
brokerlab=$1
status=0

# split fills paths with the lines of an input or, if it is one line, with its words.
split() {
  if [[ $1 == *$'\n'* ]]; then
    IFS=$'\r\n' read -r -d '' -a paths <<<"$1"
  else
    read -r -a paths <<<"$1"
  fi
}

split "${INPUT_PATHS:-.}"
audit=("$brokerlab" audit "--fail-on=${INPUT_FAIL_ON:-serious}" "--baseline=${INPUT_BASELINE:-}" "--allow-empty=${INPUT_ALLOW_EMPTY:-false}")
"${audit[@]}" --format github -- "${paths[@]}" || status=$?
# The other formats end the same way, and their messages are in the log already.
"${audit[@]}" --format markdown -- "${paths[@]}" >>"$GITHUB_STEP_SUMMARY" 2>/dev/null
if [ -n "${INPUT_SARIF:-}" ]; then
  "${audit[@]}" --format sarif -- "${paths[@]}" >"$INPUT_SARIF" 2>/dev/null
fi

if [ -n "${INPUT_TESTS:-}" ]; then
  split "$INPUT_TESTS"
  "$brokerlab" test -- "${paths[@]}" || status=$?
  if [ -n "${INPUT_JUNIT:-}" ]; then
    "$brokerlab" test --format junit -- "${paths[@]}" >"$INPUT_JUNIT" 2>/dev/null
  fi
fi
exit "$status"
