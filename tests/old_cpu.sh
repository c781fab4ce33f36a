#!/usr/bin/env bash
# old_cpu.sh HEDGEROW SCENARIO...: emulated processors without AVX-512, or without AVX and fused multiply-add,
# must neither crash nor change a byte.
set -euo pipefail
program=$1
shift
for scenario; do
  echo "$scenario"
  command=("$program" run "$scenario" --json --threads 1 --set rounds=4 --set burn_in=0 --set replicates=3)
  here=$("${command[@]}")
  for cpu in Nehalem Haswell; do
    there=$(qemu-x86_64 -cpu "$cpu" "${command[@]}" 2>/dev/null)
    [[ $there == "$here" ]]
  done
done
