#!/bin/sh
# count.sbatch on GPUs, with the same arguments. Submit it from a folder that has both scripts:
#
#   sbatch --array=1-20 count-gpu.sbatch 28 20 parts
#
# It needs the binary with GPU support. Each job uses every GPU that it is given, so ask for 4 CPUs for each.
#
#SBATCH --job-name=queens
#SBATCH --gres=gpu:1
#SBATCH --cpus-per-task=4
#SBATCH --time=1:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:USR1@60
exec sh count.sbatch "$@" --kernel gpu
