ssalint_library(ssalint_ir FOLDERS core ssa facts link USES m)
ssalint_library(ssalint_flow FOLDERS flow/terms flow/solver flow/models flow/walk flow/summary flow/evidence flow/export
                USES ssalint_ir PkgConfig::Z3)
ssalint_embed(ssalint_flow standard_models flow/models/c.models flow/models/posix.models)
ssalint_embed(ssalint_flow glib_models flow/models/glib.models)
ssalint_embed(ssalint_flow linux_kernel_models flow/models/linux-kernel.models)
ssalint_embed(ssalint_flow openssl_models flow/models/openssl.models)
ssalint_library(ssalint_x86 FOLDERS x86 USES ssalint_ir)
target_link_libraries(ssalint_ir PRIVATE PkgConfig::XXHASH)
