# Puts the files under starters/ into the program, for `hedgerow new`.
file(GLOB starter_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/starters
  starters/*/*.cpp starters/*/*.json starters/*/*.py starters/*/*.txt)
set(entries "")
foreach(name IN LISTS starter_files)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS starters/${name})
  file(READ starters/${name} text)
  string(APPEND entries "{\"${name}\", R\"starter(${text})starter\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/starters.inc CONTENT "@entries@" @ONLY)
set_source_files_properties(cli/new.cpp PROPERTIES INCLUDE_DIRECTORIES ${PROJECT_BINARY_DIR}/generated)
