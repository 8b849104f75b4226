# NAME.c defines LLVMFuzzerTestOneInput(), and seeds/NAME holds its first inputs. With -Dfuzz=true:
#     BUILD/tests/fuzz/fuzz_NAME NEW_FOLDER tests/fuzz/seeds/NAME
fuzzers = [
  'build_files',
  'cache_entries',
  'command_lines',
  'frames',
  'ptxas_logs',
  'suppressions',
  'token_index',
]

foreach name : fuzzers
  if get_option('fuzz')
    executable('fuzz_' + name, name + '.c', dependencies: core_dep, link_args: '-fsanitize=fuzzer')
  else
    test('fuzz_' + name,
         executable('fuzz_' + name, name + '.c', 'replay.c', link_with: support,
                    dependencies: core_dep, build_by_default: false),
         args: meson.current_source_dir() / 'seeds' / name, timeout: 900)
  endif
endforeach
