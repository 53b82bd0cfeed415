FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
RUN apt-get update && apt-get install -y --no-install-recommends \
    ninja-build pkg-config libarchive-dev libbz2-dev liblzma-dev \
    libcmocka-dev libexpat1-dev libisal-dev libjansson-dev libmspack-dev libunarr-dev \
    libseccomp-dev libsqlite3-dev libzstd-dev nettle-dev seabios
COPY . $SRC/retrodec
COPY .clusterfuzzlite/build.sh $SRC/
WORKDIR $SRC/retrodec
