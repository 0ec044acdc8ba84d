include(GNUInstallDirs)

set(manual ${CMAKE_CURRENT_BINARY_DIR}/ssalint.1)
configure_file(ssalint.1.in ${manual} @ONLY)
file(ARCHIVE_CREATE OUTPUT ${manual}.gz PATHS ${manual} FORMAT raw COMPRESSION GZip COMPRESSION_LEVEL 9)

install(TARGETS ssalint)
install(FILES ${manual}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES completions/ssalint.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
        RENAME ssalint)
install(FILES completions/ssalint.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions RENAME _ssalint)
install(FILES completions/ssalint.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
install(FILES ../README.md ../CHANGELOG.md ../CONTRIBUTING.md TYPE DOC)
install(FILES ../LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY ../docs ../examples TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "the ssalint authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "whole-program static analyzer for C")
set(CPACK_PACKAGE_DESCRIPTION "Finds null dereferences, leaks, uses of freed memory, overflows and other
defects across functions and files, and shows the path that leads to each.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Linting reads the headers of the compiler, such as <stddef.h>, and those of the C library.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libclang-common-${LIBCLANG_MAJOR}-dev, libc6-dev | libc-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "git, gcc")
include(CPack)
