# docs/conformance.md describes these targets.

BROKERS ?=
SEED    ?= 1
SEEDS   ?= 100

# One package at a time: a compiler or a second set of brokers would upset the tests' timing.
TEST := go test -count=1 -p 1

.PHONY: all random report defaults resimulate

all: ## Run the scenarios and a few random ones, run the samples, and break the simulator on purpose
	$(TEST) -timeout 20m ./...

random: ## Run SEEDS random scenarios on each broker, from SEED on
	$(TEST) -timeout 0 . -run '^TestRandomScenarios$$' -brokers '$(BROKERS)' -first-seed $(SEED) -seeds $(SEEDS)

report: defaults ## Run everything, and write content/evidence/report.json
	$(TEST) -timeout 0 . -run '^Test(Random)?Scenarios$$' -brokers '$(BROKERS)' -first-seed $(SEED) -seeds $(SEEDS) -report

defaults: ## Read the servers' and clients' defaults, and write content/evidence/defaults.json
	$(TEST) ./defaults -report

resimulate: ## Bring the simulator's side of the report up to date, without a broker
	cd .. && $(TEST) ./internal/analysis/predict -run '^TestReportShowsTodaysSimulator$$' -update
