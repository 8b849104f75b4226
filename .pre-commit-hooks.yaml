- id: warplint
  name: warplint
  description: Check CUDA launch configurations from the source
  entry: scripts/hook --affected
  language: script
  # Host sources, build files and the configuration can break a launch too. They go by name, since
  # pre-commit has no tag for many of them.
  files: '(?i)(\.(cu|cuh|hcu|c|cc|cpp|cxx|c\+\+|h|hh|hpp|hxx|h\+\+|inc|inl|ipp|tcc|tpp|cmake|mk)|(^|/)(\.warplint[^/]*|CMakeLists\.txt|(GNU)?makefile[^/]*|meson\.build|setup\.py))$'
  # warplint has workers of its own, and reports a header's finding once per call.
  require_serial: true
