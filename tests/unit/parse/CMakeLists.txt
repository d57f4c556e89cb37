devs_unit_test(devsc_parse)
