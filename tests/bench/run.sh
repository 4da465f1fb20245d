#!/usr/bin/env bash
# What `./dev bench` runs: gemmscope beside its peers, and then the other benchmarks.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")

usage() {
  cat <<'TEXT'
usage: ./dev bench [--peers] [--only PART] [--arch T,...] [--rounds N] [--seed N]

  --peers      first install Triton 3.6, the newest Triton and IREE from PyPI (about 2 GB)
  --only PART  compile, analyze, loops, commands, defaults, simulator or window; may be repeated
  --arch       the targets of `compile` and `loops`
  --rounds N   sizes drawn for each timing; the median counts
  --seed N     draw the sizes of an earlier run again
TEXT
}

# install_peer FOLDER REQUIREMENT
install_peer() {
  echo "Installing $2 into $build/peers/$1" >&2
  python3 -m venv "$build/peers/$1"
  "$build/peers/$1/bin/pip" install --quiet --disable-pip-version-check --upgrade "$2" numpy
}

wanted() {
  [ ${#parts[@]} = 0 ] || [[ " ${parts[*]} " == *" $1 "* ]]
}

build=${1:?the first argument is the build folder}
shift
parts=()
options=()
while [ $# -gt 0 ]; do
  case $1:${2:-} in
  --peers:*)
    install_peer triton-3.6 'triton==3.6.*'
    install_peer triton-newest triton
    install_peer iree iree-base-compiler
    shift
    ;;
  --only:compile | --only:analyze | --only:loops | --only:commands | --only:defaults | \
    --only:simulator | --only:window)
    parts+=("$2")
    shift 2
    ;;
  --arch:?* | --rounds:?* | --seed:?*)
    options+=("$1" "$2")
    shift 2
    ;;
  -h:* | --help:*)
    usage
    exit
    ;;
  *)
    usage >&2
    exit 2
    ;;
  esac
done

# gemmscope assembles with the same ptxas as Triton 3.6, so that both do the same work.
for tools in "$build"/peers/triton-3.6/lib/python*/site-packages/triton/backends/nvidia/bin; do
  [ ! -d "$tools" ] || PATH=$(readlink -f "$tools"):$PATH
done

status=0
compared=()
for part in compile analyze loops; do
  if wanted $part; then compared+=("$part"); fi
done
if [ ${#compared[@]} -gt 0 ]; then
  python3 -B "$here/peers/compare.py" "$build" "${compared[@]}" "${options[@]}" || status=1
fi

if wanted commands; then
  python3 -B "$here/peers/commands.py" "$build" "${options[@]}" || status=1
fi

# run_program PART PROGRAM [ARGUMENT...]
run_program() {
  wanted "$1" && [ -x "$build/tests/$2" ] || return 0
  printf '\n== %s\n' "$2"
  "$build/tests/$2" "${@:3}" || status=1
}
problems=("$here"/../../../shared/reference/problems/*)
every=$((120 + RANDOM % 60))
if [ ! -e "${problems[0]}" ]; then
  problems=("$here"/../../resources/examples/*.mlir)
  every=$((5 + RANDOM % 5))
fi
run_program defaults bench_defaults --every "$every" all "${problems[@]}"
run_program simulator simulator_bench
run_program window window_bench
exit $status
