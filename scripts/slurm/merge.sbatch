#!/usr/bin/env bash
#SBATCH --job-name=nqueens-merge
#SBATCH --output=merge.log
#SBATCH --open-mode=append
#SBATCH --requeue
#
# Adds up the shards. Argument: PROGRAM. count.txt appears only for a complete count.
set -euo pipefail

count=$("$1" merge shard-*.ckpt)
echo "$count" >count.txt.tmp
mv count.txt.tmp count.txt
echo "The count is $count."
