devs_script_test(proofs.verdicts test_verdicts.py)
devs_script_test(proofs.soundness test_soundness.py)
devs_script_test(proofs.in_networks test_in_networks.py)
devs_script_test(proofs.families test_families.py)
devs_script_test(proofs.exits test_exits.py)
devs_script_test(proofs.process_lints test_process_lints.py)
devs_script_test(proofs.waits test_waits.py)

add_executable(bench_proofs EXCLUDE_FROM_ALL bench_proofs.cpp)
target_link_libraries(bench_proofs PRIVATE devsc_check devsc_host devsc_review)
target_compile_options(bench_proofs PRIVATE -O1) # its copies of templates are the ones that get linked
