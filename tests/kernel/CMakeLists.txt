devs_script_test(kernel.paths test_paths.py)
devs_script_test(kernel.long_program test_long_program.py)
devs_script_test(kernel.kept_sums test_kept_sums.py)
