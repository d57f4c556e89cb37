devs_script_test(property.warnings test_warnings.py)
devs_script_test(property.networks test_networks.py)
devs_script_test(property.accept test_accept.py)
devs_script_test(property.values test_values.py)
