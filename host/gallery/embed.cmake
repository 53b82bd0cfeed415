# Joins the files of page/ into one page, and writes it to OUTPUT as the two strings of page.h.
cmake_minimum_required(VERSION 3.25)
set(folder ${CMAKE_CURRENT_LIST_DIR}/page)

# How a Content-Security-Policy names a text that it allows: by its SHA-256, in base 64.
function(policy_source result text)
  set(alphabet ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/)
  string(SHA256 hex "${text}")
  foreach(start RANGE 0 63 3)
    string(SUBSTRING ${hex}00 ${start} 3 twelve_bits)
    foreach(shift 6 0)
      math(EXPR index "(0x${twelve_bits} >> ${shift}) & 63")
      string(SUBSTRING ${alphabet} ${index} 1 digit)
      string(APPEND digits ${digit})
    endforeach()
  endforeach()
  string(SUBSTRING ${digits} 0 43 digits)
  set(${result} "'sha256-${digits}='" PARENT_SCOPE)
endfunction()

# As characters, since C promises string literals of only 4,095.
function(append_array name text)
  string(HEX "${text}" hex)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," characters ${hex})
  file(APPEND ${OUTPUT} "const char ${name}[] = {${characters}0};\n")
endfunction()

file(READ ${folder}/style.css STYLE)
set(SCRIPT "\n")
# A page on disk may not import, so the modules are joined: each after those that it imports.
foreach(part elements catalog route pictures projector jukebox notes cards grid filters details
    stage viewer main)
  file(READ ${folder}/${part}.js text)
  string(REGEX REPLACE "\nimport [^;]*;" "" text "${text}")
  string(REPLACE "\nexport " "\n" text "${text}")
  string(APPEND SCRIPT "${text}")
endforeach()
policy_source(STYLE_SOURCE "${STYLE}")
policy_source(SCRIPT_SOURCE "${SCRIPT}")

file(READ ${folder}/index.html page)
string(REGEX MATCH "^(.*)@DATA@(.*)$" page "${page}")
string(CONFIGURE "${CMAKE_MATCH_1}" head @ONLY)
string(CONFIGURE "${CMAKE_MATCH_2}" tail @ONLY)

file(WRITE ${OUTPUT} "#include \"gallery/page.h\"\n")
append_array(gallery_page_head "${head}")
append_array(gallery_page_tail "${tail}")
