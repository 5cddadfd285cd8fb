#!/bin/sh
# Counts Q(N) in parts, one for each job of an array, with a ledger file for each in a folder that all nodes share:
#
#   sbatch --array=1-500 --cpus-per-task=16 count.sbatch 28 500 parts
#   queens ledger parts --complete
#
# The arguments are N, the number of parts, the folder, and then any other flags of `queens count`.
# QUEENS names the binary, if it is not on the PATH. A job goes on from its file when it is queued or submitted again.
#
#SBATCH --job-name=queens
#SBATCH --time=1:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:USR1@60
set -eu

if [ $# -lt 3 ] || [ -z "${SLURM_ARRAY_TASK_ID:-}" ]; then
	echo "usage: sbatch --array=1-PARTS count.sbatch N PARTS FOLDER [FLAG...]" >&2
	exit 2
fi
n=$1 parts=$2 folder=$3 part=$SLURM_ARRAY_TASK_ID
shift 3

# Slurm does not requeue a job at its time limit, so the job asks for that when it gets the warning.
# The array's last job has the array's own id, so the id alone would requeue them all.
requeue() {
	kill "$!"
	wait
	exec scontrol requeue "${SLURM_ARRAY_JOB_ID}_$part"
}
trap requeue USR1

"${QUEENS:-queens}" count -n "$n" --part "$part/$parts" -o "$folder/$part.csv" --slots "$SLURM_CPUS_ON_NODE" --yes "$@" &
wait "$!"
