version: "2"

linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, intrange, misspell, nolintlint, revive, unconvert, unparam, usestdlibvars]
  settings:
    misspell:
      ignore-rules: [cancelled, cancelling]
    revive:
      rules:
        - name: context-as-argument
          arguments: [{ allowTypesBefore: "*testing.T,testing.TB,*rapid.T" }]
        - name: error-naming
        - name: error-return
        - name: error-strings
        - name: exported
          arguments: [disableStutteringCheck]
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: unreachable-code
        - name: var-naming
    # The import rules of docs/architecture.md. Tests may import what they need to set the scene.
    depguard:
      rules:
        standard-library-only:
          files: ["${base-path}/protocol/**", "!$test"]
          list-mode: strict
          allow: [$gostd]
        public:
          files: ["${base-path}/client/**", "${base-path}/examples/**", "!$test"]
          deny:
            - { pkg: satisfactory/internal, desc: this is written as an outsider would write it }
        no-database:
          files:
            - ${base-path}/model/**
            - "**/internal/engine/**"
            - "**/internal/models/**"
            - "**/internal/runner/**"
            - "**/internal/format/**"
            - "**/internal/cli/**"
            - "**/internal/tui/**"
            - "!$test"
          deny:
            - { pkg: github.com/jackc/pgx, desc: this package does not touch the database }
        no-http:
          files:
            - ${base-path}/model/**
            - "**/internal/engine/**"
            - "**/internal/models/**"
            - "**/internal/journal/**"
            - "**/internal/queue/**"
            - "**/internal/runner/**"
            - "**/internal/service/**"
            - "**/internal/format/**"
            - "!$test"
          deny:
            - { pkg: net/http, desc: this package does not speak HTTP }
        no-one-model:
          files: ["**/internal/engine/**", "**/internal/journal/**", "**/internal/queue/**", "!$test"]
          deny:
            - { pkg: satisfactory/internal/models, desc: this package serves every model alike }
        no-io:
          files: ["**/internal/engine/**", "!$test"]
          deny:
            - { pkg: os, desc: the engine does no I/O }
            - { pkg: net, desc: the engine does no I/O }
            - { pkg: log, desc: the engine does no I/O }
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

run:
  allow-parallel-runners: true
