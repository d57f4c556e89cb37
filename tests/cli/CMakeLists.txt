foreach(name compile depfile extern run test)
  devs_script_test(cli.${name} test_${name}.py)
endforeach()
