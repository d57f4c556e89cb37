devs_script_test(install test_install.py)
