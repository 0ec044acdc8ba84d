add_subdirectory(frontend)
ssalint_library(ssalint_analyzer FOLDERS cli lsp project schedule verify
                USES ssalint_frontend ssalint_checks ssalint_x86 PkgConfig::YAML Threads::Threads)
ssalint_embed(ssalint_analyzer verify_driver_text verify/driver/subject.h verify/driver/buffers.h
              verify/driver/filling.h verify/driver/printing.h verify/driver/driver.c)

add_executable(ssalint main.c)
target_link_libraries(ssalint PRIVATE ssalint_analyzer)
# A path that CMake rewrites on installing ends in an empty entry, and so loads libraries from the working folder.
set_target_properties(ssalint PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                      BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)

set(patterns analyzer/* checks/* ir/* reports/*)
list(TRANSFORM patterns PREPEND ${PROJECT_SOURCE_DIR}/)
file(GLOB_RECURSE program_files CONFIGURE_DEPENDS ${patterns})
list(JOIN program_files "\n" lines)
file(GENERATE OUTPUT program_files.txt CONTENT "${lines}\n")
add_custom_command(OUTPUT build_identity.c DEPENDS ${program_files} ${CMAKE_CURRENT_BINARY_DIR}/program_files.txt
                   COMMAND ${CMAKE_COMMAND} -DLIST=program_files.txt -DOUTPUT=build_identity.c
                           -P ${PROJECT_SOURCE_DIR}/cmake/BuildIdentity.cmake VERBATIM)
target_sources(ssalint_analyzer PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/build_identity.c)
