#!/usr/bin/env bash
# Stands in for devsc in golden tests: `-o SIMULATOR -- MODEL` links with the sanitized runtime in $RUNTIME.
set -euo pipefail
[[ $1 == -o ]] || exec "$DEVSC" "$@"
simulator=$2
"$DEVSC" -O0 --emit=obj -o "$simulator.o" "${@:3}"
clang++-22 -fuse-ld=lld -fsanitize="$SANITIZERS" -o "$simulator" "$simulator.o" \
  "$RUNTIME/librunner.a" "$RUNTIME/libcore.a" "$RUNTIME/libbase.a"
