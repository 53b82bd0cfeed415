<?xml version="1.0" encoding="UTF-8"?>
<!-- The formats that give a picture without their name or a companion. Those that have no
     signature are told by the names that their games give them. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <!-- shared-mime-info describes these itself. -->
  <mime-type type="image/vnd.zbrush.pcx"/>
  <mime-type type="application/x-atari-7800-rom"/>
  <mime-type type="application/x-gameboy-color-rom"/>
  <mime-type type="application/x-gameboy-rom"/>
  <mime-type type="application/x-gba-rom"/>
  <mime-type type="application/x-nes-rom"/>
  <mime-type type="application/vnd.nintendo.snes.rom"/>
  <mime-type type="application/x-genesis-rom"/>
  <mime-type type="application/x-sms-rom"/>
  <mime-type type="application/x-gamegear-rom"/>

  <!-- And these, but its rules miss some of their files. -->
  <mime-type type="image/x-ilbm">
    <magic priority="60">
      <match type="string" offset="0" value="FORM">
        <match type="string" offset="8" value="ACBM"/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="video/x-flic">
    <magic priority="60">
      <match type="string" offset="4" value="\x11\xaf">
        <match type="string" offset="12" value="\x08\x00"/>
      </match>
      <match type="string" offset="4" value="\x12\xaf">
        <match type="string" offset="12" value="\x08\x00"/>
      </match>
    </magic>
  </mime-type>

  <mime-type type="image/x-pcpaint">
    <comment>PC Paint or Pictor picture</comment>
    <magic priority="60">
      <match type="string" offset="0" value="\x34\x12">
        <match type="string" offset="11" value="\xff"/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="image/x-animator-cel">
    <comment>Autodesk Animator picture</comment>
    <magic priority="60">
      <match type="string" offset="0" value="\x19\x91">
        <match type="string" offset="10" value="\x08\x00"/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="image/x-hsi-raw">
    <comment>HSI Raw picture</comment>
    <magic priority="60">
      <match type="string" offset="0" value="mhwanh\x00"/>
    </magic>
  </mime-type>
  <mime-type type="image/x-bsave">
    <comment>BASIC screen dump</comment>
    <magic priority="60">
      <match type="string" offset="0" value="\xfd\x00\xa0\x00\x00"/>
      <match type="string" offset="0" value="\xfd\x00\xb0\x00\x00"/>
      <match type="string" offset="0" value="\xfd\x00\xb8\x00\x00"/>
    </magic>
  </mime-type>
  <mime-type type="video/x-deluxe-paint-animation">
    <comment>Deluxe Paint animation</comment>
    <magic priority="60">
      <match type="string" offset="0" value="LPF ">
        <match type="string" offset="16" value="ANIM"/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="video/x-lucasarts-smush">
    <comment>LucasArts SMUSH animation</comment>
    <magic priority="60">
      <match type="string" offset="0" value="ANIM">
        <match type="string" offset="8" value="AHDR"/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="text/x-ansi">
    <comment>ANSI art</comment>
    <!-- No magic: a terminal's log has the same sequences. -->
    <sub-class-of type="text/plain"/>
    <glob pattern="*.ans"/>
  </mime-type>
  <mime-type type="image/x-xbin">
    <comment>XBIN text art</comment>
    <magic priority="60">
      <match type="string" offset="0" value="XBIN\x1a"/>
    </magic>
  </mime-type>
  <mime-type type="image/x-thedraw">
    <comment>TheDraw text art</comment>
    <magic priority="60">
      <match type="string" offset="0" value="\x15TheDraw Save File"/>
      <match type="string" offset="9" value="TheDraw COM file Screen Save"/>
    </magic>
  </mime-type>
  <mime-type type="image/x-paint-shop-pro-palette">
    <comment>Paint Shop Pro palette</comment>
    <sub-class-of type="text/plain"/>
    <magic priority="60">
      <match type="string" offset="0" value="JASC-PAL"/>
    </magic>
  </mime-type>
  <mime-type type="image/x-westwood-cps">
    <comment>Westwood screen</comment>
    <!-- Only those that hold their palette. -->
    <magic priority="60">
      <match type="string" offset="2" value="\x00\x00\x00\xfa\x00\x00\x00\x03" mask="0xfbffffffffffffff"/>
    </magic>
  </mime-type>
  <mime-type type="image/x-ea-shpi">
    <comment>Electronic Arts pictures</comment>
    <magic priority="60">
      <match type="string" offset="0" value="SHPI"/>
    </magic>
  </mime-type>
  <mime-type type="image/x-aladdin-jam">
    <comment>Aladdin picture</comment>
    <magic priority="60">
      <match type="string" offset="0" value="XCOM">
        <match type="string" offset="12" value="\x08\x00"/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="image/x-scorched-earth-mountain">
    <comment>Scorched Earth mountain</comment>
    <magic priority="60">
      <match type="string" offset="0" value="MT\xbe\xef"/>
    </magic>
  </mime-type>
  <mime-type type="image/x-commander-keen-screen">
    <comment>Commander Keen screen</comment>
    <glob pattern="finale.ck[1-3]"/>
    <glob pattern="preview[0-9].ck[1-3]"/>
  </mime-type>
  <mime-type type="application/x-zzt-world">
    <comment>ZZT world</comment>
    <glob pattern="*.zzt"/>
  </mime-type>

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
