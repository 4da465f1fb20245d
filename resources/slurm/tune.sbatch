#!/bin/sh
# Tunes a whole log as a Slurm job array. Each task takes one shard and writes a file of its own,
# so no lock has to work across nodes. The arguments after FOLDER are those of `gemmscope tune`.
#
#   job=$(sbatch --parsable --array=0-7 --gpus=1 tune.sbatch FOLDER model.log --arch native --device hip:0)
#   sbatch --dependency=afterany:$job --wrap 'gemmscope merge FOLDER/shard-*.sqlite -o tuned.sqlite'
#
# Submitting it again resumes. To repeat only some tasks, say how many there were:
#
#   SHARDS=8 sbatch --array=2,5 --gpus=1 tune.sbatch FOLDER model.log --arch native --device hip:0
#
# GEMMSCOPE names the program if it is not on the PATH.
#
#SBATCH --job-name=gemmscope-tune
#SBATCH --output=gemmscope-tune-%A_%a.log
#SBATCH --open-mode=append
#SBATCH --requeue
set -eu

fail() {
  echo "tune.sbatch: $1" >&2
  exit 2
}

if [ $# -lt 2 ] || [ -z "${SLURM_ARRAY_TASK_ID:-}" ]; then
  fail "usage: sbatch --array=0-LAST tune.sbatch FOLDER INPUT --arch T [OPTION...]"
fi
[ -n "${SHARDS:-}" ] || [ "$SLURM_ARRAY_TASK_MAX" -eq $((SLURM_ARRAY_TASK_COUNT - 1)) ] ||
  fail "the array does not count from 0 without gaps, so set SHARDS to the number of shards"
folder=$1
shift
exec "${GEMMSCOPE:-gemmscope}" tune "$@" \
  --shard "$SLURM_ARRAY_TASK_ID/${SHARDS:-$SLURM_ARRAY_TASK_COUNT}" \
  --results "$folder/shard-$SLURM_ARRAY_TASK_ID.sqlite"
