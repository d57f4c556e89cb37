devs_unit_test(devsc_tasks)
