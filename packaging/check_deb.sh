#!/usr/bin/env bash
# Installs the .deb in a minimal Debian root that has no Python, and runs the self-test there.
# Needs root, debootstrap and xvfb-run. The X server stays outside, so it can hide no dependency.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD/build/debian-root
release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
# shellcheck disable=SC2016
mirror=$(apt-get indextargets --format '$(REPO_URI)' "Codename: $release" | sed -n 1p)

rm -rf "$root"
debootstrap --variant=minbase "$release" "$root" "$mirror" >build/debootstrap.log
cp dist/deckgui_*.deb "$root/tmp/deckgui.deb"
chroot "$root" sh -c 'apt-get update -qq && apt-get install -qqy --no-install-recommends /tmp/deckgui.deb' \
  >build/install.log 2>&1
if chroot "$root" sh -c 'command -v python3'; then echo "Python got into the root." >&2; exit 1; fi

# shellcheck disable=SC2016
xvfb-run -a -s '-screen 0 1280x800x24' unshare --mount sh -ec '
  cp "$XAUTHORITY" "$1/tmp/authority"
  mount -t proc proc "$1/proc"
  chroot "$1" env -i DISPLAY="$DISPLAY" XAUTHORITY=/tmp/authority LANG=C.UTF-8 HOME=/root \
    /usr/bin/deckgui --self-test --screenshot /tmp/self-test.png
' sh "$root"
