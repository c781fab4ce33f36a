# Shared by the scripts beside it, .ci/run and bench/run. Set-up writes only to standard error.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# With paths relative to this, ccache serves builds in other folders, such as pip's.
export CCACHE_BASEDIR=$root

# Installs those of the given Debian packages that are missing. In a conda environment, or without apt, it
# leaves that to environment.yml.
install_packages() {
  if [[ ${CONDA_DEFAULT_ENV:-base} != base ]] || ! command -v apt-get >/dev/null; then return; fi
  local missing=() sudo=() installed package
  installed=$(dpkg-query -W -f='${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package; do grep -qxF "installed $package" <<<"$installed" || missing+=("$package"); done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || sudo=(sudo)
  echo "Installing ${missing[*]}. Without root, use environment.yml instead." >&2
  "${sudo[@]}" apt-get update -qq >&2
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

install_build_packages() {
  # Debian 12's default Boost is too old.
  local boost=libboost-dev
  if grep -qs '^VERSION_CODENAME=bookworm' /etc/os-release; then boost=libboost1.81-dev; fi
  install_packages g++ cmake ninja-build ccache pkg-config "$boost" nlohmann-json3-dev libeigen3-dev libhwy-dev \
    libfmt-dev libcli11-dev libmuparser-dev coinor-libclp-dev libsqlite3-dev doctest-dev librandom123-dev
  python_env .venv-build scripts/build-requirements.txt
}

# build PRESET FOLDER [TARGET]: says nothing when there is nothing to do.
build() {
  local preset=$1 folder=$root/$2 target=${3:-all}
  install_build_packages
  [[ -f $folder/build.ninja ]] || cmake -S "$root" --preset "$preset" >&2
  ninja -C "$folder" -j "$(getconf _NPROCESSORS_ONLN)" "$target" |
    { grep --line-buffered -vE '^ninja: (Entering|no work)|Re-checking globbed' || true; } >&2
}

# python_env FOLDER REQUIREMENTS: makes or updates a virtual environment.
python_env() {
  local folder=$root/$1 requirements=$root/$2
  cmp -s "$requirements" "$folder/requirements.txt" && return
  install_packages python3-venv
  python3 -m venv "$folder"
  "$folder/bin/pip" install --quiet --disable-pip-version-check -r "$requirements" >&2
  cp "$requirements" "$folder/requirements.txt"
}

# The release build, with the Python package for the interpreter in .venv-test.
build_with_python() {
  local python=$root/.venv-test/bin/python
  install_build_packages
  install_packages python3-dev
  python_env .venv-test tests/python/requirements.txt
  grep -qsx "Python_EXECUTABLE:FILEPATH=$python" "$root/build/CMakeCache.txt" ||
    cmake -S "$root" --preset release -U '_Python_*' -U 'pybind11_*' -DPython_EXECUTABLE:FILEPATH="$python" >&2
  build release build
}
