#!/bin/sh
# Prints the warnings in the tools' logs that warnings.txt does not explain, and fails if there are
# any. Usage: warnings.sh LOG...
set -eu

known=$(grep -v -e '^#' -e '^$' "$(dirname "$0")/warnings.txt")
warnings=$(grep -i -H 'warning:' "$@") || [ $? = 1 ]
unexplained=$(printf '%s' "$warnings" | grep -v -E -e "$known") || [ $? = 1 ]
if [ -n "$unexplained" ]; then
  printf '%s\n' "Warnings that tools/fpga/warnings.txt does not explain:" "$unexplained"
  exit 1
fi
echo "  No warning but those that tools/fpga/warnings.txt explains"
