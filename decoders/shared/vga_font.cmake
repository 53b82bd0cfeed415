# Writes vga_font.c, the table that vga_font.h declares, cut out of SeaBIOS's video ROM.
set(RETRODEC_VGA_ROM /usr/share/seabios/vgabios-stdvga.bin CACHE FILEPATH
  "The video ROM from which text screens take their font")

function(retrodec_write_vga_font source)
  if(EXISTS "${RETRODEC_VGA_ROM}")
    file(READ "${RETRODEC_VGA_ROM}" rom HEX)
  endif()
  # The font starts with a blank and a smiley.
  string(REPEAT 00 18 blank)
  string(FIND "${rom}" ${blank}7e81a58181bd9981817e00000000 start)
  if(start LESS 0)
    message(FATAL_ERROR "There is no VGA font in ${RETRODEC_VGA_ROM}. Install seabios, or name "
      "a copy of its vgabios-stdvga.bin with -DRETRODEC_VGA_ROM=FILE.")
  endif()
  string(SUBSTRING "${rom}" ${start} 8192 font)
  string(REGEX REPLACE ".." "0x\\0," bytes ${font})
  file(CONFIGURE OUTPUT ${source} CONTENT
    "#include \"shared/vga_font.h\"\nconst uint8_t vga_font[] = {${bytes}};\n")
endfunction()
