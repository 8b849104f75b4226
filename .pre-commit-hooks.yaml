- id: warplint
  name: warplint
  description: Check CUDA launch configurations from the source
  entry: scripts/hook
  language: script
  # By name, since pre-commit tags neither .h nor .inl as CUDA. A header stands for its includers.
  files: '(?i)\.(cu|cuh|hcu|h|hh|hpp|hxx|inc|inl|ipp|tcc|tpp)$'
  # warplint has workers of its own, and reports a header's finding once per call.
  require_serial: true
