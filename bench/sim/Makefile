# Measures the simulator beside SimPy and the release. Needs Python with venv. FLAGS=-only=queue picks one part.

SIMPY_VERSION := 4.1.2
CACHE := $(abspath ../../.cache)
VENV  := $(CACHE)/simpy-$(SIMPY_VERSION)

.PHONY: run

run: $(VENV)/installed
	go build -o $(CACHE)/bench-sim/brokerlab ../../cmd/brokerlab
	go run . -brokerlab $(CACHE)/bench-sim/brokerlab -released "$$(../released)/brokerlab" -python $(VENV)/bin/python $(FLAGS)

$(VENV)/installed:
	python3 -m venv $(VENV)
	$(VENV)/bin/pip install --quiet simpy==$(SIMPY_VERSION)
	touch $@
