#!/usr/bin/env bash
# subdirectory.sh SOURCE BUILD: builds a program and a plug-in in a project that takes hedgerow in whole.
set -euo pipefail
source=$1 build=$2 place=$(mktemp -d)
trap 'rm -rf "$place"' EXIT
cd "$place"

cp "$source/examples/own_agent.cpp" "$source"/starters/game/{game.cpp,scenario.json} .
cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.25)
project(outside LANGUAGES CXX)
add_subdirectory("$source" hedgerow)
add_executable(own_agent own_agent.cpp)
target_link_libraries(own_agent PRIVATE hedgerow::hedgerow)
hedgerow_add_plugin(my_game game.cpp)
END

# To be quick, this stands before the compiler and hands over the objects that the main build has made. The
# file that knows the plug-ins' version is compiled afresh, which also tries the library's own flags.
cat >reuse <<END
#!/usr/bin/env bash
for word; do [[ \${last:-} == -o ]] && object=\$word; last=\$word; done
made="$build/\${object#hedgerow/}"
[[ \$object != */plugin.cpp.o && -f \$made ]] && exec cp "\$made" "\$object"
exec "\$@"
END
chmod +x reuse

cmake -G Ninja -B build -DCMAKE_CXX_COMPILER_LAUNCHER="$place/reuse"
cmake --build build -j 1 | tail -n 20
[[ ! -e build/hedgerow/tests ]]
build/own_agent
build/hedgerow/hedgerow run scenario.json --allow-code
