#!/usr/bin/env bash
# usage: install_test.sh BUILD [OPTION...]
# Installs BUILD, moves the result, and uses it. The options configure the consumer project.
set -euo pipefail
trap 'echo "$0:$LINENO: failed: $BASH_COMMAND" >&2' ERR
here=$(dirname "$(readlink -f "$0")")
build=$(readlink -f "$1")
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

for component in programs development; do
  cmake --install "$build" --prefix "$work/first" --component "$component" >/dev/null
done
prefix="$work/another place"
mv first "$prefix"
PATH=$prefix/bin:$PATH

examples=$prefix/share/doc/gemmscope/resources/examples
[[ $(gemmscope analyze "$examples/padding.mlir" --arch gfx942) == *padded* ]]
gemmscope run "$examples/padding.mlir" --op 0 --arch gfx942
gemmscope export "$examples/padding.mlir" --op 0 --arch gfx942 -o exported >/dev/null
[ -s exported/gfx942/kernel.hsaco ]
gemmscope-run --version
gemmscope-opt --version
QT_QPA_PLATFORM=offscreen gemmscope-gui --gemm 64x64x64 --types f16,f16,f32 --arch gfx942 \
  --screenshot window.png
[ -s window.png ]
desktop-file-validate "$prefix/share/applications/gemmscope.desktop"
[ -s "$prefix/share/doc/gemmscope/copyright" ]
[ -s "$prefix/share/icons/hicolor/scalable/apps/gemmscope.svg" ]

page=$prefix/share/man/man1/gemmscope.1
[ -z "$(groff -man -ww -z "$page" 2>&1)" ]
[[ $(groff -man -Tascii -P-cbou "$page") == *"--gemm MxNxK"*promote_operands* ]]

# shellcheck source=/dev/null
source "$prefix/share/bash-completion/completions/gemmscope"
# completes LINE REPLIES: bash replaces only what follows the last space or `=`.
completes() {
  COMP_LINE=$1 COMP_POINT=${#1} COMPREPLY=()
  _gemmscope gemmscope "${1##*[ =]}"
  [ "${COMPREPLY[*]}" = "$2" ] || {
    echo "'$1' completes to '${COMPREPLY[*]}', not to '$2'" >&2
    return 1
  }
}
completes "gemmscope an" analyze
completes "gemmscope gen" ""
completes "gemmscope lower x.mlir --sta" --stage
completes "gemmscope lower x.mlir --stage pi" pipelined
completes "gemmscope lower x.mlir --stage=pi" pipelined
completes "gemmscope analyze --arch h100,mi300x" h100,mi300x
completes "gemmscope analyze --types f16,bf" f16,bf16
completes "gemmscope analyze --set swi" swizzle=
completes "gemmscope analyze --set swizzle=x" xor
completes "gemmscope analyze --trans t" "tn tt"
completes "gemmscope targets gfx94" gfx942
completes "gemmscope analyze x" ""

cmake -S "$here/consumer" -B consumer -G Ninja -DCMAKE_PREFIX_PATH="$prefix" "$@" >/dev/null
cmake --build consumer
[[ $(consumer/consumer) =~ ^native.[1-9][0-9]+\ bytes\ of\ hsaco$ ]]
