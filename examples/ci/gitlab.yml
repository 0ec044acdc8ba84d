# Add to .gitlab-ci.yml, and set the two variables to the ssalint that you use.
ssalint:
  image: debian:12
  variables:
    SSALINT_REPOSITORY: https://github.com/OWNER/ssalint.git
    SSALINT_TAG: v0.1.0
  cache:
    key: ssalint-$SSALINT_TAG
    paths: [.ssalint-cache/]
    when: always
  before_script:
    - apt-get update && apt-get install --yes git
    # Install the project's dependencies and configure it here, so that its headers exist.
  script:
    - source=$(mktemp -d)
    - git clone --depth 1 --branch "$SSALINT_TAG" "$SSALINT_REPOSITORY" "$source"
    - $source/scripts/packages build
    - |
      if [ ! -x .ssalint-cache/bin/ssalint ]; then
        "$source/scripts/build"
        cmake --install "$source/build" --prefix "$PWD/.ssalint-cache"
      fi
    - .ssalint-cache/bin/ssalint --cache-dir .ssalint-cache/analysis --report gitlab=ssalint.json
  artifacts:
    when: always
    reports:
      codequality: ssalint.json
