#!/bin/sh
# Fails unless the programmer finds the board, with the FPGA that is about to be built for.
# Usage: find_board.sh BOARD IDCODE PROGRAMMER ARGUMENT...   An empty IDCODE accepts any FPGA.
set -eu

board=$1 wanted=$2
shift 2

refuse() {
  printf '%s\n' "$said" | LC_ALL=C tr -c '\t\n -~' '?' >&2
  echo "Nothing was built: $1" >&2
  exit 1
}

status=0
said=$("$@" --detect 2>&1) || status=$?
case $said in
  *"cannot find board"*)
    refuse "this programmer does not know the board. A Tang Nano 20K needs openFPGALoader 0.11 or later, and Debian 13 has one"
    ;;
  *"device not found"*)
    refuse "the programmer finds no board. Check that the cable is in the socket marked US1, if it is a ULX3S, and that it carries data"
    ;;
esac
[ "$status" = 0 ] ||
  refuse "the programmer cannot use the board. Check that you may use the USB device, and that no terminal has its serial port"

# It succeeds even if the chain is empty.
found=$(printf '%s\n' "$said" | sed -nE 's/^[[:space:]]*idcode (0x[0-9a-f]+)$/\1/p')
[ -n "$found" ] || refuse "no FPGA answers the programmer. Plug the board in again, with no hub"
for idcode in $found; do
  # Some versions leave out the top four bits.
  [ $((idcode)) != $((${wanted:-idcode})) ] && [ $((idcode)) != $((${wanted:-0} & 0xFFFFFFF)) ] || exit 0
done
refuse "this FPGA is not that of BOARD=$board. Give the BOARD for the model above; constraints/boards has their names"
