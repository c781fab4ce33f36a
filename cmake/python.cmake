# The Python package, where pybind11 is found. The build tree has it in python/, ready for PYTHONPATH.
option(HEDGEROW_PYTHON "Build the Python package if pybind11 is found" ${PROJECT_IS_TOP_LEVEL})
if(NOT HEDGEROW_PYTHON)
  return()
endif()
find_package(Python 3.11 QUIET COMPONENTS Interpreter Development.Module)
if(SKBUILD)
  find_package(pybind11 3 REQUIRED CONFIG)
elseif(Python_FOUND)
  find_package(pybind11 3 QUIET CONFIG HINTS ${Python_SITELIB}/pybind11)
endif()
if(NOT pybind11_FOUND)
  return()
endif()

file(GLOB python_sources CONFIGURE_DEPENDS python/src/*.cpp)
pybind11_add_module(hedgerow_python NO_EXTRAS ${python_sources})
target_link_libraries(hedgerow_python PRIVATE hedgerow Boost::headers Threads::Threads)
set(python_package ${PROJECT_BINARY_DIR}/python/hedgerow)
set_target_properties(hedgerow_python PROPERTIES
  OUTPUT_NAME _core
  LIBRARY_OUTPUT_DIRECTORY ${python_package}
  INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${CMAKE_INSTALL_LIBDIR}
  INSTALL_RPATH_USE_LINK_PATH ON)

if(SKBUILD)
  install(TARGETS hedgerow_python DESTINATION .)
  return()
endif()

file(MAKE_DIRECTORY ${python_package}/bin)
file(CREATE_LINK ${PROJECT_BINARY_DIR}/hedgerow ${python_package}/bin/hedgerow SYMBOLIC)
file(GLOB python_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/python/hedgerow python/hedgerow/*.*)
foreach(name IN LISTS python_files)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/python/hedgerow/${name} ${python_package}/${name} SYMBOLIC)
endforeach()
