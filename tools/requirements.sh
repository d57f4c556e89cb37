# shellcheck shell=bash
# What ./dev looks for where it cannot install Debian 12's packages.

# For a package that a build needs: sets `wanted` to what it gives, and fails if this machine lacks that.
# For any other, `wanted` is empty.
look_for() {
  case $1 in
  antlr4) wanted='ANTLR 4.7 or later, as the command antlr4; or micromamba, to fetch it' && has_command antlr4 ;;
  clang-22) wanted='Clang 22' && [[ $(clang_driver -dumpversion) == 22.* ]] ;;
  cmake) wanted='CMake 3.25 or later' && is_at_least 3.25 cmake --version ;;
  default-jre-headless) wanted='Java 11 or later' && is_at_least 11 java -version ;;
  libantlr4-runtime-dev) wanted="ANTLR's static C++ runtime, of the same version" && has_library libantlr4-runtime.a ;;
  libc6-dev) wanted='glibc 2.34 or later, with its static libraries' && has_library 'libm-*.a' ;;
  libcli11-dev) wanted='CLI11 2.1 or later' && has_file include/CLI/CLI.hpp ;;
  libfmt-dev) wanted='fmt 9 or later, with headers' && has_file include/fmt/core.h ;;
  liblld-22-dev) wanted='lld 22, with headers and static libraries' && has_llvm_library liblldELF.a ;;
  liblz4-dev) wanted='LZ4 1.9 or later, with its static library' && has_library liblz4.a ;;
  libmsgpack-dev) wanted='msgpack-c 4 or later, with headers' && has_file include/msgpack.h ;;
  libopenmpi-dev) wanted='Open MPI 4 or later, with headers and mpicc' && has_command mpicc ;;
  libstdc++-12-dev) wanted='libstdc++ 12 or later, with its static library' && has_library 'gcc/*/*/libstdc++.a' ;;
  libz3-dev) wanted='Z3 4.8.12 or later, with headers' && has_file 'include/z3.h' 'include/z3/z3.h' ;;
  libzstd-dev) wanted='Zstandard 1.5 or later, with headers' && has_file include/zstd.h ;;
  lld-22) wanted='the linker lld 22' && clang_driver -fuse-ld=lld -Wl,--version >/dev/null ;;
  llvm-22-dev) wanted='LLVM 22.1, with headers and static libraries' && has_llvm_library libLLVMCore.a ;;
  ninja-build) wanted='Ninja 1.10 or later' && is_at_least 1.10 ninja --version ;;
  nlohmann-json3-dev) wanted='nlohmann/json 3.11 or later' && has_file include/nlohmann/json.hpp ;;
  npm) wanted='Node.js 18 or later, with npm' && has_command npm && is_at_least 18 node --version ;;
  python3) wanted='Python 3.11 or later' && is_at_least 3.11 python3 --version ;;
  python3-dev) wanted='the headers of Python 3.11 or later' && has_file 'include/python3.[1-9][0-9]/Python.h' ;;
  zlib1g-dev) wanted='zlib 1.2 or later, with headers' && has_file include/zlib.h ;;
  *) wanted='' ;;
  esac
}

# Exits with a list if this machine lacks what some of these packages give.
require() {
  local package wanted missing=() unchecked=()
  for package in "$@"; do
    look_for "$package" || missing+=("$wanted (Debian 12: $package)")
    [[ $wanted ]] || unchecked+=("$package")
  done
  [[ ${#unchecked[@]} -eq 0 ]] || echo "dev: not checked, but used on Debian 12: ${unchecked[*]}" >&2
  [[ ${#missing[@]} -gt 0 ]] || return 0
  {
    echo "dev: this machine lacks:"
    printf '  %s\n' "${missing[@]}"
    echo "Install these, or name their prefixes in PATH and CMAKE_PREFIX_PATH."
    echo "The archive and the wheel need none of them: see docs/install.md."
  } >&2
  exit 2
}

has_command() {
  command -v "$1" >/dev/null
}

# Whether the first number that the command prints is the version given, or a later one.
is_at_least() {
  [[ $("${@:2}" 2>&1) =~ [\ \"v]([0-9]+\.[0-9.]+|[0-9]+\")|^([0-9]+\.[0-9.]+) ]] &&
    printf '%s\n' "$1" "${BASH_REMATCH[1]}${BASH_REMATCH[2]}" | sort --version-sort --check=quiet
}

clang_driver() {
  "$(command -v clang++-22 || echo clang++)" "$@" 2>/dev/null
}

# Whether one of these patterns matches under one of the prefixes that CMake searches.
has_file() {
  local prefixes prefix pattern
  IFS=: read -ra prefixes <<<"/usr:/usr/local${CMAKE_PREFIX_PATH:+:$CMAKE_PREFIX_PATH}"
  for prefix in "${prefixes[@]}"; do
    for pattern in "$@"; do
      ! compgen -G "$prefix/$pattern" >/dev/null || return 0
    done
  done
  return 1
}

has_library() {
  has_file "lib*/$1" "lib/*-linux-gnu/$1"
}

has_llvm_library() {
  local config
  config=$(command -v llvm-config-22 || command -v llvm-config) &&
    [[ $("$config" --version) == 22.* && -f $("$config" --libdir)/$1 ]]
}
