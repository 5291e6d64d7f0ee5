#!/usr/bin/env bash
# Runs Catch2 programs, several at a time, and adds up their test cases.
# Usage: run_suites.sh FILTER PROGRAM...   Each program's output is kept in PROGRAM.log.
set -uo pipefail

filter=$1
shift

# Prints the numbers of cases that passed, failed and were skipped to PROGRAM.result.
run_suite() {
  local program=$1 log=$1.log name=${1##*/} started=$SECONDS cases status summary passed failed skipped
  # The status tells nothing here, since Catch2 2 exits with the number of cases.
  "$program" --list-tests "$filter" >"$log" 2>&1
  cases=$(sed -nE 's/^([0-9]+) (matching )?test cases?$/\1/p' "$log")
  if [ "$cases" = 0 ]; then
    echo 0 0 0 >"$program.result"
    return
  fi

  [ -n "$cases" ] && "$program" "$filter" >"$log" 2>&1
  status=$?
  summary=$(grep -E '^(All tests passed|test cases:)' "$log")
  skipped=$(grep -c 'SKIPPED:' "$log")
  if ((status == 0)) && [ -n "$summary" ]; then
    printf '  %-9s %-10s %3d cases in %d s\n' PASS "$name" $((cases - skipped)) $((SECONDS - started))
    ((skipped == 0)) || printf '  %-9s %-10s %3d cases; %s says why\n' SKIP "$name" "$skipped" "$log"
    echo $((cases - skipped)) 0 "$skipped" >"$program.result"
    return
  fi

  cat "$log"
  printf '  %-9s %s\n' FAIL "$name"
  # A program that failed with no count of its failures has passed nothing, and counts as one.
  [[ $summary =~ ([0-9]+)\ failed ]] || return
  failed=${BASH_REMATCH[1]}
  [[ $summary =~ ([0-9]+)\ passed ]]
  passed=${BASH_REMATCH[1]:-0}
  [[ $summary == *skipped* ]] || passed=$((passed - skipped)) # Catch2 2 takes those for passes
  echo "$passed" "$failed" "$skipped" >"$program.result"
}

jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN)}
for program in "$@"; do
  while (($(jobs -rp | wc -l) >= jobs)); do wait -n; done
  echo 0 1 0 >"$program.result"
  run_suite "$program" &
done
wait

cat "${@/%/.result}" |
  awk '{ passed += $1; failed += $2; skipped += $3 }
       END { print passed " passed, " failed " failed, " skipped " skipped"; exit failed > 0 || passed == 0 }'
