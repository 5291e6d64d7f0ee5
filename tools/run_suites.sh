#!/usr/bin/env bash
# Runs Catch2 programs, several at a time, and adds up their test cases.
# Usage: run_suites.sh FILTER PROGRAM...   Each program's output is kept in PROGRAM.log.
set -uo pipefail

filter=$1
shift

run_suite() {
  local program=$1 started=$SECONDS cases
  # Catch2 3 fails when a filter matches nothing, which is no fault here.
  cases=$("$program" --list-tests "$filter" | grep -cE '^  [^ ]')
  : >"$program.log"
  if ((cases == 0)); then
    echo 0 0 >"$program.result"
  elif "$program" "$filter" >"$program.log" 2>&1; then
    printf '  %-9s %-10s %3d cases in %d s\n' PASS "${program##*/}" "$cases" $((SECONDS - started))
    echo "$cases" 0 >"$program.result"
  else
    cat "$program.log"
    printf '  %-9s %s\n' FAIL "${program##*/}"
    # A program that crashed printed no summary, and counts as one failure.
    local failures
    failures=$(sed -nE 's/^test cases:.* ([0-9]+) failed.*/\1/p' "$program.log")
    echo $((cases - ${failures:-1})) "${failures:-1}" >"$program.result"
  fi
}

jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN)}
for program in "$@"; do
  while (($(jobs -rp | wc -l) >= jobs)); do wait -n; done
  echo 0 1 >"$program.result"
  run_suite "$program" &
done
wait

cat "${@/%/.result}" |
  awk '{ passed += $1; failed += $2 }
       END { print passed " passed, " failed " failed"; exit failed > 0 || passed == 0 }'
