# docs/conformance.md describes these targets.

BROKERS ?=
SEED    ?= 1
SEEDS   ?= 100
# A pattern for the names of the scenarios on clusters and clients.
SCENARIOS ?= .

# One package at a time: a compiler or a second set of brokers would upset the tests' timing.
TEST := go test -count=1 -p 1

.PHONY: all random report report-brokers report-clusters report-clients defaults resimulate

all: ## Run the scenarios and a few random ones, run the samples, and break the simulator on purpose
	$(TEST) -timeout 20m ./...

random: ## Run SEEDS random scenarios on each broker, from SEED on
	$(TEST) -timeout 0 . -run '^TestRandomScenarios$$' -brokers '$(BROKERS)' -first-seed $(SEED) -seeds $(SEEDS)

report: defaults report-brokers report-clusters report-clients ## Run everything, and rewrite content/evidence/

report-clusters: ## Run the scenarios on clusters, and write content/evidence/clusters.json
	$(TEST) -timeout 0 ./clusters -run '^TestScenarios$$' -scenarios '$(SCENARIOS)' -report

report-clients: ## Run the scenarios with client libraries, and write content/evidence/clients.json
	$(TEST) -timeout 0 ./clients -run '^TestScenarios$$' -scenarios '$(SCENARIOS)' -report

report-brokers: ## Run the scenarios on single brokers, and write content/evidence/report.json
	$(TEST) -timeout 0 . -run '^Test(Random)?Scenarios$$' -brokers '$(BROKERS)' -first-seed $(SEED) -seeds $(SEEDS) -report

defaults: ## Read the servers' and clients' defaults, and write content/evidence/defaults.json
	$(TEST) ./defaults -report
	$(TEST) ./clients -run Defaults -report

resimulate: ## Bring the simulator's side of the report up to date, without a broker
	cd .. && $(TEST) ./internal/analysis/predict -run '^TestReportShowsTodaysSimulator$$' -update
