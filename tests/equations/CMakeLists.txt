foreach(name accuracy events outputs random)
  devs_script_test(equations.${name} test_${name}.py)
endforeach()
