# Shared by check-mali and check-arm64. Debian's arm64 packages are only unpacked, and run through
# qemu by name, so nothing here needs a chroot or a registered binary format.

project=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
jar=$project/server/target/caraway.jar
cases=$project/translator/src/test/resources/conformance

for program in mmdebstrap qemu-aarch64-static; do
  command -v $program > /dev/null ||
    { echo "Install $program: apt install mmdebstrap qemu-user-static" >&2; exit 1; }
done

# unpack SUITE PACKAGES: sets $root to a folder with those packages, and fills it the first time.
unpack() {
  root=${XDG_CACHE_HOME:-$HOME/.cache}/caraway/arm64-$1
  if [[ ! -e $root/.complete ]]; then
    echo "Unpacking Debian $1 for arm64 into $root" >&2
    rm -rf "$root"
    mkdir -p "$root"
    mmdebstrap --quiet --variant=extract --architectures=arm64 --skip=check/qemu \
      --include="$2" "$1" "$root" ${DEBIAN_MIRROR:+"$DEBIAN_MIRROR"}
    [[ -e $root/lib ]] || ln -s usr/lib "$root/lib"
    # An absolute link would lead out to this host's files.
    find "$root" -type l -lname '/*' -print0 | while read -rd '' link; do
      ln -sfnr "$root$(readlink "$link")" "$link"
    done
    touch "$root/.complete"
  fi
}

# wrap SCRIPT [QEMU_OPTION...] PROGRAM [ARGUMENT...]: writes a script that runs an arm64 program.
wrap() {
  local script=$1
  shift
  {
    echo '#!/bin/sh'
    printf '%q ' exec "$(command -v qemu-aarch64-static)" -cpu cortex-a72 -L "$root" "$@"
    echo '"$@"'
  } > "$script"
  chmod +x "$script"
}

require_jar() {
  [[ -f $jar ]] || (cd "$project" && mvn -q -B -Dquick -DskipTests package)
}
