devs_script_test(kernel.methods test_methods.py)
devs_script_test(kernel.long_program test_long_program.py)
devs_script_test(kernel.kept_sums test_kept_sums.py)
devs_script_test(kernel.port_ranges test_port_ranges.py)
devs_script_test(kernel.observers test_observers.py)
set_property(TEST kernel.port_ranges kernel.observers APPEND PROPERTY ENVIRONMENT_MODIFICATION
  PYTHONPATH=path_list_append:${PROJECT_SOURCE_DIR}/tests/embed)
