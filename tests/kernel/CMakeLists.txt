devs_script_test(kernel.paths test_paths.py)
