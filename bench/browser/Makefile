# Measures the module and the pages in Chromium. ONLY=Lighthouse, say, picks benchmarks by name.
# ROUNDS sets how often each side is measured, and RELEASED may name the built site of the release.

.PHONY: all

all: node_modules/.package-lock.json
	$(MAKE) -C ../.. node_modules/.package-lock.json
	../../e2e/install-browsers
	cd ../.. && npx playwright test --config bench/browser --grep '$(or $(ONLY),.)'

node_modules/.package-lock.json: package.json package-lock.json
	npm ci --ignore-scripts
