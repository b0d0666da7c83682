<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.deckgui.deckgui</id>
  <name>deckgui</name>
  <summary>Shuffle, deal and find the exact odds</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      A laboratory for a deck of cards, for teachers, players and game designers. Build a question
      from drop-downs, and watch deals settle onto its exact answer. Tune a deck of your own, deal
      bridge boards to order, or follow the odds and outs of a poker hand.
    </p>
    <p>
      Replay any shuffle from its seed, watch it step by step, test it for bias, and mark what a
      class's programs printed.
    </p>
  </description>
  <launchable type="desktop-id">org.deckgui.deckgui.desktop</launchable>
  <provides>
    <binary>deckgui</binary>
    <mediatype>application/x-deckgui-table</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
