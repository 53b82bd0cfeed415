<?xml version="1.0" encoding="UTF-8"?>
<!-- The formats that give a picture without their name or a companion. Those that have no
     signature are told by the names that their games give them. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <!-- shared-mime-info describes these three itself. -->
  <mime-type type="image/vnd.zbrush.pcx"/>
  <mime-type type="application/x-atari-7800-rom"/>
  <mime-type type="application/x-gameboy-color-rom"/>

  <mime-type type="image/x-vga-palette">
    <comment>VGA palette</comment>
    <glob pattern="*.pal" weight="30"/>
  </mime-type>
  <mime-type type="image/x-dos-text-screen">
    <comment>DOS text screen</comment>
    <glob pattern="*.b800"/>
  </mime-type>
  <mime-type type="image/x-jazz-jackrabbit">
    <comment>Jazz Jackrabbit graphics</comment>
    <magic priority="60">
      <match type="string" offset="0" value="Digital Dimensions\x1a"/>
      <!-- A packed palette of 759 bytes starts as DVI does, whose third byte is below 0x80. -->
      <match type="big32" offset="0" value="0xf7028000" mask="0xffff8000"/>
      <!-- FONTS.000 has 37 glyphs, and so starts with the percent sign of a MATLAB file. -->
      <match type="string" offset="0" value="%\x00\x05\x00"/>
    </magic>
    <glob pattern="blocks.[0-9][0-9][0-9]"/>
    <glob pattern="bonus.000"/>
    <glob pattern="bonusy.000"/>
    <glob pattern="cdbonus[0-9].000"/>
    <glob pattern="fonts.000"/>
    <glob pattern="level[0-9].[0-9][0-9][0-9]"/>
    <glob pattern="mainchar.000"/>
    <glob pattern="menu.000"/>
    <glob pattern="panel.000"/>
    <glob pattern="planet.[0-9][0-9][0-9]"/>
    <glob pattern="sprites.[0-9][0-9][0-9]"/>
  </mime-type>
  <mime-type type="image/x-jill-of-the-jungle">
    <comment>Jill of the Jungle or Xargon graphics</comment>
    <magic priority="30">
      <match type="string" offset="0" value="\x00\x00\x00\x00\x00\x03\x00\x00"/>
    </magic>
    <glob pattern="jill[0-9].sha"/>
    <glob pattern="graphics.xr[0-9]"/>
  </mime-type>
  <mime-type type="image/x-skyroads">
    <comment>SkyRoads graphics</comment>
    <magic priority="60">
      <match type="string" offset="0" value="CMAP"/>
      <match type="string" offset="0" value="ANIM">
        <match type="string" offset="6" value="CMAP"/>
      </match>
    </magic>
    <glob pattern="roads.lzs"/>
  </mime-type>
</mime-info>
