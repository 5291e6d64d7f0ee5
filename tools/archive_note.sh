#!/bin/sh
# Prints the README.txt of a release archive. Usage: archive_note.sh PROGRAM
set -eu

libraries=$(readelf -d "$1" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p')
architecture=$(dpkg --print-architecture 2>/dev/null || true)

cat <<END
$("$1" --version) runs from this folder, wherever it is:

  bin/voxbeam play
  bin/voxbeam flash ulx3s-85f    # or -45f, -25f, -12f or tangnano20k; this needs openFPGALoader

The manual begins at share/doc/voxbeam/README.md.

It was built on $(sed -n 's/^PRETTY_NAME="\(.*\)"/\1/p' /etc/os-release), and needs that system's libraries:

END
if [ -n "$architecture" ]; then
  packages=$(for library in $libraries; do dpkg -S "*/$library" 2>/dev/null || true; done |
    sed -n "s/:$architecture: .*//p" | sort -u | xargs)
  echo "  sudo apt-get install $packages"
  printf '\n%s\n\n' "A project from 'bin/voxbeam init' also needs the compiler:"
  echo "  sudo apt-get install make gcc-riscv64-unknown-elf picolibc-riscv64-unknown-elf" \
    "$(dpkg -S /usr/include/newlib/c++ 2>/dev/null | sed 's/[,:].*//')"
else
  echo "$libraries" | sed 's/^/  /'
fi
