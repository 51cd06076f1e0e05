#!/usr/bin/env bash
# Makes a builder image for the Dockerfile from this host's Debian packages, Rust toolchain and
# crates, so that the tests need no registry. Prints the image's name.
set -euo pipefail
cd "$(dirname "$0")/../.."

image="laststick-test-builder:$({ rustc -vV; cat Cargo.lock; } | sha256sum | cut -c1-12)"
if docker image inspect "$image" >/dev/null 2>&1; then
    echo "$image"
    exit
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/root/cargo" "$work/root/tmp"
cargo vendor --quiet --locked "$work/root/vendor" >&2
printf '[source.crates-io]\nreplace-with = "local"\n[source.local]\ndirectory = "/vendor"\n' \
    > "$work/root/cargo/config.toml"

sysroot=$(rustc --print sysroot)
{
    apt-cache depends --recurse --installed --no-recommends --no-suggests --no-conflicts \
        --no-breaks --no-replaces --no-enhances gcc libc6-dev dash coreutils |
        grep '^[a-z]' | xargs dpkg -L 2>/dev/null || true
    printf '%s\n' /bin /lib /lib64 /usr/lib64 /usr/bin/sh /usr/bin/cc /etc/alternatives/cc
    find "$sysroot/bin" "$sysroot/lib" -not -path '*/rustlib/src/*'
} | grep '^/[^.]' | grep -v '^/usr/share/' | sed -E 's#^/(bin|sbin|lib|lib64)/#/usr/\1/#' | sort -u > "$work/files"

tar -c --ignore-failed-read --no-recursion -T "$work/files" --recursion -C "$work/root" . 2>/dev/null |
    docker import --change "ENV PATH=$sysroot/bin:/usr/bin CARGO_HOME=/cargo" - "$image" >&2
echo "$image"
