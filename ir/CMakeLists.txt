ssalint_library(ssalint_ir FOLDERS core ssa facts link flow USES m)
ssalint_library(ssalint_x86 FOLDERS x86 USES ssalint_ir)
target_link_libraries(ssalint_ir PRIVATE PkgConfig::XXHASH)
