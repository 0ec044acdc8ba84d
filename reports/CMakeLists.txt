ssalint_library(ssalint_reports FOLDERS . USES PkgConfig::CJSON)
target_compile_definitions(ssalint_reports PUBLIC SSALINT_VERSION="${PROJECT_VERSION}")
