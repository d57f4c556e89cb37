devs_script_test(embed test_embed.py)
