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
      rules:
        pools:
          files: ["**/seatpool/**", "**/remainpool/**", "**/orderpool/**", "**/pickuppool/**"]
          deny:
            - { pkg: railpool/api, desc: calls go from the API to the pools }
            - { pkg: railpool/internal/booking, desc: calls go from booking to the pools }
            - { pkg: railpool/internal/rollover, desc: calls go from rollover to the pools }
        seatpool:
          files: ["**/remainpool/**", "**/orderpool/**", "**/pickuppool/**", "**/dictionary/**", "**/internal/commit/**"]
          deny:
            - { pkg: railpool/seatpool, desc: &apart "pools know nothing of each other, and what they stand on knows no pool" }
        remainpool:
          files: ["**/seatpool/**", "**/orderpool/**", "**/pickuppool/**", "**/dictionary/**", "**/internal/commit/**"]
          deny:
            - { pkg: railpool/remainpool, desc: *apart }
        orderpool:
          files: ["**/seatpool/**", "**/remainpool/**", "**/pickuppool/**", "**/dictionary/**", "**/internal/commit/**"]
          deny:
            - { pkg: railpool/orderpool, desc: *apart }
        pickuppool:
          files: ["**/seatpool/**", "**/remainpool/**", "**/orderpool/**", "**/dictionary/**", "**/internal/commit/**"]
          deny:
            - { pkg: railpool/pickuppool, desc: *apart }
        http:
          files: ["$all", "!**/api/**", "!**/cmd/**"]
          deny:
            - { pkg: github.com/gin-gonic/gin, desc: only api and cmd know of Gin }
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
