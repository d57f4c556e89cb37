devs_script_test(fmt test_fmt.py)
