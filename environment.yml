# For macOS, clusters and anyone without root:
#   conda env create -f environment.yml && conda activate hedgerow && scripts/test
name: hedgerow
channels: [conda-forge, nodefaults]
dependencies:
  - cxx-compiler
  - cmake >=3.25
  - ninja
  - ccache
  - pkg-config
  - python
  - nodejs
  - libboost-devel >=1.81
  - nlohmann_json
  - eigen
  - libhwy
  - fmt
  - cli11
  - muparser
  - coin-or-clp
  - libsqlite
  - zlib
  - doctest
