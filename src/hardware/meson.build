sources += files(
  'catalogue.c',
  'device.c',
  'names.c',
  'occupancy.c',
  'target.c',
)

sources += custom_target(output: 'hardware_tables.c', depfile: 'hardware_tables.d',
                         command: [embed, 'wl_hardware_tables', root / 'rules', '*.tsv'])
