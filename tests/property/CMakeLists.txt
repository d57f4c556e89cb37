devs_script_test(property.networks test_networks.py)
