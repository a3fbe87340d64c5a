set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
if(NOT MSVC)
  add_compile_options(-Wall -Wextra -Wpedantic -Werror -Wno-missing-field-initializers)
  link_libraries(m)
endif()

function(navcircle_test name source library)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${library})
  add_test(NAME ${name} COMMAND ${name} ${ARGN})
  # Windows looks for a shared library on the PATH.
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT_MODIFICATION "PATH=path_list_prepend:${navcircle_bin}")
endfunction()

set(repository "${PROJECT_SOURCE_DIR}/../..")
navcircle_test(maps maps.c navcircle::navcircle "${repository}/levels/cellar.tmx")
navcircle_test(movement movement.c navcircle::navcircle)
navcircle_test(refusals refusals.c navcircle::navcircle)
navcircle_test(patrol ../examples/patrol.cpp navcircle::static)
