devs_script_test(stdlib.blocks test_blocks.py)
devs_script_test(stdlib.theory test_theory.py)
devs_script_test(stdlib.qss test_qss.py)
add_test(NAME stdlib.reference COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/tools/library_reference.py --check)
