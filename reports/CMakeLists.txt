ssalint_library(ssalint_reports FOLDERS . USES PkgConfig::CJSON)
