devs_script_test(python test_wheel.py)
