checks:
  unused-suppression: off
exclude: [vendor/, "**/*.gen.c", /tests/un?t]
flags: -DLEVEL=2 -I include -Wp,-DX '-DNAME="a b"'
overrides:
  - paths: &tests [tests]
    checks: {unused-suppression: error}
    flags: [-include, prelude.h]
models:
  - "pool_get(pool, size): returns failed ? 0 : new(memory, size)"
  - "panic(format, ...): prints(format); exits"
fail-on: error
baseline: known.json
build-folder: out
