#!/usr/bin/env bash
# The shell of terminal.cpp. Usage: shell.sh FOLDER
# Each line of FOLDER/keyboard names a file of commands, FILE. It leaves FILE.output and FILE.status.
folder=$1

unset MAKEFLAGS MAKELEVEL MFLAGS ARGS DESTDIR DISPLAY WAYLAND_DISPLAY
export XDG_CACHE_HOME=${XDG_CACHE_HOME:-$HOME/.cache} XDG_CONFIG_HOME=${XDG_CONFIG_HOME:-$HOME/.config}
export HOME=$folder/home PREFIX=$folder/home/.local VENV=${VENV:-$PWD/build/venv}
export PATH=$folder/bin:$PATH SDL_VIDEODRIVER=dummy

# An alias outlasts a page's own changes to PATH.
shopt -s expand_aliases
alias voxbeam='"$folder/voxbeam/tests/docs/unattended.sh"'
cd "$folder/voxbeam" || exit

run_step() {
  trap 'return' ERR
  # shellcheck source=/dev/null
  source "$1"
}

set -o errtrace -o pipefail
trap 'kill 0' EXIT
while read -r step; do
  run_step "$step" </dev/null >"$step.output" 2>&1
  status=$?
  trap - ERR
  echo "$status" >"$step.status"
done <"$folder/keyboard"
