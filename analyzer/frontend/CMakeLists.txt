ssalint_library(ssalint_frontend FOLDERS . ast lower read USES ssalint_ir)
target_link_libraries(ssalint_frontend PRIVATE Libclang Threads::Threads)
