#!/bin/bash
# ClusterFuzzLite sets CC, CFLAGS, LIB_FUZZING_ENGINE, SANITIZER, WORK and OUT.
set -euo pipefail

# The image that runs the targets lacks our libraries, so they travel in $OUT/lib. Only the
# older kind of rpath also finds the libraries that those need.
# shellcheck disable=SC2016 # the loader expands $ORIGIN
cmake -S . -B "$WORK/build" -G Ninja -DCMAKE_BUILD_TYPE=None -DCMAKE_BUILD_RPATH='$ORIGIN/lib' \
    -DCMAKE_EXE_LINKER_FLAGS=-Wl,--disable-new-dtags -DRETRODEC_FUZZ_ENGINE="$LIB_FUZZING_ENGINE"
cmake --build "$WORK/build" --target retrodec-fuzz fuzz_seed_makers
mkdir -p "$OUT/lib"
ldd "$WORK/build/fuzz/retrodec-fuzz" |
    awk '$2 == "=>" && $1 !~ /^lib[cm]\.so/ { print $3 }' | xargs cp -t "$OUT/lib"

fuzz/run export --work "$WORK/seeds" --build "$WORK/build" --out "$OUT" --sanitizer "$SANITIZER"
