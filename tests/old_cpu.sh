#!/usr/bin/env bash
# old_cpu.sh HEDGEROW SCENARIO...: no instruction may reach an emulated processor that lacks it.
set -euo pipefail
program=$1
shift
for scenario; do
  echo "$scenario"
  command=("$program" run "$scenario" --json --threads 1 --set rounds=12 --set burn_in=0 --set replicates=3)
  # Without AVX or fused multiply-add, the bytes are still the same.
  here=$("${command[@]}")
  there=$(qemu-x86_64 -cpu Nehalem "${command[@]}")
  [[ $there == "$here" ]]
  # Without AVX-512, only that it runs: QEMU 7.2 gets a gather wrong when its indices are in register 4.
  # The tests of HEDGEROW_ISA compare the bytes of AVX2 on the real processor.
  qemu-x86_64 -cpu Haswell "${command[@]}" >/dev/null 2>&1
done
