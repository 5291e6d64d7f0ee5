#!/bin/sh
# voxbeam with nobody at the keyboard: the window closes by itself, and no real board is looked for.
program=${0%/*}/../../build/bin/voxbeam

case $1 in
  play)
    case " $* " in
      *" --board "*) exec "$program" "$@" --seconds 5 ;; # long enough for it to answer
      *) exec "$program" "$@" --seconds 0.3 ;;
    esac
    ;;
  upload | push | pull | screenshot | registers | load)
    case " $* " in
      *" --board "*) ;;
      *)
        echo "With no --board, this would reach any board that is plugged in" >&2
        exit 1
        ;;
    esac
    ;;
esac
exec "$program" "$@"
