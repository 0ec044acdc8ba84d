# Finds libclang, and defines the target Libclang and LIBCLANG_MAJOR.
set(SSALINT_LIBCLANG "" CACHE STRING "libclang's major version or the folder that LLVM is in; empty for the best found")
set(oldest_libclang 19)

# 19 leads because it parses fastest; after it, the newest wins.
if(IS_DIRECTORY "${SSALINT_LIBCLANG}")
    set(prefixes ${SSALINT_LIBCLANG})
elseif(SSALINT_LIBCLANG)
    set(prefixes /usr/lib/llvm-${SSALINT_LIBCLANG} /usr/lib64/llvm${SSALINT_LIBCLANG})
else()
    file(GLOB prefixes /usr/lib/llvm-* /usr/lib64/llvm*)
    list(SORT prefixes COMPARE NATURAL ORDER DESCENDING)
    set(prefixes /usr/lib/llvm-19 ${prefixes} ${CMAKE_PREFIX_PATH} /usr/local /usr)
endif()

foreach(prefix IN LISTS prefixes)
    file(GLOB libraries ${prefix}/lib*/libclang${CMAKE_SHARED_LIBRARY_SUFFIX})
    file(GLOB headers ${prefix}/lib*/clang/*/include/stddef.h)
    if(libraries AND headers AND EXISTS ${prefix}/include/clang-c/Index.h)
        list(GET libraries 0 library)
        list(SORT headers COMPARE NATURAL ORDER DESCENDING)
        list(GET headers 0 header)
        string(REGEX MATCH "^(.*/clang/([0-9]+)[^/]*)/include/stddef.h$" header ${header})
        if(CMAKE_MATCH_2 GREATER_EQUAL oldest_libclang)
            set(LIBCLANG_MAJOR ${CMAKE_MATCH_2})
            add_library(Libclang SHARED IMPORTED)
            set_target_properties(Libclang PROPERTIES
                IMPORTED_LOCATION ${library}
                INTERFACE_INCLUDE_DIRECTORIES ${prefix}/include
                INTERFACE_COMPILE_DEFINITIONS "LIBCLANG_RESOURCE_FOLDER=\"${CMAKE_MATCH_1}\"")
            message(STATUS "Using libclang ${LIBCLANG_MAJOR} from ${prefix}")
            return()
        endif()
    endif()
endforeach()

message(FATAL_ERROR "libclang ${oldest_libclang} or later was not found. Install libclang-19-dev, or set "
                    "SSALINT_LIBCLANG to a major version or to the folder that LLVM is in.")
