find_package(doctest REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(hedgerow_tests ${test_sources})
target_link_libraries(hedgerow_tests PRIVATE hedgerow doctest::doctest Boost::headers Eigen3::Eigen)
target_compile_definitions(hedgerow_tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
# The work is done in the library, so optimising the tests would only slow the build.
target_compile_options(hedgerow_tests PRIVATE -O0)

# One ctest entry a file, so that files run side by side.
list(FILTER test_sources INCLUDE REGEX "_test\\.cpp$")
foreach(source IN LISTS test_sources)
  file(RELATIVE_PATH name ${CMAKE_CURRENT_SOURCE_DIR} ${source})
  add_test(NAME ${name} COMMAND hedgerow_tests --source-file=*tests/${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT HEDGEROW_BUILD=${PROJECT_BINARY_DIR}
    FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()
