#!/bin/sh
# Installs the system packages that are missing. Usage: setup.sh GROUP...
# Groups: build (the program and the firmware), fpga, flash, formal, verilog, animation, test, lint.
set -eu

packages_of() {
  case $1 in
    build)
      # The firmware uses only the header-only parts of the C++ library. Older releases have none
      # for RISC-V, but the same GCC's headers for Arm serve.
      echo g++ make pkg-config python3 verilator libsystemc-dev libsdl2-dev libcli11-dev \
        libfmt-dev nlohmann-json3-dev libpng-dev libelf-dev zlib1g-dev libtomlplusplus-dev \
        libdeflate-dev liblz4-dev libstb-dev libwebp-dev libdraco-dev libmeshoptimizer-dev \
        libglm-dev libglu1-mesa-dev \
        gcc-riscv64-unknown-elf picolibc-riscv64-unknown-elf \
        "$(either libstdc++-riscv64-unknown-elf-picolibc libstdc++-arm-none-eabi-dev)"
      ;;
    fpga) echo python3-venv ;;
    flash) echo openfpgaloader ;;
    formal) echo berkeley-abc ;;
    verilog) echo iverilog ;;
    animation) echo webp ;;
    test) echo catch2 qemu-system-misc gdb-multiarch xvfb xdotool time ;;
    lint)
      echo catch2 python3-venv shellcheck
      for tool in clang clang-format clang-tidy; do either "$tool-22" "$tool"; done
      ;;
    *)
      echo "setup.sh: no group of packages is called '$1'" >&2
      exit 2
      ;;
  esac
}

# The first package if this system has it, or else the second.
either() {
  if apt-cache show "$1" >/dev/null 2>&1; then echo "$1"; else echo "$2"; fi
}

wanted() {
  for group in "$@"; do packages_of "$group"; done
}

missing() {
  for package in $(wanted "$@"); do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
      printf '%s ' "$package"
  done
}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

list=$(wanted "$@")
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
echo "Installing missing packages: $list"
as_root apt-get update -qq
# Asked again, because the choices depend on the lists just fetched.
# shellcheck disable=SC2046 # one word for each package
as_root env DEBIAN_FRONTEND=noninteractive \
  apt-get install -y -qq --no-install-recommends $(missing "$@") >/dev/null
