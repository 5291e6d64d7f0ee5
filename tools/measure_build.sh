#!/bin/sh
# Prints the processor time of a cold `make run` with no ccache and no display, in a copy of a
# commit, and then its slowest steps. Usage: measure_build.sh [COMMIT]
set -eu

copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
git archive "${1:-HEAD}" | tar -x -C "$copy"
cd "$copy"
tools/setup.sh build test

# Each line of each recipe runs under `time`, which notes its target.
# shellcheck disable=SC2016 # make expands it
env -u DISPLAY -u WAYLAND_DISPLAY -u MAKEFLAGS -u MAKELEVEL CCACHE_DISABLE=1 \
  /usr/bin/time -o total -f '%U %S' make run CCACHE= \
  SHELL=/usr/bin/time '.SHELLFLAGS=-q -a -o '"$copy"'/steps -f %U,%S,$@ sh -c'

echo "The slowest steps, in seconds:"
awk -F, '$3 ~ /^build/ { sum[$3] += $1 + $2 } END { for (step in sum) printf "%7.1f %s\n", sum[step], step }' steps |
  sort -rn | head -n 30
awk '{ printf "A cold make run took %.0f s of processor time\n", $1 + $2 }' total
