devs_script_test(lsp.protocol test_protocol.py)
devs_script_test(lsp.features test_features.py)
devs_script_test(lsp.neovim test_neovim.py)
devs_script_test(lsp.capabilities test_capabilities.py)
