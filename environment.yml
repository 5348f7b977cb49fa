# The compiler, libraries, fonts and linters. ./run installs them; no activation is needed afterwards.
# As it stands, this is for Linux. ./run takes a line that ends in a list of systems on just those, commented out or not.
name: regionlab
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Build
  - cxx-compiler=2.0 # g++ [linux]
  # - clangxx=22 # [osx or win]
  # - lld=22 # [win]
  # - llvm-tools=22 # [win]
  - cmake>=3.29
  - ninja
  - ccache
  - patchelf>=0.18 # [linux]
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
  - libedit # [linux or osx]
  - libsqlite=*=*_10* # the build without ICU, which is 40 MB [linux]
  # - libsqlite # [osx or win]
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
  - libgl-devel # [linux]
  - libpng=1.6
  # Tests, benchmarks and lint
  - actionlint # [linux]
  - benchmark=1.9
  - clang-22 # the second compiler, and the headers that clang-tidy needs [linux]
  - clang-format=22
  - clang-tools=22 # [linux]
  - compiler-rt22 # sanitizers and libFuzzer [linux]
  - doctest=2
  - shellcheck # [linux]
