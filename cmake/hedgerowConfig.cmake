include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(hwy)
find_dependency(nlohmann_json)

include(${CMAKE_CURRENT_LIST_DIR}/hedgerowTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/plugin.cmake)
