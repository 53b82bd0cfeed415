# Writes a family's plugin descriptor, which lists every RD_FORMAT and RD_CARVER of its sources:
#
#   cmake -DFAMILY=NAME -DFOLDER=DIR -DOUTPUT=FILE.c -P Descriptor.cmake
file(GLOB_RECURSE sources ${FOLDER}/*.c)
set(declarations "")
set(fields ".name = \"${FAMILY}\"")

foreach(kind FORMAT CARVER)
  set(addresses "")
  string(TOLOWER rd_${kind} type)
  foreach(source IN LISTS sources)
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
