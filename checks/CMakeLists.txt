ssalint_library(ssalint_checks FOLDERS . USES ssalint_flow ssalint_reports)
