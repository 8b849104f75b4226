generate = find_program('generate.py')
completions = []
foreach shell, path : {
  'bash': 'bash-completion/completions/warplint',
  'zsh': 'zsh/site-functions/_warplint',
  'fish': 'fish/vendor_completions.d/warplint.fish',
}
  completions += custom_target(output: fs.name(path), command: [generate, shell, warplint],
                               capture: true, install: true,
                               install_dir: get_option('datadir') / fs.parent(path))
endforeach
