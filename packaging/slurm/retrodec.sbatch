#!/bin/sh
# Splits one `retrodec decode` among the tasks of a Slurm job array:
#
#     sbatch --array=1-32 retrodec.sbatch games -o out --carve
#
# RETRODEC             the program, if it is not on PATH
# RETRODEC_NODE_CACHE  a folder on each node's own disk, for the cache; without it there is none
# RETRODEC_SHARDS      the size of the first array, when only some of its tasks are run again
#
#SBATCH --job-name=retrodec
#SBATCH --output=retrodec-%A-%a.log
set -eu

damaged_files=1
trouble=2

refuse() {
    echo "retrodec.sbatch: $1" >&2
    exit $trouble
}

[ -n "${SLURM_ARRAY_TASK_ID:-}" ] || refuse "submit this with sbatch --array=1-N"

# Any other numbering would leave out files without a word.
if [ -z "${RETRODEC_SHARDS:-}" ]; then
    [ "${SLURM_ARRAY_TASK_MIN:?}-$SLURM_ARRAY_TASK_MAX" = "1-$SLURM_ARRAY_TASK_COUNT" ] ||
        refuse "the array must be 1-N, unless RETRODEC_SHARDS gives N"
fi
shard=$SLURM_ARRAY_TASK_ID/${RETRODEC_SHARDS:-$SLURM_ARRAY_TASK_COUNT}

# The usual cache is in the home folder, which nodes share. SQLite's write-ahead log needs shared
# memory, so it is not safe on NFS or Lustre.
cache=--no-cache
[ -z "${RETRODEC_NODE_CACHE:-}" ] || cache=--cache-dir=$RETRODEC_NODE_CACHE

status=0
"${RETRODEC:-retrodec}" decode --shard "$shard" --jobs "${SLURM_CPUS_PER_TASK:-1}" "$cache" "$@" ||
    status=$?

# Damage is a result, and is in the manifest. A task fails only if its share is not done.
[ "$status" = $damaged_files ] || exit "$status"
