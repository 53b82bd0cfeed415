# Writes the header that gives b800.c the VGA's 8 x 16 font, cut out of SeaBIOS's video ROM. Without
# the ROM the header says that there is no font. It can be included, or run by itself:
#
#   cmake -DVGA_FONT_HEADER=DIR/vga_font.h [-DRETRODEC_VGA_ROM=FILE] -P vga_font.cmake
set(RETRODEC_VGA_ROM /usr/share/seabios/vgabios-stdvga.bin CACHE FILEPATH
  "The video ROM from which text screens take their font")

# Gives the font's bytes as hexadecimal digits, or nothing. It starts with a blank and a smiley.
function(retrodec_read_vga_font result)
  set(${result} "" PARENT_SCOPE)
  if(EXISTS "${RETRODEC_VGA_ROM}")
    file(READ "${RETRODEC_VGA_ROM}" rom HEX)
    string(REPEAT 00 18 blank)
    string(FIND "${rom}" ${blank}7e81a58181bd9981817e00000000 start)
    if(start GREATER_EQUAL 0)
      string(SUBSTRING "${rom}" ${start} 8192 font)
      set(${result} ${font} PARENT_SCOPE)
    endif()
  endif()
endfunction()

function(retrodec_write_vga_font header)
  retrodec_read_vga_font(font)
  if(font)
    string(REGEX REPLACE ".." "0x\\0," bytes ${font})
    set(text "#define HAVE_VGA_FONT 1\nstatic const unsigned char vga_font[4096] = {${bytes}};\n")
  else()
    message(STATUS "No VGA font in ${RETRODEC_VGA_ROM} (seabios): b800 writes text only")
    set(text "#define HAVE_VGA_FONT 0\n")
  endif()
  file(CONFIGURE OUTPUT ${header} CONTENT "${text}")
endfunction()

retrodec_write_vga_font(${VGA_FONT_HEADER})
