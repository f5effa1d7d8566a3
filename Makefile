# `make` and `make serve` need only Go. The checks also need Node 20 or later,
# and install the rest into node_modules/ and .cache/.

GOLANGCI_VERSION   := v2.15.0
ACTIONLINT_VERSION := v1.7.12

GOLANGCI   := $(CURDIR)/.cache/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint
ACTIONLINT := $(CURDIR)/.cache/actionlint-$(ACTIONLINT_VERSION)/actionlint
NODE_TOOLS := node_modules/.package-lock.json

.PHONY: site serve test test-go test-long test-browser lint conformance dist bench bench-browser profile clean

# Building with cmd/brokerlab/default.pgo compiles every dependency a second time, which only a release and a benchmark need.
site serve test test-go test-browser lint conformance: export GOFLAGS := $(shell go env GOFLAGS) -pgo=off

site: ## Write the site to site/
	go run ./cmd/brokerlab build

serve: ## Serve the site on loopback, and rebuild it on every change
	go run ./cmd/brokerlab serve

test: test-go test-browser ## Run the Go tests and the browser tests

test-go: $(NODE_TOOLS)
	go test ./...
	go test -tags invariants ./internal/simulator -skip 'Theory|Percentiles'

test-long: ## Run the property tests on fresh seeds, with the engine's invariants checked
	go test -tags invariants -timeout 2h ./internal/simulator -seeds 10000 -first-seed $$(date +%s)0000

test-browser: $(NODE_TOOLS)
	e2e/install-browsers
	npx playwright test

lint: $(GOLANGCI) $(ACTIONLINT) $(NODE_TOOLS) ## Lint and type-check all code
	$(GOLANGCI) run ./...
	GOOS=js GOARCH=wasm go vet ./wasm
	cd conformance && $(GOLANGCI) run ./... $(addprefix ../,$(wildcard content/samples/*/go))
	cd conformance && go test ./internal/programs -run Lint
	npx biome ci --error-on-warnings
	npx tsc
	$(ACTIONLINT) .github/workflows/*.yml

conformance: ## Check the simulator against real brokers
	$(MAKE) -C conformance

dist: ## Write release archives, the offline site and the Worker to dist/
	go run ./deploy/dist

bench: ## Measure the simulator and the generator beside their peers
	$(MAKE) -C bench

bench-browser: $(NODE_TOOLS) ## Measure the module and the pages in Chromium
	$(MAKE) -C bench/browser

profile: ## Refresh the profile by which Go optimises the command. A stale one is only less useful
	go test -trimpath ./internal/simulator -run '^$$' -bench 'Queue$$' -benchtime 3s -o .cache/simulator.test -cpuprofile cmd/brokerlab/default.pgo

clean: ## Remove what the other targets wrote
	rm -rf site dist test-results

$(NODE_TOOLS): package.json package-lock.json
	npm ci

$(GOLANGCI):
	GOBIN=$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)

$(ACTIONLINT):
	GOBIN=$(@D) go install github.com/rhysd/actionlint/cmd/actionlint@$(ACTIONLINT_VERSION)
