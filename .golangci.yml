version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocritic
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    depguard:
      # Imports go down the layers that docs/architecture.md draws. Each rule lists what one layer may use of railpool.
      rules:
        ops-and-api:
          files: ["**/api/**", "**/internal/ops/**", "!$test"]
          deny:
            - { pkg: railpool/internal/app, desc: only commands use the wiring }
        below-api:
          files: ["**/internal/ops/**", "**/internal/office/**", "!$test"]
          deny:
            - { pkg: railpool/api, desc: nothing below the API knows its shapes }
        office:
          files: ["**/internal/office/**", "!$test"]
          deny:
            - { pkg: railpool/internal/ops, desc: &down imports go down the layers }
            - { pkg: railpool/internal/app, desc: *down }
        pools-and-stores:
          files: ["**/{seatpool,remainpool,orderpool,pickuppool}/*.go", "**/internal/{outside,people,store}/**", "!$test"]
          list-mode: lax
          allow:
            - railpool/internal/outside
            - railpool/internal/people
            - railpool/internal/store
            - railpool/internal/rail
            - railpool/internal/kit
            - railpool/dictionary
          deny:
            - { pkg: railpool/, desc: "pools know nothing of each other, and what they stand on knows no pool" }
        rail:
          files: ["**/internal/rail/**", "!$test"]
          list-mode: lax
          allow: [railpool/internal/rail, railpool/internal/kit, railpool/dictionary]
          deny:
            - { pkg: railpool/, desc: the railway's rules do no I/O }
        dictionary:
          files: ["**/dictionary/**", "!$test"]
          list-mode: lax
          allow: [railpool/dictionary, railpool/internal/kit, railpool/internal/rail/money, railpool/internal/store/database]
          deny:
            - { pkg: railpool/, desc: *down }
        kit:
          files: ["**/internal/kit/**", "!$test"]
          list-mode: lax
          allow: [railpool/internal/kit]
          deny:
            - { pkg: railpool/, desc: *down }
        audit:
          files: ["**/internal/ops/audit/**", "!$test"]
          list-mode: lax
          allow: [railpool/dictionary, railpool/internal/kit/fault]
          deny:
            - { pkg: railpool/, desc: the audit shares no logic with what it judges }
        http:
          files: ["$all", "!**/api/**", "!**/cmd/**"]
          deny:
            - { pkg: github.com/gin-gonic/gin, desc: only api and cmd know of Gin }
            - { pkg: github.com/danielgtaylor/huma, desc: only api knows of OpenAPI }
    misspell:
      ignore-rules: [whn] # the station code of 武汉
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [railpool]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
