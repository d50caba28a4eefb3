# The project's own rules keep Gin inside api and cmd, which does not hold for this module.
version: "2"

linters:
  default: standard
  enable: [errorlint, gocritic, misspell, revive, unconvert]
  exclusions:
    presets: [std-error-handling]
