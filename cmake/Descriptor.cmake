# Writes a plugin's descriptor, which lists every RD_FORMAT, RD_SONG_FORMAT and RD_CARVER:
#
#   cmake -DNAME=NAME "-DSOURCES=A.c;B.c" -DOUTPUT=FILE.c -P Descriptor.cmake
set(declarations "")
set(fields ".name = \"${NAME}\"")

foreach(kind FORMAT CARVER SONG_FORMAT)
  set(addresses "")
  string(TOLOWER rd_${kind} type)
  string(REPLACE song_ "" type ${type})
  foreach(source IN LISTS SOURCES)
    file(READ ${source} text)
    string(REGEX MATCHALL "\nRD_${kind}\\([\n ]*[a-z0-9_]+" uses "${text}")
    foreach(use IN LISTS uses)
      string(REGEX MATCH "[a-z0-9_]+$" name "${use}")
      string(APPEND declarations "extern const ${type} ${name};\n")
      list(APPEND addresses "&${name}")
    endforeach()
  endforeach()
  if(addresses)
    list(JOIN addresses ", " addresses)
    string(APPEND fields ", RD_${kind}S(${addresses})")
  endif()
endforeach()

file(WRITE ${OUTPUT} "#include <retrodec/plugin.h>\n${declarations}RD_PLUGIN(${fields});\n")
