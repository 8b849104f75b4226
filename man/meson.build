scdoc = find_program('scdoc', required: false)
manual = []
if not scdoc.found()
  warning('scdoc was not found, so there will be no manual pages')
  subdir_done()
endif

# These two come from the Markdown that the docs and `warplint explain` show.
convert = [find_program('from_markdown.py'), '@OUTPUT@', '@DEPFILE@']
pages = {
  'warplint.1': files('warplint.1.scd'),
  'warplint.yaml.5': custom_target(
    output: 'warplint.yaml.5.scd', depfile: 'warplint.yaml.5.d',
    command: [convert, 'the configuration of warplint', root / 'docs/configuration.md']),
  'warplint-rules.7': custom_target(
    output: 'warplint-rules.7.scd', depfile: 'warplint-rules.7.d',
    command: [convert, 'what warplint reports, why, and the cures', root / 'rules']),
}

foreach name, source : pages
  manual += custom_target(input: source, output: name, command: scdoc, feed: true, capture: true,
                          install: true,
                          install_dir: get_option('mandir') / 'man' + name.split('.')[-1])
endforeach
