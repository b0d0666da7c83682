<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-deckgui-table">
    <comment>deckgui table</comment>
    <sub-class-of type="application/json"/>
    <icon name="org.deckgui.deckgui"/>
    <glob pattern="*.deckgui"/>
  </mime-type>
</mime-info>
