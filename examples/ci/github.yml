# Save as .github/workflows/ssalint.yml. Put the owner and the tag of the ssalint that you use in place of
# OWNER and v0.1.0.
name: ssalint

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read
  security-events: write

jobs:
  ssalint:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      # Install the project's dependencies and configure it here, so that its headers exist.
      - uses: OWNER/ssalint@v0.1.0
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && hashFiles('ssalint.sarif') != '' }}
        with:
          sarif_file: ssalint.sarif
          category: ssalint
