#!/usr/bin/env bash
# Compiled code against its twins on 64-bit Arm, under qemu: arm.sh [PYTEST_OPTION]...
source "$(dirname "$0")/common.sh"

version=3.12 python=$PLACE/arm
echo "Python $version for Arm"
debian qemu-user libc6-arm64-cross libstdc++6-arm64-cross libgomp1-arm64-cross
environment arm --platform linux-aarch64 "python=$version"
packages "$python/lib/python$version/site-packages" "$version" aarch64-manylinux_2_28

export PYTHONPATH=$PWD FOUINE_SIM_CACHE=$PLACE/compiled/arm QEMU_LD_PREFIX=/usr/aarch64-linux-gnu
# conftest.py would compile the whole program, which takes too long here.
qemu-aarch64 -cpu cortex-a76 "$python/bin/python$version" "${PYTEST[@]}" \
    --noconftest -p no:hypothesispytest tests/jit/test_instructions.py tests/jit/test_lanes.py "$@"
