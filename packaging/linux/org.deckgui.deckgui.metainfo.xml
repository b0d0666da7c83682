<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.deckgui.deckgui</id>
  <name>deckgui</name>
  <summary>Shuffle, deal and find the exact odds</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      A laboratory for a deck of cards. Replay any shuffle from its seed, watch a histogram of deals
      settle onto the exact answer, and see whether a shuffle is fair.
    </p>
  </description>
  <launchable type="desktop-id">org.deckgui.deckgui.desktop</launchable>
  <provides>
    <binary>deckgui</binary>
    <mediatype>application/x-deckgui-table</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
