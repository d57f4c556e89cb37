devs_script_test(verify.cases test_cases.py)
devs_script_test(verify.closed test_closed.py)
devs_script_test(verify.command test_command.py)
devs_script_test(verify.property test_property.py)
