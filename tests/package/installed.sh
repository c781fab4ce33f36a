#!/usr/bin/env bash
# installed.sh SOURCE BUILD: installs hedgerow, follows the tutorial with it, and links a program to it.
set -euo pipefail
source=$1 build=$2 place=$(mktemp -d)
trap 'rm -rf "$place"' EXIT
cd "$place"

# The package must work wherever it is moved.
cmake --install "$build" --prefix first >/dev/null
mv first "the prefix"
export PATH="$place/the prefix/bin:$PATH"

sed -n '/^```sh$/,/^```$/{/^```/!p}' "$source/docs/own-agent.md" >tutorial.sh
bash -euo pipefail tutorial.sh | tee tutorial.log
grep -q "the prefix" my_agent/CMakeLists.txt
for name in my_agent my_script; do grep -qE "^ +[0-9-]+ +$name " tutorial.log; done
if grep -E 'forfeited|skipped  +.*must pass' tutorial.log; then exit 1; fi

mkdir program
cp "$source/examples/own_agent.cpp" program
sed -n '/^```cmake$/,/^```$/{/^```/!p}' "$source/docs/cpp.md" >program/CMakeLists.txt
cmake -S program -B program/build -DCMAKE_PREFIX_PATH="$place/the prefix"
cmake --build program/build
program/build/own_agent
