find_package(doctest REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(unit_tests ${sources})
target_include_directories(unit_tests PRIVATE unit)
target_link_libraries(unit_tests PRIVATE loopsim::sim doctest::doctest fmt::fmt)
# The tests spend their time in the library, and compile several times faster unoptimised.
target_compile_options(unit_tests PRIVATE -O0)

# loopsim_test(NAME COMMAND...) runs a command in the source folder, with the program in LOOPSIM.
function(loopsim_test name)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_property(TEST ${name} PROPERTY ENVIRONMENT "LOOPSIM=$<TARGET_FILE:loopsim>"
               "LOOPSIM_HAS_JAVASCRIPT=${LOOPSIM_HAS_JAVASCRIPT}"
               "LOOPSIM_IS_SANITIZED=$<BOOL:${LOOPSIM_SANITIZE}>" PYTHONDONTWRITEBYTECODE=1)
endfunction()

loopsim_test(unit $<TARGET_FILE:unit_tests> --test-suite-exclude=reference)
loopsim_test(reference $<TARGET_FILE:unit_tests> --test-suite=reference)

# Debian's Python packages are seen only by Debian's Python.
find_program(PYTHON python3 HINTS /usr/bin REQUIRED)
file(GLOB scripts CONFIGURE_DEPENDS cli/test_*.py package/test_*.py)
foreach(script IN LISTS scripts)
  get_filename_component(name "${script}" NAME_WE)
  string(REGEX REPLACE "^test_" "" name "${name}")
  get_filename_component(folder "${script}" DIRECTORY)
  loopsim_test(${name} "${PYTHON}" -m unittest discover -s "${folder}" -p "test_${name}.py")
endforeach()

if(NOT LOOPSIM_HAS_JAVASCRIPT)
  file(GLOB filters RELATIVE "${PROJECT_SOURCE_DIR}/scenarios" "${PROJECT_SOURCE_DIR}/scenarios/[0-9]*")
  list(FILTER filters EXCLUDE REGEX "-javascript$")
  list(TRANSFORM filters PREPEND --filter=)
endif()
loopsim_test(goldens $<TARGET_FILE:loopsim> test scenarios --golden golden ${filters})
set_tests_properties(unit goldens yaml checker PROPERTIES LABELS sanitize)

find_program(NODE node)
find_program(CHROMIUM chromium)
if(NODE AND CHROMIUM)
  loopsim_test(pages "${NODE}" --test tests/browser/pages.test.js)
  loopsim_test(conformance "${NODE}" --test tests/conformance/short.test.js)
elseif(NODE)
  loopsim_test(conformance "${NODE}" --test "--test-name-pattern=Node|cannot"
               tests/conformance/short.test.js)
endif()

# The package test builds this against an installed loopsim. It is declared here for the linter.
add_executable(consumer EXCLUDE_FROM_ALL package/consumer/main.cpp)
target_link_libraries(consumer PRIVATE loopsim::sim)
