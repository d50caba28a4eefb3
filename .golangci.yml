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
      # Calls go one way: api → rollover → booking → pools → dictionary. Each of
      # the first four rules lists who may import a layer; a new package may import none.
      rules:
        api:
          files: ["$all", "!$test", "!**/cmd/**", "!**/bench/**", "!**/e2e/**", "!**/internal/{app,config,demo}/**"]
          deny:
            - { pkg: railpool/api, desc: &wiring only the wiring stands above the API }
            - { pkg: railpool/internal/app, desc: *wiring }
            - { pkg: railpool/internal/app/config, desc: *wiring }
        rollover:
          files: ["$all", "!$test", "!**/{cmd,bench,e2e,api}/**", "!**/internal/{app,config,demo}/**"]
          deny:
            - { pkg: railpool/internal/ops/rollover, desc: calls go from the API and the commands to rollover }
        booking:
          files: ["$all", "!$test", "!**/{cmd,bench,e2e,api}/**", "!**/internal/{app,demo,rollover,report}/**"]
          deny:
            - { pkg: railpool/internal/booking, desc: calls go from booking to the pools }
        pools:
          files: ["$all", "!$test", "!**/{cmd,bench,e2e,api}/**", "!**/internal/{app,demo,rollover,report,reconcile,booking}/**", "!**/seatpooltest/**"]
          deny:
            - { pkg: railpool/seatpool, desc: &apart "pools know nothing of each other, and what they stand on knows no pool" }
            - { pkg: railpool/remainpool, desc: *apart }
            - { pkg: railpool/orderpool, desc: *apart }
            - { pkg: railpool/pickuppool, desc: *apart }
        dictionary:
          files: ["**/dictionary/**", "!$test"]
          list-mode: lax
          allow: [railpool/dictionary, railpool/internal/kit/fault, railpool/internal/rail/money]
          deny:
            - { pkg: railpool/, desc: the dictionary stands below everything else }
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
