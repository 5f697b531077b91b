version: "2"
run:
  tests: true
  allow-parallel-runners: true
linters:
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocognit
    - gocritic
    - intrange
    - lll
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    lll:
      line-length: 120
    gocognit:
      min-complexity: 25
    nolintlint:
      require-explanation: true
      require-specific: true
    errcheck:
      # Printing to a terminal has no better place to report its own failure.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    depguard:
      # Imports run one way: ui -> app -> store -> matching -> assets.
      rules:
        assets:
          files: ["**/assets/**"]
          deny:
            - {pkg: namesake/matching, desc: assets hold no logic}
            - {pkg: namesake/store, desc: assets hold no logic}
            - {pkg: namesake/app, desc: assets hold no logic}
            - {pkg: namesake/ui, desc: assets hold no logic}
        matching:
          files: ["**/matching/**"]
          deny:
            - {pkg: namesake/store, desc: matching does no I/O}
            - {pkg: namesake/app, desc: matching does no I/O}
            - {pkg: namesake/ui, desc: matching knows no widget}
            - {pkg: fyne.io, desc: matching knows no widget}
        store:
          files: ["**/store/**"]
          deny:
            - {pkg: namesake/app, desc: imports run from app to store}
            - {pkg: namesake/ui, desc: a store knows no widget}
            - {pkg: fyne.io, desc: a store knows no widget}
            - {pkg: namesake/matching/score, desc: a store does no scoring}
        app:
          files: ["**/app/**"]
          deny:
            - {pkg: namesake/ui, desc: app knows no widget}
            - {pkg: fyne.io, desc: app knows no widget}
        ui:
          files: ["**/ui/**"]
          deny:
            - {pkg: namesake/store, desc: the window reaches stores through app}
            - {pkg: namesake/matching/score, desc: the window does no scoring}
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [namesake]
