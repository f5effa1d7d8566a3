# Runs the benchmarks one after another. docs/performance.md has the method.

.PHONY: all

all:
	$(MAKE) -C sim
	$(MAKE) -C build
	$(MAKE) -C audit
	$(MAKE) -C .. bench-browser
