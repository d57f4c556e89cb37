devs_script_test(embed test_embed.py)
set_property(TEST embed APPEND PROPERTY ENVIRONMENT_MODIFICATION
  PYTHONPATH=path_list_append:${PROJECT_SOURCE_DIR}/examples/embed)
