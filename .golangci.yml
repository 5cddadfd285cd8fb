version: "2"

run:
  build-tags: [bench, gpu] # go vet sees the files of the default build

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofumpt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/nqueens-batch/queens]

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errname
    - errorlint
    - exhaustive
    - gocheckcompilerdirectives
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - noctx
    - nolintlint
    - predeclared
    - revive
    - sloglint
    - thelper
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign

  exclusions:
    generated: strict
    presets:
      - std-error-handling # Close, Flush and printing need no check

  settings:
    exhaustive:
      default-signifies-exhaustive: true
    misspell:
      locale: UK
      mode: restricted # comments only: other people's identifiers are American
    nolintlint:
      require-explanation: true
      require-specific: true
    staticcheck:
      checks:
        - all
        - -ST1005 # errors may begin with a name, such as Redis
        - -QF1008 # naming an embedded field is often clearer
    thelper:
      test: { name: false }
      benchmark: { name: false }
      tb: { name: false }
    revive:
      rules:
        - name: blank-imports
        - name: context-as-argument
          arguments: [{ allowTypesBefore: "*testing.T,*testing.B,testing.TB" }]
        - name: context-keys-type
        - name: early-return
        - name: error-naming
        - name: error-return
        - name: errorf
        - name: exported
        - name: file-length-limit
          arguments: [{ max: 600 }]
        - name: increment-decrement
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: superfluous-else
        - name: time-naming
        - name: unexported-return
        - name: unreachable-code
        - name: unused-parameter
        - name: var-naming

    # Which of our packages each one may import. In lax mode the longest matching
    # prefix decides. Tests are free to import what they need.
    depguard:
      rules:
        product:
          list-mode: lax
          files: ["**/cmd/**", "**/internal/**", "!**/internal/e2e/**", "!$test"]
          deny:
            - pkg: github.com/nqueens-batch/queens/internal/input/inputtest
              desc: test support stays out of the product
            - pkg: github.com/nqueens-batch/queens/internal/testenv
              desc: test support stays out of the product
        solver:
          list-mode: lax
          files: ["**/solver/**", "!$test"]
          allow: [github.com/nqueens-batch/queens/solver]
          deny: &ours
            - pkg: github.com/nqueens-batch/queens
              desc: this package may import only those that .golangci.yml lists for it
        opencl:
          list-mode: lax
          files: ["$all", "!**/solver/opencl/**", "!**/internal/machine/devices_opencl.go"]
          deny:
            - pkg: github.com/nqueens-batch/queens/solver/opencl
              desc: it would stop the default binary from being static
        leaves:
          list-mode: lax
          files:
            - "**/migrations/**"
            - "**/internal/input/*.go"
            - "**/internal/local/**"
            - "**/internal/plot/**"
            - "**/internal/queue/**"
            - "**/internal/render/**"
            - "**/internal/spool/**"
            - "**/internal/stats/**"
            - "!$test"
          deny: *ours
        testenv:
          list-mode: lax
          files: ["**/internal/testenv/**", "!$test"]
          allow: [github.com/nqueens-batch/queens/internal/local]
          deny: *ours
        boardfile:
          list-mode: lax
          files: ["**/internal/boardfile/**", "!$test"]
          allow:
            - github.com/nqueens-batch/queens/internal/input
            - github.com/nqueens-batch/queens/solver
          deny: *ours
        verify:
          list-mode: lax
          files: ["**/internal/verify/**", "!$test"]
          allow:
            - github.com/nqueens-batch/queens/internal/input
            - github.com/nqueens-batch/queens/solver
          deny: *ours
        program:
          list-mode: lax
          files: ["**/internal/program/**", "!$test"]
          allow:
            - github.com/nqueens-batch/queens/internal/input
            - github.com/nqueens-batch/queens/internal/verify
            - github.com/nqueens-batch/queens/solver
          deny: *ours
        machine:
          list-mode: lax
          files: ["**/internal/machine/**", "!$test"]
          allow:
            - github.com/nqueens-batch/queens/solver
          deny: *ours
        spec:
          list-mode: lax
          files: ["**/internal/spec/**", "!$test"]
          allow:
            - github.com/nqueens-batch/queens/internal/boardfile
            - github.com/nqueens-batch/queens/internal/input
            - github.com/nqueens-batch/queens/solver
          deny: *ours
        selection:
          list-mode: lax
          files: ["**/internal/selection/**", "!$test"]
          allow:
            - github.com/nqueens-batch/queens/internal/input
            - github.com/nqueens-batch/queens/internal/spec
            - github.com/nqueens-batch/queens/store
          deny: *ours
        store:
          list-mode: lax
          files: ["**/store/**", "!**/storetest/**", "!$test"]
          allow:
            - github.com/nqueens-batch/queens/migrations
            - github.com/nqueens-batch/queens/solver
            - github.com/nqueens-batch/queens/store
          deny: *ours
        scheduler:
          list-mode: lax
          files: ["**/scheduler/**", "!$test"]
          allow:
            - github.com/nqueens-batch/queens/internal/queue
            - github.com/nqueens-batch/queens/internal/spec
            - github.com/nqueens-batch/queens/solver
            - github.com/nqueens-batch/queens/store
          deny: *ours
        worker:
          list-mode: lax
          files: ["**/worker/**", "!$test"]
          allow:
            - github.com/nqueens-batch/queens/internal/machine
            - github.com/nqueens-batch/queens/internal/queue
            - github.com/nqueens-batch/queens/solver
            - github.com/nqueens-batch/queens/store
          deny: *ours
        ledger:
          list-mode: lax
          files: ["**/internal/ledger/**", "!$test"]
          allow:
            - github.com/nqueens-batch/queens/internal/input
            - github.com/nqueens-batch/queens/internal/machine
            - github.com/nqueens-batch/queens/internal/render
            - github.com/nqueens-batch/queens/solver
          deny: *ours
        export:
          list-mode: lax
          files: ["**/internal/export/**", "!$test"]
          allow:
            - github.com/nqueens-batch/queens/internal/input
            - github.com/nqueens-batch/queens/solver
            - github.com/nqueens-batch/queens/store
          deny: *ours
        report:
          list-mode: lax
          files: ["**/internal/report/**", "!$test"]
          allow:
            - github.com/nqueens-batch/queens/internal/input
            - github.com/nqueens-batch/queens/internal/plot
            - github.com/nqueens-batch/queens/internal/render
            - github.com/nqueens-batch/queens/internal/stats
            - github.com/nqueens-batch/queens/solver
            - github.com/nqueens-batch/queens/store
          deny: *ours
        service:
          list-mode: lax
          files: ["**/internal/service/**", "!$test"]
          allow:
            - github.com/nqueens-batch/queens/internal/machine
            - github.com/nqueens-batch/queens/internal/queue
            - github.com/nqueens-batch/queens/scheduler
            - github.com/nqueens-batch/queens/solver
            - github.com/nqueens-batch/queens/store
            - github.com/nqueens-batch/queens/worker
          deny: *ours
        app:
          list-mode: lax
          files: ["**/internal/app/**", "!$test"]
          deny:
            - pkg: github.com/nqueens-batch/queens/internal/web
              desc: the web is built on app, not the other way round
        web:
          list-mode: lax
          files: ["**/internal/web/**", "!$test"]
          allow:
            - github.com/nqueens-batch/queens/internal/app
            # These hold the types that app takes and returns.
            - github.com/nqueens-batch/queens/internal/boardfile
            - github.com/nqueens-batch/queens/internal/input
            - github.com/nqueens-batch/queens/internal/ledger
            - github.com/nqueens-batch/queens/internal/plot
            - github.com/nqueens-batch/queens/internal/render
            - github.com/nqueens-batch/queens/internal/report
            - github.com/nqueens-batch/queens/internal/selection
            - github.com/nqueens-batch/queens/internal/spec
            - github.com/nqueens-batch/queens/solver
            - github.com/nqueens-batch/queens/store
          deny: *ours
