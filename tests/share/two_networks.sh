#!/bin/bash
# Usage: unshare --map-root-user --net two_networks.sh VOXBEAM, in a folder that has box.vxb.
# The owner is in this network namespace and a guest in another, with a bad line between them. The
# guest digs three blocks: before a cut, during it, and after it.
set -euo pipefail
voxbeam=$1
export SDL_AUDIODRIVER=dummy XDG_DATA_HOME=$PWD/data
trap 'jobs -p | xargs -r kill; cat owner.log guest.log' EXIT

await() { timeout 120 sh -c "until $1; do sleep 0.1; done"; }
await_saves() { await "[ \$(grep -o 'sav[a-z]*$' guest.log | uniq | grep -c saved) -ge $1 ]"; }

unshare --net sleep 600 &
far=$!
await "[ \$(readlink /proc/$far/ns/net) != \$(readlink /proc/self/ns/net) ]"
afar=(nsenter --target "$far" --net)
ip link add near type veth peer name far netns "$far"
ip address add 192.0.2.1/24 dev near
ip link set near up
"${afar[@]}" ip address add 192.0.2.2/24 dev far
"${afar[@]}" ip link set far up
ip link set lo up
python3 "$(dirname "$0")/bad_line.py" 192.0.2.1 4000 4001 &

Xvfb -displayfd 1 -nolisten tcp -screen 0 800x480x24 >display &
await "[ -s display ]"
DISPLAY=:$(cat display)
export DISPLAY
small=(--view 16 --resolution half --code abc)
SDL_VIDEODRIVER=dummy "$voxbeam" play box.vxb --share 127.0.0.1:4001 "${small[@]}" 2>owner.log &
SDL_VIDEODRIVER=x11 "${afar[@]}" "$voxbeam" play --join 192.0.2.1:4000 "${small[@]}" 2>guest.log &
guest=$!
await "grep -q ' x 8 .*chunks$' guest.log"
xdotool search --name voxbeam windowfocus --sync key q
await_saves 1
"${afar[@]}" ip link set far down
xdotool key q
await "grep -q 'does not answer' guest.log"
"${afar[@]}" ip link set far up
await_saves 2
xdotool key q sleep 0.2 key F10
wait "$guest"
