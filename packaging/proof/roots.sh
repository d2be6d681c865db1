# shellcheck shell=bash
# Fresh Debian roots. The caller sets $work and $base, and is in mount and process namespaces of
# its own: whatever is mounted or started here ends with it, however it ends.
# shellcheck disable=SC2154

SUITE=bookworm
ROOT_PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
ROOT_CERTIFICATES=/etc/host-certificates.pem

# The host's own Debian sources, as lines of a sources.list.
host_sources() {
    # shellcheck disable=SC2016 # these are apt's fields
    apt-get indextargets --format 'deb $(REPO_URI) $(CODENAME) main' 'Origin: Debian' |
        grep " $SUITE" | sort -u
}

# Makes the bare root, unless it is there from an earlier run.
make_base() {
    [ ! -f "$base/.finished" ] || return 0
    local mirror proxy=''
    mirror=$(host_sources | awk -v suite="$SUITE" '$3 == suite && !seen++ { print $2 }') ||
        fail "this machine's apt knows no source of Debian $SUITE; try apt-get update"
    eval "$(apt-config shell proxy Acquire::http::Proxy)"
    [ ! -e "$base" ] || fail "$base is not a finished base; remove it, or name another folder"
    http_proxy=${proxy:-${http_proxy:-}} debootstrap --variant=minbase "$SUITE" "$base" "$mirror"
    touch "$base/.finished"
}

# Gives the root the host's ways to reach apt and npm.
share_network_settings() {
    cp -L /etc/resolv.conf /etc/hosts "$root/etc/"
    cp /etc/ssl/certs/ca-certificates.crt "$root$ROOT_CERTIFICATES"
    host_sources >"$root/etc/apt/sources.list"
    {
        apt-config dump --no-empty Acquire::{http,https,Check-Date,Check-Valid-Until}
        echo "Acquire::https::CaInfo \"$ROOT_CERTIFICATES\";"
    } >"$root/etc/apt/apt.conf.d/90host"

    local name value
    root_environment=("NODE_EXTRA_CA_CERTS=$ROOT_CERTIFICATES")
    for name in registry proxy https-proxy cafile; do
        value=$(npm config get "$name")
        case $name:$value in
        *:null | *:) ;;
        cafile:*) cat "$value" >>"$root$ROOT_CERTIFICATES" ;;
        *) root_environment+=("npm_config_${name/-/_}=$value") ;;
        esac
    done
}

# new_root NAME: sets $root to a copy of the base, ready to enter.
new_root() {
    root=$work/$1
    cp -a --reflink=auto "$base" "$root"
    share_network_settings
    # As in Debian's container images: packages start no services, and dpkg does not wait for disks.
    printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$root/usr/sbin/policy-rc.d"
    echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/unsafe-io"

    mount --bind "$root" "$root"
    mount -t proc proc "$root/proc"
    mount -t sysfs -o ro sysfs "$root/sys"
    mount -t tmpfs tmpfs "$root/dev/shm"
    mount -t devpts -o newinstance,ptmxmode=0666 devpts "$root/dev/pts"
}

remove_root() {
    if mountpoint -q "$1"; then umount --recursive --lazy "$1"; fi
    if findmnt --list --noheadings --output TARGET | grep -F "$1/"; then
        fail "those are still mounted, so $1 is left as it is"
    fi
    rm -rf --one-file-system "$1"
}

# enter USER FOLDER [NAME=VALUE...] COMMAND...: becomes that command, in the root.
enter() {
    local user=$1 folder=$2 home
    shift 2
    home=$(chroot "$root" getent passwd "${user%:*}" | cut -d : -f 6)
    exec chroot --userspec="$user" "$root" env -i --chdir="$folder" PATH=$ROOT_PATH HOME="$home" \
        LANG=C.UTF-8 "${root_environment[@]}" "$@"
}

# The same, and comes back.
inside() {
    (enter "$@")
}

install_inside() {
    inside root:root / apt-get -qq update
    inside root:root / DEBIAN_FRONTEND=noninteractive apt-get -qq install -y "$@"
}
