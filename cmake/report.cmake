# Puts plotly.js and the page's own files into the library. plotly.js comes from the Python package plotly.
if(NOT EXISTS "${HEDGEROW_PLOTLY_JS}")
  find_package(Python QUIET COMPONENTS Interpreter)
  foreach(python ${PROJECT_SOURCE_DIR}/.venv-build/bin/python ${Python_EXECUTABLE})
    execute_process(COMMAND ${python} -c "import plotly; print(plotly.__path__[0], end='')"
      OUTPUT_VARIABLE folder ERROR_QUIET)
    set(script ${folder}/package_data/plotly.min.js)
    if(EXISTS ${script})
      break()
    endif()
  endforeach()
  if(NOT EXISTS ${script})
    message(FATAL_ERROR "Reports need plotly.js. Run scripts/test, or `pip install -r scripts/build-requirements.txt`, "
      "or give -DHEDGEROW_PLOTLY_JS=/path/to/plotly.min.js.")
  endif()
  set(HEDGEROW_PLOTLY_JS ${script} CACHE FILEPATH "plotly.min.js, for reports" FORCE)
endif()

set(page ${PROJECT_SOURCE_DIR}/framework/report/page)
set_source_files_properties(framework/report/embedded.cpp PROPERTIES
  COMPILE_DEFINITIONS "HEDGEROW_PAGE=\"${page}\";HEDGEROW_PLOTLY_JS=\"${HEDGEROW_PLOTLY_JS}\""
  OBJECT_DEPENDS "${page}.css;${page}.js;${HEDGEROW_PLOTLY_JS}")
