devs_script_test(proofs.verdicts test_verdicts.py)
devs_script_test(proofs.soundness test_soundness.py)
