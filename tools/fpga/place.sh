#!/bin/sh
# Places and routes with one seed after another until the timing is met, and notes that seed in
# FOLDER/seed. Any other failure ends the search, since no seed mends a design.
# Usage: place.sh FOLDER FIRST_SEED TRIES 'CHECK COMMAND' FLOW ARGUMENT...
set -eu

folder=$1 first=$2 tries=$3 check=$4
shift 4
too_slow=3 # the check's exit status
case $first.$tries in
  *[!0-9.]* | .* | *. | *.*.* | *.0)
    echo "SEED must be a whole number, and TRIES one from 1 up" >&2
    exit 2
    ;;
esac

last=$((first + tries - 1))
for seed in $(seq "$first" "$last"); do
  printf '  %-9s %s\n' PLACE "seed $seed; progress is in $folder/placer.log, and then in the other logs there"
  "$@" --seed "$seed"
  status=0
  sh -c "$check" || status=$?
  [ "$status" != "$too_slow" ] || continue
  [ "$status" = 0 ] || exit "$status"
  echo "$seed" >"$folder/seed"
  [ "$seed" = "$first" ] || echo "Seed $seed meets timing: record it as SEED in constraints/boards/"
  exit 0
done
echo "No seed from $first to $last meets timing. Try SEED=$((last + 1)), or read the critical path in $folder/nextpnr.log" >&2
exit 1
