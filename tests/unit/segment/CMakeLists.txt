devs_unit_test(devs_runner)
