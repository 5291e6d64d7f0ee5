#!/bin/sh
# Prints the warnings in the tools' logs that warnings.txt does not explain. They do not fail the
# build, because other versions of the tools have other warnings. Usage: warnings.sh LOG...
set -eu

known=$(grep -v -e '^#' -e '^$' "$(dirname "$0")/warnings.txt")
unexplained=$(grep -i -H 'warning:' "$@" | grep -v -E -e "$known" || true)
if [ -z "$unexplained" ]; then
  echo "  No warning but those that constraints/warnings.txt explains"
else
  echo "Warnings that constraints/warnings.txt does not explain:"
  echo "$unexplained"
fi
