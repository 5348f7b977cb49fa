# The compiler, libraries, fonts and linters. ./run installs them; no activation is needed afterwards.
name: regionlab
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Build
  - cxx-compiler=2.0
  - cmake>=3.29
  - ninja
  - ccache
  # Engine
  - cereal=1.3
  - fmt=12
  - libabseil
  - libcrc32c=1.1
  - re2
  - snappy=1.2.2
  - xxhash=0.8
  - zlib=1.3
  # Files and terminal
  - cli11=2
  - cmark-gfm
  - libiconv
  - libedit
  - libsqlite
  - nlohmann_json=3
  - openssl=3
  - pugixml=1
  - sqlitecpp=3.3
  - yaml-cpp=0.8
  # Window
  - font-inter
  - font-ttf-noto-cjk
  - font-ttf-source-code-pro
  - glfw=3
  - imgui=1.92.3
  - libgl-devel
  - libpng=1.6
  # Tests, benchmarks and lint
  - benchmark=1.9
  - clang-22 # the second compiler, and the headers that clang-tidy needs
  - clang-format=22
  - clang-tools=22
  - compiler-rt22 # sanitizers and libFuzzer
  - doctest=2
  - shellcheck
