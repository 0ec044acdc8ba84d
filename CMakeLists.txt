cmake_minimum_required(VERSION 3.20)
project(ssalint VERSION 0.1.0 DESCRIPTION "A whole-program static analyzer for C" LANGUAGES C)

option(SSALINT_TESTS "Build the tests, which need Criterion" OFF)
option(SSALINT_WERROR "Treat compiler warnings as errors" OFF)
option(SSALINT_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(SSALINT_FUZZ "Link the targets in tests/fuzz with libFuzzer, which needs clang" OFF)

include(cmake/Settings.cmake)
include(cmake/Embed.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Libclang.cmake)

add_subdirectory(ir)
add_subdirectory(reports)
add_subdirectory(checks)
add_subdirectory(analyzer)
add_subdirectory(packaging)

if(SSALINT_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
