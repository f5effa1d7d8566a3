version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocritic
    - intrange
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    depguard:
      rules:
        # The layers, from the bottom up: text, model, simulator, importer, analysis, ui.
        text-layer:
          files: ["**/internal/text/**", "!**/generator/**", "!$test"]
          deny:
            - { pkg: github.com/brokerlab-dev/brokerlab/internal/model, desc: a layer imports only the layers below it }
            - { pkg: github.com/brokerlab-dev/brokerlab/internal/simulator, desc: a layer imports only the layers below it }
            - { pkg: github.com/brokerlab-dev/brokerlab/internal/importer, desc: a layer imports only the layers below it }
            - { pkg: github.com/brokerlab-dev/brokerlab/internal/analysis, desc: a layer imports only the layers below it }
            - { pkg: github.com/brokerlab-dev/brokerlab/internal/ui, desc: a layer imports only the layers below it }
        model-layer:
          files: ["**/internal/model/**", "!**/generator/**", "!$test"]
          deny:
            - { pkg: github.com/brokerlab-dev/brokerlab/internal/simulator, desc: a layer imports only the layers below it }
            - { pkg: github.com/brokerlab-dev/brokerlab/internal/importer, desc: a layer imports only the layers below it }
            - { pkg: github.com/brokerlab-dev/brokerlab/internal/analysis, desc: a layer imports only the layers below it }
            - { pkg: github.com/brokerlab-dev/brokerlab/internal/ui, desc: a layer imports only the layers below it }
        simulator-layer:
          files: ["**/internal/simulator/**", "!**/generator/**", "!$test"]
          deny:
            - { pkg: github.com/brokerlab-dev/brokerlab/internal/importer, desc: a layer imports only the layers below it }
            - { pkg: github.com/brokerlab-dev/brokerlab/internal/analysis, desc: a layer imports only the layers below it }
            - { pkg: github.com/brokerlab-dev/brokerlab/internal/ui, desc: a layer imports only the layers below it }
        importer-layer:
          files: ["**/internal/importer/**", "!**/generator/**", "!$test"]
          deny:
            - { pkg: github.com/brokerlab-dev/brokerlab/internal/analysis, desc: a layer imports only the layers below it }
            - { pkg: github.com/brokerlab-dev/brokerlab/internal/ui, desc: a layer imports only the layers below it }
        analysis-layer:
          files: ["**/internal/analysis/**", "!**/generator/**", "!$test"]
          deny:
            - { pkg: github.com/brokerlab-dev/brokerlab/internal/ui, desc: a layer imports only the layers below it }
        public-api:
          files: ["**/internal/**"]
          deny:
            - { pkg: github.com/brokerlab-dev/brokerlab/sim$, desc: sim is the facade for other modules; import the internal package }
        module-size:
          files:
            - "**/internal/{text,model,simulator,importer,analysis,ui}/**"
            - "**/wasm/**"
            - "!$test"
          deny:
            - { pkg: net/http, desc: it would add 0.66 MB to the WebAssembly module }
            - { pkg: text/template, desc: it stops the linker from dropping unused methods }
            - { pkg: html/template, desc: it stops the linker from dropping unused methods }
            - { pkg: github.com/brokerlab-dev/brokerlab/generator, desc: imports run from the generator to the simulator }
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/brokerlab-dev/brokerlab]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
