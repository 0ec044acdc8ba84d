ssalint_library(ssalint_ir FOLDERS core ssa facts link flow USES m)
