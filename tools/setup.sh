#!/bin/sh
# Installs the system packages that are missing. Usage: setup.sh GROUP...
# Groups: build (the program and the firmware), fpga, flash, formal, verilog, animation, test, lint.
set -eu

packages_of() {
  case $1 in
    build)
      # firmware/firmware.mk explains the headers for Arm.
      echo g++ make pkg-config python3 verilator libsystemc-dev libsdl2-dev libcli11-dev \
        libfmt-dev nlohmann-json3-dev libpng-dev libelf-dev libdw-dev zlib1g-dev libtomlplusplus-dev \
        libdeflate-dev liblz4-dev libstb-dev libwebp-dev libdraco-dev libmeshoptimizer-dev \
        libglm-dev libglu1-mesa-dev libenet-dev libsodium-dev \
        gcc-riscv64-unknown-elf picolibc-riscv64-unknown-elf \
        "$(either libstdc++-riscv64-unknown-elf-dev libstdc++-arm-none-eabi-dev)"
      ;;
    fpga) echo python3-venv ;;
    flash) echo openfpgaloader ;;
    formal) either yosys-abc berkeley-abc ;;
    verilog) echo iverilog libpython3-dev ;;
    animation) echo webp ;;
    test) echo catch2 "$(either qemu-system-riscv qemu-system-misc)" gdb-multiarch xvfb xdotool time libcmark-dev cmake python3-venv dosfstools mtools exfatprogs fdisk iproute2 ;;
    lint)
      echo catch2 libcmark-dev python3-venv shellcheck
      for tool in clang clang-format clang-tidy; do either "$tool-22" "$tool"; done
      ;;
    *)
      echo "setup.sh: no group of packages is called '$1'" >&2
      exit 2
      ;;
  esac
}

# The version that apt would install, without its epoch. Nothing if it has no such package.
offered() {
  LC_ALL=C apt-cache policy "$1" 2>/dev/null | sed -nE 's/^ *Candidate: ([0-9]+:)?([0-9].*)/\2/p'
}

# The first package if this system has it, or else the second.
either() {
  if [ -n "$(offered "$1")" ]; then echo "$1"; else echo "$2"; fi
}

# Each line has a package, the least version that builds voxbeam, and the program that make runs.
least_versions="\
g++ 12 ${CXX:-g++}
gcc-riscv64-unknown-elf 12 ${RV_PREFIX:-riscv64-unknown-elf-}g++
python3 3.11 ${PYTHON:-python3}
verilator 5.006 ${VERILATOR:-verilator}"

# That of the program, if it is installed, or else that of its package. Usage: version_of PACKAGE PROGRAM
version_of() {
  # A compiler gives its distribution's name and number first, in brackets.
  { $2 --version 2>/dev/null || offered "$1"; } | sed 's/([^)]*)//g' | grep -oE '[0-9]+\.[0-9.]+' | head -n 1
}

stop_if_too_old() {
  table=$(echo "$least_versions" | while read -r package least program; do
    found=$(version_of "$package" "$program")
    printf '%s\n' "$least" "${found:-$least}" | sort -CV && verdict= || verdict=", and this system has $found"
    echo "  $package $least$verdict"
  done)
  case $table in *"this system has"*)
    printf '%s\n' "This system is too old, and nothing was installed. voxbeam needs at least:" "$table" \
      "Debian 12 and 13 have those." >&2
    exit 1
    ;;
  esac
}

wanted() {
  for group in "$@"; do packages_of "$group"; done
}

missing() {
  for package in $(wanted "$@" | tr " " "\n" | sort -u); do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
      printf '%s ' "$package"
  done
}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

list=$(wanted "$@")
stop_if_too_old
if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
  echo "This system has no apt. If the build fails, install its equivalents of these Debian packages:" >&2
  echo "$list" | fold -s -w 96 | sed 's/^/  /' >&2
  exit 0
fi

list=$(missing "$@")
[ -n "$list" ] || exit 0
if [ "$(id -u)" != 0 ] && ! command -v sudo >/dev/null; then
  echo "sudo is missing, so run this as root: apt-get install $list" >&2
  exit 1
fi
echo "Some packages are missing, so apt's lists are being fetched"
as_root apt-get update -qq
# Both are asked again, because the answers depend on those lists.
stop_if_too_old
list=$(missing "$@")
echo "Installing $list"
# shellcheck disable=SC2086 # one word for each package
as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $list >/dev/null
