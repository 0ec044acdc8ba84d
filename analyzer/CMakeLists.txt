ssalint_library(ssalint_analyzer FOLDERS cli lsp project schedule USES ssalint_checks PkgConfig::YAML Threads::Threads)

add_executable(ssalint main.c)
target_link_libraries(ssalint PRIVATE ssalint_analyzer)
set_target_properties(ssalint PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
