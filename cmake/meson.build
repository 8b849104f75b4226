cmake_folder = get_option('datadir') / 'cmake/warplint'
install_data('warplint-config.cmake', 'warplint-run.cmake', install_dir: cmake_folder)
configure_file(input: 'warplint-config-version.cmake.in', output: 'warplint-config-version.cmake',
               configuration: {'VERSION': meson.project_version()}, format: 'cmake@',
               install: true, install_dir: cmake_folder)
