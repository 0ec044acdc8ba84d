ssalint_library(ssalint_checks FOLDERS . USES ssalint_ir ssalint_reports)
