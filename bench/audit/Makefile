# Measures an audit of 300 queues and of 3,000, in each of three formats.

COMMAND := $(abspath ../../.cache)/bench-audit/brokerlab

.PHONY: run

run:
	go build -o $(COMMAND) ../../cmd/brokerlab
	go run . -brokerlab $(COMMAND) $(FLAGS)
