#!/bin/sh
# Gives this folder's deckgui a menu entry, icons and its file type, for the current user.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=applications/org.deckgui.deckgui.desktop
case $here in
  *[\"\`\$\\%]*) echo "Move deckgui to a folder without \" \` \$ \\ or % in its path." >&2; exit 2 ;;
esac
mkdir -p "$data"
cp -R "$here/share/." "$data"
{ grep -v '^Exec=' "$here/share/$entry"; printf 'Exec="%s/deckgui" %%f\n' "$here"; } >"$data/$entry"
if command -v update-mime-database >/dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$data/applications"; fi
echo "deckgui is now in your menu."
