# The starters, as plug-ins for the tests to load.
foreach(kind agent rule game)
  hedgerow_add_plugin(my_${kind} ${PROJECT_SOURCE_DIR}/starters/${kind}/${kind}.cpp)
  add_dependencies(hedgerow_tests my_${kind}_plugin)
endforeach()
