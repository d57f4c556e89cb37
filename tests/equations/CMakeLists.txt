foreach(name accuracy events outputs random snapshots)
  devs_script_test(equations.${name} test_${name}.py)
endforeach()
