- id: ssalint
  name: ssalint
  description: Finds defects in C. Builds the pinned revision of ssalint once.
  entry: ssalint --whole-project
  # pre-commit has no language for C, but pip can run a CMake build: see pyproject.toml.
  language: python
  types: [c]
  require_serial: true

- id: ssalint-system
  name: ssalint
  description: Finds defects in C, with the ssalint that is installed.
  entry: ssalint --whole-project
  language: system
  types: [c]
  require_serial: true
