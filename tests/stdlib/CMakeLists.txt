devs_script_test(stdlib.blocks test_blocks.py)
devs_script_test(stdlib.theory test_theory.py)
devs_script_test(stdlib.qss test_qss.py)
