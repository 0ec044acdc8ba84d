pkg_check_modules(CRITERION REQUIRED IMPORTED_TARGET criterion)

# The system's Python comes first, because its packages are the ones that scripts/packages installs.
find_program(SSALINT_PYTHON python3 HINTS /usr/bin REQUIRED)

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*/*.c)
add_executable(unit_tests ${unit_sources})
target_link_libraries(unit_tests PRIVATE ssalint_analyzer PkgConfig::CRITERION)
target_compile_definitions(unit_tests PRIVATE TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
add_test(NAME unit COMMAND unit_tests)
# Criterion counts a test as passed before LeakSanitizer looks at its process.
set_tests_properties(unit PROPERTIES TIMEOUT 600 FAIL_REGULAR_EXPRESSION "ERROR: LeakSanitizer")

file(GLOB command_tests CONFIGURE_DEPENDS cli/test_*.py)
foreach(file IN LISTS command_tests)
    get_filename_component(module ${file} NAME_WE)
    string(REGEX REPLACE "^test_" "" name ${module})
    add_test(NAME ${name} COMMAND ${SSALINT_PYTHON} -B -m unittest ${module}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cli)
    set_tests_properties(${name} PROPERTIES TIMEOUT 600 ENVIRONMENT "SSALINT=$<TARGET_FILE:ssalint>")
endforeach()

add_subdirectory(fuzz)
